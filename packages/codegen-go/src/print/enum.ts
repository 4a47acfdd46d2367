import type { EnumType } from "@corbel/schema";
import { CORE, type Leaf } from "../plan/go-type.ts";
import { hiddenName } from "../plan/identifiers.ts";
import { Need, type Variants } from "../plan/variants.ts";
import { docOf } from "./docs.ts";
import type { GoFile } from "./go-file.ts";
import { alignRows, literal } from "./syntax.ts";
import {
  writeCollections,
  writeConversion,
  writeInputInterface,
  writeInputMethods,
  writeOutputType,
  writePointerConversion,
  writePointerOutput,
} from "./variants.ts";

export function writeEnum(file: GoFile, type: EnumType): void {
  const { plan } = file;
  const name = plan.names.of(type);
  const constants = plan.names.constants.get(type) as string[];
  const variants = plan.variants.get(type) as Variants;
  const need = variants.get("") ?? Need.plain;
  const base = CORE[type.base.kind];
  const rows = type.values.map((value, index) => ({
    doc: docOf(plan, value),
    name: constants[index] as string,
    type: `= ${name}(${literal(value.value)})`,
  }));
  file.write(`${docOf(plan, type)}type ${name} ${base.plain}\n\nconst (\n${alignRows(rows)})\n\n`);

  if (need === Need.input) writeInputs(file, name, base, constants[0] as string);
  if (need >= Need.output) writeOutputs(file, name, base);
  writeCollections(file, { name, element: name, member: name }, variants);
}

/** The conversions that let an enum stand where its base type is due. Some names may be its own. */
function baseConversions(name: string, base: Leaf): string[] {
  return [base.name, `${base.name}Ptr`].filter((stem) => stem !== name && stem !== `${name}Ptr`);
}

function writeInputs(file: GoFile, name: string, base: Leaf, example: string): void {
  writeInputInterface(file, name, example);
  writeInputMethods(file, name, name, name);
  writePointerConversion(file, name, name);
  for (const stem of baseConversions(name, base)) {
    const expression = `pulumi.${base.name}(i).To${stem}OutputWithContext(ctx)`;
    writeConversion(file, ["i", name], stem, expression, "pulumi.");
  }

  const pointer = hiddenName(`${name}Ptr`);
  writeInputInterface(file, `${name}Ptr`, example);
  file.write(`type ${pointer} ${base.plain}

func ${name}Ptr(v ${base.plain}) ${name}PtrInput {
\treturn (*${pointer})(&v)
}

`);
  writeInputMethods(file, `*${pointer}`, `${name}Ptr`, `*${name}`);
}

function writeOutputs(file: GoFile, name: string, base: Leaf): void {
  const apply = (from: string, to: string, value: string, stem: string): string =>
    `o.ApplyTWithContext(ctx, func(v ${from}) ${to} {\n\t\treturn ${value}\n\t}).(pulumi.${stem}Output)`;
  const plain = base.plain as string;

  writeOutputType(file, name, name);
  writePointerOutput(file, name);
  for (const stem of baseConversions(name, base)) {
    const convert = (receiver: string, expression: string): void =>
      writeConversion(file, ["o", receiver], stem, expression, "pulumi.");
    if (stem === base.name) {
      convert(`${name}Output`, apply(name, plain, `${plain}(v)`, stem));
    } else {
      convert(`${name}Output`, apply(name, `*${plain}`, `(*${plain})(&v)`, stem));
      convert(`${name}PtrOutput`, apply(`*${name}`, `*${plain}`, `(*${plain})(v)`, stem));
    }
  }
}
