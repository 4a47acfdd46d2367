import { isDiagnosticError } from "@corbel/diagnostics";
import { ctyTypedValue } from "@corbel/testkit";
import { decodeJson, typeFromJson } from "../src/index.ts";

export const typedValue = ctyTypedValue().map((document) => {
  const type = typeFromJson(document.type);
  return { type, value: decodeJson(JSON.stringify(document.value), type) };
});

/** The code and path of the diagnostic that `work` must throw. */
export function refusal(work: () => unknown): [string, ...unknown[]] {
  try {
    work();
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    return [error.diagnostics[0]!.code, ...error.diagnostics[0]!.path];
  }
  throw new Error("Nothing was thrown.");
}
