import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProvider } from "../src/index.ts";
import { folderWith, provider } from "./support.ts";

test("a slip that only the compiler can place says to run it", async () => {
  const code = provider('"Cat"').replace("t.integer()", "t.set(t.integer)");
  const project = folderWith({ "index.ts": code });
  await expect(
    buildProvider(join(project, "index.ts"), { out: join(project, "out") }),
  ).rejects.toMatchObject({
    diagnostics: [{ code: "build/cannot-load", hint: expect.stringContaining("Run tsc") }],
  });
});
