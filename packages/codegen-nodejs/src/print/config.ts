import { type GeneratedFile, isSentAsString } from "@corbel/codegen";
import type { Plan } from "../plan/plan.ts";
import { DeclarationFile } from "./declaration-file.ts";
import { field } from "./fields.ts";
import { script } from "./syntax.ts";

/** A getter for each of the package's configuration values. */
export function printConfig(plan: Plan): GeneratedFile[] {
  const names = [...plan.config.values()].map(({ name }) => name);
  const file = new DeclarationFile(plan, "config/vars", names);
  let code = "";
  for (const [variable, { name }] of plan.config) {
    const maybe = (variable.const ?? variable.default) === undefined ? " | undefined" : "";
    file.write(`\n${file.doc(variable)}`);
    file.declare("const", name, `: ${file.typeOf(variable, "output")}${maybe}`);
    const rules = field(plan.pkg, variable, {
      json: !isSentAsString(variable.type),
      defaults: true,
    });
    code += `\nexports.${name} = undefined;\nutilities.configGetter(exports, "${name}", ${rules});\n`;
  }
  return [file.finish(), script("config/vars", ["utilities"], code)];
}
