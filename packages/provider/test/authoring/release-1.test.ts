import { propertiesFromJson } from "@corbel/marshal";
import { expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { testProvider } from "../../src/testing.ts";
import { buckets } from "./fixtures/release-1/api.ts";
import { Bucket } from "./fixtures/release-1/bucket.ts";
import definition, { Archive, getRegion, locate } from "./fixtures/release-1/index.ts";
import written from "./fixtures/release-1/written.json" with { type: "json" };
import { serveThing } from "./support.ts";

const provider = await testProvider(definition, { config: { token: "test-token" } });

test("a provider from the first release has the schema that it had", () => {
  expect(definition.schema()).toEqual(written.schema);
});

test("it runs its resources, components and functions", async () => {
  const steps = await provider.lifeCycle(Bucket, {}, { sizeGb: 5 }, { name: "other" });
  expect(steps.map(({ action }) => action)).toEqual(["create", "update", "replace"]);
  const archive = await provider.construct(Archive, {});
  expect(archive.outputs.urls).toHaveLength(2);
  expect((await archive.call(locate, { file: "a" })).outputs.url).toMatch(/^eu\/test-0-\w+\/a$/);
  await archive.destroy();
  expect((await provider.invoke(getRegion, {})).outputs).toEqual({ region: "eu" });
});

test("the state that it wrote then plans nothing, refreshes as it is, and is destroyed", async () => {
  for (const bucket of written.service) buckets.set(bucket.id, bucket);
  const { id, inputs, outputs } = written.stored;
  const stored = { id, inputs: propertiesFromJson(inputs), outputs: propertiesFromJson(outputs) };
  const bucket = provider.resource(Bucket, "logs");
  bucket.stored = stored;
  expect((await bucket.preview({ sizeGb: 2 })).action).toBe("none");
  await bucket.refresh();
  expect(bucket.stored).toEqual(stored);
  await bucket.destroy();
  expect(buckets.has(id)).toBe(false);
});

test.each([
  ["logs", undefined, "logs-1e04865"],
  ["a::b$c", undefined, "a::b$c-aa81b6c"],
  ["a-long-name", 12, "a-lo-64df969"],
  ["ab😀", 11, "ab-0e26f34"],
  ["logs", 4, "1e04"],
])("%s, within %s characters, gets the name that it got then", async (name, maxLength, made) => {
  const { provider } = await serveThing({
    inputs: { name: t.string() },
    autoName: { input: "name", maxLength },
  });
  expect((await provider.resource("acme:index:Thing", name).up({})).outputs.name).toBe(made);
});
