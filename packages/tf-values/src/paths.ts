import type { Path } from "@corbel/diagnostics";
import { type Mapping, memberMapping } from "./mapping.ts";

/** Renames a path in a Terraform value to the same place in the Pulumi value. */
export function toPulumiPath(mapping: Mapping, path: Path): Path {
  const [step, ...rest] = path;
  if (step === undefined) return [];
  if (mapping.kind === "object") {
    const field = mapping.byKey.get(step as string);
    return field ? [field.name, ...toPulumiPath(field.mapping, rest)] : path;
  }
  if ("flat" in mapping) {
    // Terraform's paths may have no step for the member of a set.
    if (typeof step === "string") return mapping.flat ? toPulumiPath(mapping.element, path) : [];
    if (mapping.flat) return toPulumiPath(mapping.element, rest);
  }
  const member = memberMapping(mapping, step);
  return member ? [step, ...toPulumiPath(member, rest)] : path;
}
