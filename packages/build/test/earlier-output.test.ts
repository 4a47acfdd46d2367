import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkAgainstEarlier } from "../src/bridged/earlier-output.ts";
import { bindSchema } from "../src/schema/load.ts";
import { folderWith, save } from "./support.ts";

const schemaWith = (...names: string[]) => ({
  name: "acme",
  resources: Object.fromEntries(names.map((name) => [`acme:index:${name}`, {}])),
});

test("the released schema is kept while overrides mend a break, until the next break", async () => {
  const released = schemaWith("A", "B", "C");
  const out = folderWith({ "schema.json": JSON.stringify(released) });
  async function bridge(schema: object) {
    const warnings = await checkAgainstEarlier(out, bindSchema(schema).package, []);
    save(out, { "schema.json": JSON.stringify(schema) });
    const kept = JSON.parse(readFileSync(join(out, "previous-schema.json"), "utf8"));
    return { kept, summary: warnings.at(-1)?.message };
  }
  expect((await bridge(schemaWith("NewA", "NewB"))).kept).toEqual(released);
  expect(await bridge(schemaWith("A", "NewB"))).toEqual({
    kept: released,
    summary: expect.stringContaining("but 2 from"),
  });
  // The provider has dropped C, so no override brings it back.
  expect((await bridge(schemaWith("A", "B"))).kept).toEqual(released);
  expect((await bridge(schemaWith("A"))).kept).toEqual(schemaWith("A", "B"));
});
