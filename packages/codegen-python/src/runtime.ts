import { readRuntime } from "@corbel/codegen";

/** The Python files that go into every SDK's package. */
export function runtimeFiles(): Map<string, string> {
  // The path is the same from `src` and from `dist`.
  return readRuntime(new URL("../runtime", import.meta.url), /\.py$/);
}
