export type { Path } from "@corbel/diagnostics";
export { AUTONAMING_MODES, type Autonaming, chooseName, type Naming } from "./autonaming.ts";
export { type EqualsOptions, equals } from "./equals.ts";
export { mark, secret, unmark } from "./marked.ts";
export { archive, asset, byteString, resourceReference, unknown } from "./nodes.ts";
export { getOwn, setOwn } from "./own.ts";
export { expandPath, getAt, matchesPath, setAt } from "./path-access.ts";
export { type PathMarks, removeMarks, restoreMarks } from "./path-marks.ts";
export { formatPropertyPath, parseIgnoreChanges, parsePropertyPath } from "./path-syntax.ts";
export {
  isEngineSetting,
  isInternalKey,
  RESERVED_OUTPUTS,
  RESERVED_SETTINGS,
} from "./reserved-keys.ts";
export { parseUrn, type UrnParts } from "./urn.ts";
export {
  type Archive,
  type Asset,
  type ByteString,
  isArchive,
  isArray,
  isAsset,
  isByteString,
  isMarked,
  isObject,
  isResourceReference,
  isSecret,
  isUnknown,
  type Kind,
  kindOf,
  MAX_DEPTH,
  type Marked,
  type Marks,
  type Properties,
  type ResourceReference,
  type Unknown,
  type UnknownType,
  type Unmarked,
  type Value,
} from "./value.ts";
export { containsSecret, containsUnknown, dependenciesOf, type Visitor, walk } from "./walk.ts";
