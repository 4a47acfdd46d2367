import { readRuntime } from "@corbel/codegen";

/** `runtime/utilities.ts` as JavaScript and as a type file. */
export function runtimeFiles(): Map<string, string> {
  // The path is the same from `src` and from `dist`.
  return readRuntime(new URL("../runtime/gen", import.meta.url), /\.[jt]s$/);
}
