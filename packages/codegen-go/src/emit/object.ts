import type { ObjectType } from "@corbel/schema";
import { nameFields, objectMethods } from "../plan/fields.ts";
import { hiddenName } from "../plan/identifiers.ts";
import { Need, type Variants } from "../plan/variants.ts";
import { docOf } from "../print/docs.ts";
import type { GoFile } from "../print/go-file.ts";
import { hasDefaultsMethod, writeDefaultsMethod } from "./defaults.ts";
import { typeFields, writeStruct } from "./fields.ts";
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
  if (pointerNeed === Need.input) writePointerInput(file, name, hasDefaults);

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

function writePointerInput(file: GoFile, name: string, hasDefaults: boolean): void {
  const pointer = hiddenName(`${name}Ptr`);
  writePointerConversion(file, `${name}Args`, name);
  writeInputInterface(file, `${name}Ptr`, `${name}Args{}`);
  file.write(`type ${pointer} ${name}Args

func ${name}Ptr(v *${name}Args) ${name}PtrInput {
\treturn (*${pointer})(v)
}

`);
  writeInputMethods(file, `*${pointer}`, `${name}Ptr`, `*${name}`);
  if (hasDefaults) {
    file.write(`func (i *${pointer}) Defaults() *${pointer} {
\treturn (*${pointer})((*${name}Args)(i).Defaults())
}

`);
  }
}
