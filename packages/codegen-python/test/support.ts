import { DiagnosticError } from "@corbel/diagnostics";
import { type BindOptions, bindPackage, type Package } from "@corbel/schema";
import { pythonEmitter } from "../src/index.ts";

export const string = { type: "string" };

export function bind(schema: object, options: BindOptions = {}): Package {
  const result = bindPackage({ name: "acme", ...schema }, { allowDangling: true, ...options });
  if (!result.package) throw new DiagnosticError(result.diagnostics);
  return result.package;
}

export function generate(
  schema: object,
  overlays: Record<string, string> = {},
  options?: BindOptions,
) {
  const files = Object.entries(overlays).map(([path, text]) => ({
    path,
    contents: Buffer.from(text),
  }));
  const emitted = [...pythonEmitter.emit(bind(schema, options), { overlays: files })];
  return Object.fromEntries(emitted.map(({ path, contents }) => [path, String(contents)]));
}

export function namesOf(schema: object): string[] {
  return [...pythonEmitter.publicNames(bind(schema))].map(({ name }) => name);
}

/** A package with one resource, `Thing`, whose one input `value` has this type. */
export function withInput(value: object, rest: object = {}) {
  return {
    resources: { "acme:index:Thing": { inputProperties: { value }, requiredInputs: ["value"] } },
    ...rest,
  };
}

export function annotationOfValue(files: Record<string, string>): string | undefined {
  return /def value\(self\) -> (.*):/.exec(files["pulumi_acme/thing.py"]!)?.[1];
}
