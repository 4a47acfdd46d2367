import type { GeneratedFile } from "@corbel/codegen";
import type { Overlay, Property } from "@corbel/schema";
import type { Plan } from "../plan/plan.ts";
import type { EnumNames, ObjectNames, TypeFolder } from "../plan/types.ts";
import { DeclarationFile, plainly } from "./declaration-file.ts";
import { literal, script } from "./syntax.ts";

/** One module's input types, output types or enums. */
export function printTypes(
  plan: Plan,
  { folder, file: path, declarations }: TypeFolder,
): GeneratedFile[] {
  const file = new DeclarationFile(plan, path, folder.exports.keys());
  let code = "";
  for (const declaration of declarations) {
    code +=
      declaration.kind === "enum" ? printEnum(file, declaration) : printObject(file, declaration);
  }
  const needsUtilities = code !== "" && declarations[0]?.kind === "object";
  return [file.finish(), script(path, needsUtilities ? ["utilities"] : [], code)];
}

/** Declares it, and gives its JavaScript. */
function printObject(file: DeclarationFile, names: ObjectNames): string {
  const { type, shape, self, provideDefaults } = names;
  const { requiredInputs, requiredOutputs } = type.language.nodejs;
  const listed = shape === "output" ? requiredOutputs : requiredInputs;
  const required = listed && new Set(listed);
  const isRequired = required && ((property: Property) => required.has(property.name));
  file.write(`\n${file.doc(type)}`);
  file.writeInterface(self.name, type.properties, shape, { isRequired });
  if (!provideDefaults) return "";

  file.write("\n/** Gives a copy with the schema's defaults in place of what is missing. */\n");
  file.declare("function", provideDefaults, `(value: ${self.name}): ${self.name}`);
  const token = literal(type.token);
  return `\nexports.${provideDefaults} = (value) => utilities.withDefaults(${token}, value);\n`;
}

function printEnum(file: DeclarationFile, { type, self: { name }, members }: EnumNames): string {
  let declared = "";
  let defined = "";
  type.values.forEach((member, index) => {
    const entry = `${members[index]}: ${literal(member.value)}`;
    declared += `${file.doc(member, "  ")}  readonly ${entry};\n`;
    defined += `  ${entry},\n`;
  });
  const doc = file.doc(type);
  file.write(`\n${doc}export declare const ${name}: {\n${declared}};\n`);
  file.write(`${doc}export type ${name} = (typeof ${name})[keyof typeof ${name}];\n`);
  return `\nexports.${name} = {\n${defined}};\n`;
}

/** Stand-ins for the hand-written names that no overlay file supplies. */
export function printAliases(
  plan: Plan,
  path: string,
  overlays: readonly Overlay[],
): GeneratedFile {
  const file = new DeclarationFile(plan, path, []);
  for (const overlay of overlays) {
    const name = plan.handWritten.homes.get(overlay)?.name;
    const types = new Set(overlay.fallbacks.map((type) => file.typeOf(plainly(type), "output")));
    file.write(`\nexport type ${name} = ${[...types].join(" | ") || "any"};\n`);
  }
  return file.finish();
}
