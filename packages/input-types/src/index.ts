export { t } from "./builders.ts";
export { type Change, findChanges } from "./changes.ts";
export { fillComputed, keepComputed } from "./computed.ts";
export { type Copied, type CopyOptions, copyTo, type Special } from "./copy.ts";
export type {
  ArrayShape,
  Descriptor,
  EnumMember,
  EnumShape,
  Fields,
  LazyShape,
  LiteralShape,
  MapShape,
  ObjectShape,
  PrimitiveShape,
  RefShape,
  ResourceShape,
  Shape,
  Traits,
  Type,
  UnionShape,
  Verdict,
} from "./descriptor.ts";
export type { Infer, InferArgs, InferInput, InferPartial, PlainRuntime, Runtime } from "./infer.ts";
export { type MergeOptions, mergeFound } from "./merge.ts";
export { createRegistry, type Registry } from "./registry.ts";
export { fromText, toPlain, type Validated, type ValidateOptions, validate } from "./validate.ts";
