import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

type Exports = Record<string, string | { "@corbel/source": string }>;

// A package's `exports` is its only list of entry points.
const exported: Exports = JSON.parse(readFileSync("package.json", "utf8")).exports;

export default defineConfig({
  entry: Object.values(exported).flatMap((target) =>
    typeof target === "string" ? [] : [target["@corbel/source"]],
  ),
  format: "esm",
  target: "node20",
  tsconfig: "../../tools/config/tsconfig.base.json",
  removeNodeProtocol: false,
  // Type files are a task of their own, since most commands need only the JavaScript.
  clean: ["!**/*.d.ts"],
});
