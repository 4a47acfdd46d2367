import { checkReplaceOnChanges } from "@corbel/codegen";
import type { Diagnostic } from "@corbel/diagnostics";
import type { Property } from "@corbel/schema";
import { report } from "./catalogue.ts";
import type { Plan } from "./plan/plan.ts";
import { canDeclare, fitsOnInstance } from "./plan/resource.ts";

export function checkPlan({ pkg, resources, functions, diagnostics }: Plan): Diagnostic[] {
  const found = [...diagnostics, ...checkReplaceOnChanges(pkg)];
  const flag = (properties: readonly Property[], isUsable: (property: Property) => boolean) => {
    for (const property of properties) {
      if (!isUsable(property)) found.push(report("unusable-property", property.path, property));
    }
  };
  // The runtime copies each object by assignment, which loses this one key at any depth.
  const survives = ({ name }: Property): boolean => name !== "__proto__";
  for (const type of pkg.types) if (type.kind === "object") flag(type.properties, survives);
  for (const { inputs } of functions.keys()) flag(inputs?.properties ?? [], survives);

  for (const resource of resources.keys()) {
    flag(resource.inputs, fitsOnInstance);
    flag(resource.outputs, (output) => canDeclare(resource, output));
  }
  return found;
}
