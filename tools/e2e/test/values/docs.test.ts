import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { run, scratchFolder, writeFiles } from "../../src/index.ts";

const pages = [
  "docs/values.md",
  ...["values", "marshal", "testkit"].map((name) => `packages/${name}/README.md`),
];

test.each(pages)("the samples in %s print what their comments say", async (page) => {
  const samples = [
    ...readFileSync(join(repositoryRoot, page), "utf8").matchAll(/```js\n(.*?)```/gs),
  ];
  expect(samples).not.toHaveLength(0);
  for (const [, code] of samples) {
    const folder = scratchFolder();
    writeFiles(folder, { "sample.mjs": code! });
    const printed = await run(process.execPath, ["sample.mjs"], {
      cwd: folder,
      env: { NO_COLOR: "1", FORCE_COLOR: undefined },
    });
    const promised = [...code!.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => match[1]);
    expect(printed.trimEnd().split("\n")).toEqual(promised);
  }
});
