export { t } from "./builders.ts";
export { type Copied, type CopyOptions, copyTo, type Special } from "./copy.ts";
export type {
  ArrayShape,
  Descriptor,
  EnumMember,
  EnumShape,
  Fields,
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
} from "./descriptor.ts";
export type { Infer, InferArgs, InferInput, PlainRuntime, Runtime } from "./infer.ts";
export { createRegistry, type Registry } from "./registry.ts";
export { fromText, toPlain, type Validated, type ValidateOptions, validate } from "./validate.ts";
