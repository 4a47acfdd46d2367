import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { buildProvider } from "../src/index.ts";
import { bundleProject, folderWith, provider, runAlone } from "./support.ts";

const IMPORTS = `import { readFileSync } from "node:fs"; import { createRequire } from "node:module";
import { dirname, join } from "node:path"; import { fileURLToPath } from "node:url";
`;

describe.each([
  ['new URL("./a.txt", import.meta.url)', "src/a.txt"],
  ["join(import.meta.dirname, '..', 'my data', 'é.txt')", "my data/é.txt"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the code under test
  ["`${__dirname}/../data/a.txt`", "data/a.txt"],
  [
    'join(dirname(fileURLToPath(import.meta.url)), "pages", process.env.PAGE ?? "x")',
    "src/pages/x",
    "src/pages",
  ],
  ['createRequire(import.meta.url).resolve("../package.json")', "package.json"],
])("code that reads %s", (expression, file, copied = file) => {
  const project = () =>
    folderWith({
      "src/index.ts": `${IMPORTS}console.log(readFileSync(${expression}, "utf8"));`,
      [file]: "{}",
    });

  test("is warned of, with the flag", async () => {
    const folder = project();
    expect((await bundleProject(folder)).warnings).toMatchObject([
      {
        code: "plugin/missed-file",
        location: { line: 3 },
        hint: `Add --copy ${JSON.stringify(relative("", join(folder, copied)))}`,
      },
    ]);
  });

  test("finds the copy", async () => {
    const folder = project();
    const bundled = await bundleProject(folder, { copy: [copied] });
    expect(bundled.warnings).toEqual([]);
    expect(runAlone(bundled, folder)).toBe("{}");
  });
});

test("each module finds the files beside itself, also outside the project and in a library", async () => {
  const reads = `module.exports = require("fs").readFileSync(__dirname + "/a.txt", "utf8");`;
  const folder = folderWith({
    "p/src/index.ts": `\ufeff${IMPORTS}import deep from "./deep/tool.cjs"; import shared from "../../shared/a.cjs"; import library from "library";
      const __dirname = import.meta.dirname;
      console.log(readFileSync(join(__dirname, "a.txt"), "utf8"), deep, shared, library);`,
    "p/src/a.txt": "top",
    "p/src/deep/tool.cjs": `#!/usr/bin/env node\r\n${reads}`,
    "p/src/deep/a.txt": "deep",
    "p/node_modules/library/index.js": reads,
    "p/node_modules/library/a.txt": "library",
    "shared/a.cjs": reads,
    "shared/a.txt": "shared",
  });
  const copy = [
    "src/a.txt",
    "src/deep/",
    "src/deep/a.txt",
    "../shared/a.txt",
    "node_modules/library/a.txt",
  ];
  const bundled = await bundleProject(join(folder, "p"), { copy });
  expect(bundled.warnings).toEqual([]);
  expect(runAlone(bundled, folder)).toBe("top deep shared library");
});

test("with nothing copied, a module's folder is the plugin's", async () => {
  const project = folderWith({
    "src/index.ts": `${IMPORTS}import "./other.ts"; console.log(join(import.meta.dirname, "main.mjs") === process.argv[1], "absent.txt", "..");`,
    "src/other.ts": "",
  });
  const bundled = await bundleProject(project);
  expect(bundled.warnings).toEqual([]);
  expect(runAlone(bundled, project)).toMatch(/^true/);
});

test("an error on the first line is quoted as it was written", async () => {
  const lineText = "import.meta.url; const = 1;";
  const project = folderWith({ "src/index.ts": lineText, "a.txt": "" });
  await expect(bundleProject(project, { copy: ["a.txt"] })).rejects.toMatchObject({
    diagnostics: [{ location: { line: 1, column: 24, lineText } }],
  });
});

test.each([
  ["proto/rpc.proto", 'load(__dirname + "/../proto/rpc.proto");', "proto/rpc.proto"],
  ["lib/worker.js", 'new Worker(require.resolve("./worker.js"));', "lib/worker.js"],
  ["prebuilds/linux-x64/a.node", "findAddon();", "prebuilds"],
])(
  "a library that needs its %s is warned of, by the name that the author imports",
  async (file, code, shown) => {
    const project = folderWith({
      "src/index.ts": 'import "client";',
      "node_modules/client/index.js": 'require("inner/lib/index.js"); console.log(__dirname);',
      "node_modules/inner/lib/index.js": code,
      [`node_modules/inner/${file}`]: "",
    });
    expect((await bundleProject(project)).warnings).toMatchObject([
      {
        message: expect.stringContaining(`inner seems to load its ${shown},`),
        hint: expect.stringContaining("--external client "),
      },
    ]);
  },
);

test("a provider that reads its file as it loads fails with the flag's name, and builds with it", async () => {
  const code = `${IMPORTS}const name = readFileSync(new URL("name.txt", import.meta.url), "utf8");`;
  const project = folderWith({ "index.ts": provider("name", code), "name.txt": "Cat" });
  const [entry, out] = [join(project, "index.ts"), join(project, "out")];
  await expect(buildProvider(entry, { out })).rejects.toMatchObject({
    diagnostics: [
      { code: "build/cannot-load", location: { line: 4 } },
      { code: "plugin/missed-file" },
    ],
  });
  const { schema } = await buildProvider(entry, {
    out,
    languages: [],
    copy: [join(project, "name.txt")],
  });
  expect(Object.keys(schema.resources!)).toEqual(["pets:index:Cat"]);
});
