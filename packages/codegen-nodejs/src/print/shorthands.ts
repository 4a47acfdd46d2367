import { type GeneratedFile, upperFirst } from "@corbel/codegen";
import { HEADER } from "./syntax.ts";

// The compiler's memory grows with the syntax that it reads, and `pulumi.Input<string | undefined>`
// is four times as much as one name. So a dense SDK has a name for each form that recurs.

export const SHORTHANDS_FILE = "type-shorthands";

/** From a form to its name. `T` stands for the form's innermost type. */
const FORMS = new Map<string, string>();
for (const [holder, input, output] of [
  ["", "T", "T"],
  ["List", "pulumi.Input<T>[]", "T[]"],
  ["Map", "{ [key: string]: pulumi.Input<T> }", "{ [key: string]: T }"],
]) {
  FORMS.set(`pulumi.Input<${input}>`, `${holder}Input`);
  FORMS.set(`pulumi.Input<${input} | undefined>`, `${holder}InputOrNone`);
  FORMS.set(`pulumi.Output<${output}>`, `${holder}Output`);
  FORMS.set(`pulumi.Output<${output} | undefined>`, `${holder}OutputOrNone`);
}
FORMS.set("{ [key: string]: T }", "Dictionary");

const PRIMITIVES = ["string", "number", "boolean"];
const INNERMOST = /^((?:pulumi\.\w+put<|\{ \[key: string\]: )+)([\w.]+)(.*)$/;

/** `use` imports a name from the file of shorthands. */
export function shorten(type: string, use: (name: string) => string): string {
  const [, before, innermost = "", after] = INNERMOST.exec(type) ?? [];
  const name = before && FORMS.get(`${before}T${after}`);
  if (!name) return type;
  if (PRIMITIVES.includes(innermost)) return use(upperFirst(innermost) + name);
  return `${use(name)}<${innermost}>`;
}

export function printShorthands(): GeneratedFile {
  let text = `${HEADER}import type * as pulumi from "@pulumi/pulumi";

type Id = pulumi.Input<pulumi.ID>;
type Options = pulumi.CustomResourceOptions;
export type Get<R, State> = (name: string, id: Id, state?: State, opts?: Options) => R;
export type Exists<State> = (id: Id, state?: State, opts?: Options) => pulumi.Output<boolean>;
export type IsInstance<R> = (value: unknown) => value is R;
`;
  for (const [form, name] of FORMS) {
    text += `\nexport type ${name}<T> = ${form};\n`;
    for (const primitive of PRIMITIVES) {
      text += `export type ${upperFirst(primitive)}${name} = ${form.replace("T", primitive)};\n`;
    }
  }
  return { path: `${SHORTHANDS_FILE}.d.ts`, contents: text };
}
