import { readFileSync } from "node:fs";
import ts from "typescript";
import { expect, it } from "vitest";

const source = readFileSync(new URL("../runtime/utilities.ts", import.meta.url), "utf8")
  // The note at the top is for this repository.
  .replace(/^(\/\/.*\n)+/, "");
const compilerOptions = {
  module: ts.ModuleKind.CommonJS,
  target: ts.ScriptTarget.ES2022,
  newLine: ts.NewLineKind.LineFeed,
  stripInternal: true,
};

it.each([
  ["utilities.js", ts.transpileModule],
  ["utilities.d.ts", ts.transpileDeclaration],
])("runtime/gen/%s is compiled from runtime/utilities.ts", async (file, compile) => {
  const { outputText } = compile(source, { compilerOptions });
  await expect(outputText).toMatchFileSnapshot(`../runtime/gen/${file}`);
});
