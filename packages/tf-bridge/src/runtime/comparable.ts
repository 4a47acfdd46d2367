import type { CtyValue } from "@corbel/cty";
import { isDiagnosticError } from "@corbel/diagnostics";
import { type Mapping, toTerraformValue } from "@corbel/tf-values";
import type { Value } from "@corbel/values";

/**
 * An input as Terraform would see it, for comparing only: an asset stands as its hash. Gives
 * `undefined` for one stored in a shape that no longer converts.
 */
export function comparable(mapping: Mapping, input: Value): CtyValue | undefined {
  try {
    return toTerraformValue(mapping, input, { as: "state", readAsset: ({ hash }) => hash ?? "" });
  } catch (error) {
    if (isDiagnosticError(error)) return undefined;
    throw error;
  }
}
