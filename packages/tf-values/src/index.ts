export { checkFieldOverrides } from "./check-overrides.ts";
export { applyDefaults, type DefaultsContext, type DefaultsResult } from "./defaults.ts";
export { DEFAULTS_KEY } from "./former.ts";
export { findFractions } from "./fractions.ts";
export { type ImportCandidate, importInputs } from "./import-inputs.ts";
export { singular } from "./inflect.ts";
export { mapBlock, mapType } from "./map-block.ts";
export type {
  AssetMapping,
  Field,
  Mapping,
  ObjectMapping,
  PrimitiveMapping,
  SequenceMapping,
} from "./mapping.ts";
export { innermost } from "./mapping.ts";
export { camelCase } from "./names.ts";
export type {
  AssetOverride,
  AutoNameOptions,
  DefaultOverride,
  DefaultRequest,
  FieldOverride,
  FieldOverrides,
  PulumiPrimitive,
} from "./overrides.ts";
export { toPulumiPath } from "./paths.ts";
export { markSecrets } from "./secrets.ts";
export { decodeConfig } from "./text.ts";
export { toInputs } from "./to-inputs.ts";
export { type ToPulumiOptions, toPulumi, toPulumiValue } from "./to-pulumi.ts";
export { type ToTerraformOptions, toTerraform, toTerraformValue } from "./to-terraform.ts";
