import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProvider, packPlugin } from "../src/index.ts";
import { bundleProject, folderWith, provider, runAlone } from "./support.ts";

const manifest = (fields: object) => JSON.stringify(fields);

test("an external package loads however it is imported, with its data and all that it needs", async () => {
  const project = folderWith({
    "src/index.ts": `
      import common, { hidden, page } from "@acme/common";
      import { part } from "@acme/common/part";
      import { modern } from "modern";
      import { viaLibrary } from "bundled";
      const [lazy, lazyModern] = [await import("@acme/common"), await import("modern")];
      console.log(hidden, page, common.more, part, modern, viaLibrary, lazy.hidden, lazyModern.modern);`,
    "node_modules/@acme/common/package.json": manifest({
      dependencies: { shared: "1" },
      optionalDependencies: { extra: "1", absent: "1" },
      peerDependencies: { peer: "1" },
    }),
    // Node cannot see these names, so a plain import of them would fail.
    "node_modules/@acme/common/index.js": `Object.assign(module.exports, {
      hidden: require("shared"), more: require("extra") + require("peer"),
      page: require("fs").readFileSync(__dirname + "/.pages/a.md", "utf8") });`,
    "node_modules/@acme/common/.pages/a.md": "page",
    "node_modules/@acme/common/part.js": `exports.part = "part";`,
    "node_modules/@acme/common/node_modules/shared/index.js": `module.exports = "v1";`,
    "node_modules/shared/index.js": `module.exports = "v2";`,
    "node_modules/extra/index.js": `module.exports = "extra";`,
    "node_modules/peer/index.js": `module.exports = "peer";`,
    "node_modules/modern/package.json": manifest({
      type: "module",
      exports: { import: "./a.js" },
      dependencies: { shared: "2" },
    }),
    "node_modules/modern/a.js": `export { default as modern } from "shared";`,
    "node_modules/bundled/index.js": `exports.viaLibrary = process.env.NEVER ? require("unused") : require("inner");`,
    "node_modules/bundled/node_modules/inner/index.js": `module.exports = "inner";`,
  });
  const bundled = await bundleProject(project, {
    external: ["@acme/common", "modern", "inner", "unused"],
  });
  expect(bundled.warnings).toEqual([]);
  expect(runAlone(bundled, project)).toBe("v1 page extrapeer part v2 inner v1 v2");
});

test("an external package that is a link, as pnpm lays it out, takes its neighbours", async () => {
  const project = folderWith({
    "src/index.ts": `import a from "a"; console.log(a);`,
    "node_modules/.store/node_modules/a/package.json": manifest({ dependencies: { b: "1" } }),
    "node_modules/.store/node_modules/a/index.js": `module.exports = require("b");`,
    "node_modules/.store/node_modules/b/index.js": `module.exports = "b";`,
  });
  symlinkSync(".store/node_modules/a", join(project, "node_modules/a"));
  expect(runAlone(await bundleProject(project, { external: ["a"] }), project)).toBe("b");
});

test("an external package must be installed, and only once", async () => {
  const project = folderWith({
    "src/index.ts": `import "a"; import "b";`,
    "node_modules/a/index.js": "",
    "node_modules/b/index.js": `require("a");`,
    "node_modules/b/node_modules/a/index.js": "",
  });
  await expect(bundleProject(project, { external: ["typo"] })).rejects.toThrow(
    "The plugin needs typo",
  );
  await expect(bundleProject(project, { external: ["a"] })).rejects.toThrow("Only one a can");
});

test("a native addon is refused with the flag, and then ties the plugin to this platform", async () => {
  const project = folderWith({
    "index.ts": provider("", 'import "client";'),
    "node_modules/client/package.json": manifest({ optionalDependencies: { addon: "1" } }),
    "node_modules/client/index.js": `try { require("addon"); } catch {}`,
    "node_modules/addon/index.js": `require("./build/Release/a.node");`,
    "node_modules/addon/build/Release/a.node": "",
    "node_modules/addon/build/config.gypi": "",
    "node_modules/addon/build/Release/a.o": "",
  });
  const [entry, out] = [join(project, "index.ts"), join(project, "out")];
  await expect(buildProvider(entry, { out })).rejects.toMatchObject({
    diagnostics: [
      { code: "plugin/cannot-bundle", hint: expect.stringContaining("--external client ") },
    ],
  });
  await buildProvider(entry, { out, languages: [], external: ["client"] });
  expect(JSON.parse(readFileSync(join(out, "bin/corbel-plugin.json"), "utf8")).platform).toContain(
    process.platform,
  );
  expect(readdirSync(join(out, "bin/node_modules/addon/build"), { recursive: true })).toEqual([
    "Release",
    "Release/a.node",
  ]);
  await expect(packPlugin(out, { platforms: ["windows-arm64"] })).rejects.toThrow(
    /holds a native addon.*Run corbel build on/,
  );
});
