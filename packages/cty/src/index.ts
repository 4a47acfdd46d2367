export {
  type Attribute,
  absentBlock,
  type Block,
  blockType,
  emptyBlock,
  type NestedBlock,
  type Nesting,
  nestedType,
  type Schema,
} from "./block.ts";
export { type Conversion, convertConfig, convertValue } from "./convert.ts";
export { decodeJson, encodeJson } from "./json.ts";
export { matchElements } from "./match.ts";
export { decodeMsgpack } from "./msgpack-decode.ts";
export { encodeMsgpack } from "./msgpack-encode.ts";
export { fromPlain, impliedType, type PlainData, toPlain } from "./plain.ts";
export {
  type CtyCollectionType,
  type CtyObjectType,
  type CtyType,
  type CtyTypeJson,
  typeFromJson,
  typeToJson,
} from "./type.ts";
export {
  type CtyBool,
  type CtyDynamic,
  type CtyMapping,
  type CtyNull,
  type CtyNumber,
  type CtySequence,
  type CtyString,
  type CtyUnknown,
  type CtyValue,
  cty,
  isWhollyKnown,
  parseNumber,
  valueKey,
  valuesEqual,
} from "./value.ts";
export { mapMembers, stepsOf, valueAt } from "./walk.ts";
