export { attempt, corbel, corbelBin, run } from "./process.ts";
export { scratchFolder, writeFiles } from "./scratch.ts";
export { createStack, loadSdk, pulumiEnvironment } from "./stack.ts";
