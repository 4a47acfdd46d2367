import { readRuntime } from "@corbel/codegen";

/** The Go files of every SDK's internal package. */
export function runtimeFiles(): Map<string, string> {
  // The path is the same from `src` and from `dist`.
  return readRuntime(new URL("../runtime", import.meta.url), /\.go$/);
}
