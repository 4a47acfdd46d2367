import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { corbelBin, run, scratchFolder, writeFiles } from "../../src/index.ts";

const PROGRAM = `
import { createRequire } from "node:module";
import { bindPackage, readDocument } from "@corbel/schema";

const loaded = () =>
  ["yaml", "re2js", "semver"].filter((name) =>
    Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes(\`/node_modules/\${name}/\`)),
  );
bindPackage(readDocument('{"name": "p"}', "a.json").value);
const before = loaded();
const text = "{name: p, version: 1.0.0, meta: {moduleFormat: (a+)}, resources: {'p:baa:R': {}}}";
const { module } = bindPackage(readDocument(text, "a.yaml").value).package.resources[0];
console.log(JSON.stringify({ before, after: loaded(), module }));
`;

test("libraries load only when a schema needs them, and still do in a bundle", async () => {
  const folder = scratchFolder();
  const entry = join(folder, "main.mjs");
  writeFiles(folder, { "main.mjs": PROGRAM });
  const result = async (file: string) => JSON.parse(await run(process.execPath, [file]));
  expect(await result(entry)).toEqual({
    before: [],
    after: ["yaml", "re2js", "semver"],
    module: "aa",
  });

  const outfile = join(scratchFolder({ isolated: true }), "bundle.mjs");
  await createRequire(corbelBin)("esbuild").build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    banner: {
      js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    },
  });
  expect(await result(outfile)).toMatchObject({ module: "aa" });
});
