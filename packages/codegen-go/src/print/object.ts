import type { ObjectType } from "@corbel/schema";
import { hasDefaultsMethod, nameFields, objectMethods } from "../plan/fields.ts";
import { Need, type Variants } from "../plan/variants.ts";
import { writeDefaultsMethod } from "./defaults.ts";
import { docOf } from "./docs.ts";
import { typeFields, writeStruct } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import {
  writeAccessors,
  writeCollections,
  writeInputInterface,
  writeInputMethods,
  writeOutputType,
  writePointerConversion,
  writePointerOutput,
} from "./variants.ts";

export function writeObject(file: GoFile, object: ObjectType): void {
  const { plan } = file;
  const name = plan.names.of(object);
  const variants = plan.variants.get(object) as Variants;
  const need = variants.get("") ?? Need.plain;
  const pointerNeed = variants.get("Ptr") ?? Need.plain;
  const hasDefaults = hasDefaultsMethod(plan.pkg, object.properties);
  const named = nameFields(object.properties, objectMethods(name, hasDefaults));
  const fields = typeFields(file, named, need === Need.input);
  const doc = docOf(plan, object);

  writeStruct(file, doc, name, fields, "plain");
  if (hasDefaults) writeDefaultsMethod(file, name, fields, "plain");

  if (need === Need.input) {
    writeInputInterface(file, name, `${name}Args{}`);
    writeStruct(file, doc, `${name}Args`, fields, "input");
    if (hasDefaults) writeDefaultsMethod(file, `${name}Args`, fields, "input");
    writeInputMethods(file, `${name}Args`, name, name);
  }
  if (pointerNeed === Need.input) writePointerInput(file, name);

  const conversions = objectMethods(name, false);
  if (need >= Need.output) {
    writeOutputType(file, name, name, doc);
    writeAccessors(file, name, fields, conversions);
  }
  if (pointerNeed >= Need.output) {
    writePointerOutput(file, name);
    writeAccessors(file, name, fields, conversions, true);
  }
  writeCollections(file, { name, element: name, member: `${name}Input` }, variants);
}

function writePointerInput(file: GoFile, name: string): void {
  writePointerConversion(file, `${name}Args`, name);
  writeInputInterface(file, `${name}Ptr`, `${name}Args{}`);
  // The runtime cannot send a pointer to any struct type but the Args themselves.
  file.write(`func ${name}Ptr(v *${name}Args) ${name}PtrInput {
\tif v == nil {
\t\treturn pulumi.ToOutput((*${name})(nil)).(${name}PtrOutput)
\t}
\treturn v
}

`);
}
