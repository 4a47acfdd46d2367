import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProvider, isUsageError } from "../src/index.ts";
import { folderWith, provider } from "./support.ts";

test("a version goes into the schema, the SDK and the plugin's manifest", async () => {
  const project = folderWith({ "index.cts": provider('"Cat"') });
  const out = join(project, "out");
  await buildProvider(join(project, "index.cts"), {
    out,
    languages: ["nodejs"],
    version: "v2.1.0-rc.1",
  });
  for (const file of ["schema.json", "sdk/nodejs/package.json", "bin/corbel-plugin.json"]) {
    expect(JSON.parse(readFileSync(join(out, file), "utf8")).version).toBe("2.1.0-rc.1");
  }
});

test.each([
  [() => ({ version: "next" }), "--version takes a version"],
  [() => ({ external: ["ssh2,etcd3"] }), "--external takes the name of one package"],
  [() => ({ external: ["../lib"] }), "--external takes the name of one package"],
  [(project) => ({ copy: [project] }), "the output goes there too"],
  [() => ({ languages: ["rust"] }), '"rust" is none of the languages'],
])("%#: a wrong argument is refused, and nothing is written", async (options, message) => {
  const project = folderWith({ "index.ts": provider() });
  const out = join(project, "out");
  const error = await buildProvider(join(project, "index.ts"), { out, ...options(project) }).catch(
    (thrown) => thrown,
  );
  expect([isUsageError(error), error.message, existsSync(out)]).toEqual([
    true,
    expect.stringContaining(message),
    false,
  ]);
});
