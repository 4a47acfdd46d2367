import { createRequire } from "node:module";
import { isDiagnosticError } from "@corbel/diagnostics";
import { wireKey } from "@corbel/testkit";

/** Loads a module as @pulumi/pulumi does. */
export const requireAsPulumi = createRequire(
  createRequire(import.meta.url).resolve("@pulumi/pulumi"),
);

/** Google's own Struct, which the Node SDK uses. */
export const { Struct } = requireAsPulumi("google-protobuf/google/protobuf/struct_pb");

/** The SDK and google-protobuf lose a `__proto__` key. */
export const sdkKeys = wireKey().filter((key) => key !== "__proto__");

export function described(error: unknown): { code: string; path: unknown; message: string } {
  if (!isDiagnosticError(error)) throw error;
  const { code, path } = error.diagnostics[0]!;
  return { code: code.replace("marshal/", ""), path, message: error.message };
}

export function refusal(action: () => unknown): ReturnType<typeof described> {
  try {
    action();
  } catch (error) {
    return described(error);
  }
  throw new Error("Nothing was refused.");
}
