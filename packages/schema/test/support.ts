import { type Diagnostic, isDiagnosticError } from "@corbel/diagnostics";
import { type BindOptions, bindPackage, type Package } from "../src/index.ts";

export const string = { type: "string" };

export const typeRef = (name: string) => ({ $ref: `#/types/p:index:${name}` });

export function bind(schema: object, options?: BindOptions): Package {
  const result = bindPackage({ name: "p", ...schema }, { allowDangling: true, ...options });
  if (!result.package) throw new Error(JSON.stringify(result.diagnostics, null, 2));
  return result.package;
}

export function findings(schema: object, options?: BindOptions): readonly Diagnostic[] {
  return bindPackage({ name: "p", ...schema }, options).diagnostics;
}

/** A schema with the one resource `p:index:R`, whose one input is `a`. */
export function withInput(a: unknown, rest: object = {}): object {
  return { resources: { "p:index:R": { inputProperties: { a } } }, ...rest };
}

export function refusal(action: () => unknown): readonly Diagnostic[] {
  try {
    action();
  } catch (error) {
    if (isDiagnosticError(error)) return error.diagnostics;
    throw error;
  }
  throw new Error("It was accepted.");
}

/** Object types `T0`, `T1`… of which each requires the next. */
export function chain(length: number, last: object = string): object {
  const types = Array.from({ length }, (_, index) => {
    const next = index + 1 < length ? typeRef(`T${index + 1}`) : last;
    return [`p:index:T${index}`, { type: "object", properties: { next }, required: ["next"] }];
  });
  return withInput(typeRef("T0"), { types: Object.fromEntries(types) });
}
