import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testProvider, unknown } from "@corbel/provider/testing";
import { afterAll, expect, test } from "vitest";
import definition, { StaticPage } from "../src/index.ts";
import { Site } from "../src/site.ts";

const root = mkdtempSync(join(tmpdir(), "sites-"));
const provider = await testProvider(definition, { config: { root } });
afterAll(() => rmSync(root, { recursive: true }));

test("a page is written to its site's folder", async () => {
  const page = await provider.construct(StaticPage, { indexContent: "<h1>Hi</h1>", tier: "pro" });
  expect(readFileSync(new URL(page.outputs.url), "utf8")).toBe("<h1>Hi</h1>");
  await page.destroy();
  expect(existsSync(new URL(page.outputs.url))).toBe(false);
});

test("a preview shows the known tags beside an unknown one", async () => {
  const inputs = { indexContent: "", tags: { foo: "bar", hello: unknown() } };
  const page = await provider.construct(StaticPage, inputs, { preview: true });
  expect(page.children.map((child) => child.inputs)).toEqual([inputs]);
  expect(page.outputs.url).toEqual(unknown());
});

test("a page that was edited on disk is put back", async () => {
  const site = provider.resource(Site, "edited");
  const { id } = await site.up({ indexContent: "ours" });
  writeFileSync(join(id, "index.html"), "theirs");
  await site.refresh();
  expect((await site.up({ indexContent: "ours" })).action).toBe("update");
  expect(readFileSync(join(id, "index.html"), "utf8")).toBe("ours");
});

test("a site's name cannot leave the root", async () => {
  const site = provider.resource(Site);
  await expect(site.up({ name: "../up", indexContent: "" })).rejects.toThrow("one folder");
});

test("sites survive generated inputs", () => provider.fuzz(Site));
