import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { bridgeRandom, buildStaticPage } from "./plugins.ts";
import { programOnDisk } from "./support.ts";

let [page, random] = ["", ""];

beforeAll(async () => {
  [page, random] = await Promise.all([buildStaticPage(), bridgeRandom()]);
});

test.each([
  ["nodejs", "index.ts"],
  ["python", "__main__.py"],
  ["go", "main.go"],
] as const)("a %s program on disk deploys with our SDKs as packages", async (runtime, file) => {
  const providers = [
    { name: "static-page", path: join(page, "bin") },
    { name: "random", path: join(random, "bin") },
  ];
  const program = await programOnDisk({
    runtime,
    files: { [file]: readFileSync(join(import.meta.dirname, "sources", file), "utf8") },
    sdks: [page, random],
    project: { config: { greeting: "Hello" }, plugins: { providers } },
  });

  const { changes, outputs } = await program.up();
  expect(changes).toEqual({ create: 5 });
  expect(outputs.name).toMatch(/^\w+-\w+-\w+$/);
  expect(readFileSync(new URL(outputs.url), "utf8")).toBe(`<h1>Hello ${outputs.name}</h1>`);
  expect(readFileSync(new URL("site.json", outputs.url), "utf8")).toBe('{"tier":"pro"}');
  expect(outputs.password).toMatch(/^\w{24}$/);
  expect(program.stateFile()).not.toContain(outputs.password);
  // Each SDK names the version of the plugin that it was built with.
  expect(program.stateFile()).toContain("pulumi:providers:random::default_3_9_0");
  expect(program.stateFile()).toContain("pulumi:providers:static-page::default_0_1_0");

  const again = JSON.parse(await program.pulumi("preview", "--json"));
  expect(again.changeSummary).toEqual({ same: 5 });
});
