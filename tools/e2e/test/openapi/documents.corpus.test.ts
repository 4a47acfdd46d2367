import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readApi } from "@corbel/openapi";
import { apiSchema } from "@corbel/openapi/runtime";
import { generateAndCompile, loadLanguage } from "@corbel-tools/corpus";
import { openApiDocuments } from "@corbel-tools/toolchain";
import { load } from "js-yaml";
import { beforeAll, expect, test } from "vitest";
import { corbel, scratchFolder, writeFiles } from "../../src/index.ts";
import { bind } from "../schema/subjects.ts";

const documents = openApiDocuments();
const found = new Map();

beforeAll(async () => {
  for (const { name, file } of documents) {
    const { api, listing } = await readApi(file, { name, version: "1.0.0" });
    found.set(name, { listing, schema: apiSchema(api) });
  }
});

/** Reads a document without the product: its writes, and those that SOURCES.tsv counts as resources. */
function survey(file) {
  const parse = (path): any => load(readFileSync(path, "utf8"), { json: true });
  const root = parse(file);
  const operations = new Map<string, any>();
  for (const [path, item] of Object.entries<any>(root.paths)) {
    for (const method of ["get", "post", "put", "patch", "delete"].filter((one) => item[one])) {
      const { $ref } = item[method];
      operations.set(
        `${method.toUpperCase()} ${path}`,
        $ref ? parse(join(dirname(file), $ref)) : item[method],
      );
    }
  }
  const keys = [...operations.keys()];
  const route = (key) => key.replace(/\{.*?\}/g, "{}").replace(/\/$/, "");
  const current = new Set(keys.filter((key) => !operations.get(key).deprecated).map(route));
  const takesJson = ({ requestBody, parameters = [] }) =>
    requestBody?.$ref ||
    requestBody?.content?.["application/json"] ||
    parameters.some((one: any) => one.in === "body");
  const creates = keys.filter((key) => {
    const item = `${route(key).slice(5)}/{}`;
    const needed = [route(key), `GET ${item}`, `DELETE ${item}`];
    return (
      key.startsWith("POST") &&
      takesJson(operations.get(key)) &&
      needed.every((one) => current.has(one))
    );
  });
  return { creates, writes: keys.filter((key) => !key.startsWith("GET")) };
}

test("with only a name and a version, the resources are found, and each other write has a reason", () => {
  const missed = documents.flatMap(({ name, file, resources }) => {
    const { creates, writes } = survey(file);
    expect(creates, name).toHaveLength(resources);
    const { listing } = found.get(name);
    const used = listing.resources.flatMap((one) => [one.create, one.update, one.delete]);
    const explained = listing.skipped
      .filter(({ reason }) => reason)
      .map(({ operation }) => operation);
    expect(writes.filter((key) => used.includes(key) === explained.includes(key))).toEqual([]);
    return creates.filter((key) => !listing.resources.some(({ create }) => create === key));
  });
  expect(missed.sort()).toEqual([
    // These two write many objects at once.
    "POST /indexes/{indexUid}/documents",
    "POST /repos/{owner}/{repo}/contents",
    // Nothing in the document gives its id.
    "POST /v2/monitoring/sinks",
  ]);
});

test.each(documents)("the schema of $name passes check, with no warning", async ({ name }) => {
  const cwd = scratchFolder();
  writeFiles(cwd, { "schema.json": JSON.stringify(found.get(name).schema) });
  expect(JSON.parse(await corbel(["check", "schema.json", "--format", "json"], { cwd }))).toEqual(
    [],
  );
});

// All eight take minutes, most of them in Go.
const compiled = documents.filter(
  ({ name }) => process.env.CORBEL_OPENAPI === "all" || name === "meilisearch",
);

test.each(["nodejs", "python", "go"])("the %s SDKs compile", async (language) => {
  const subjects = compiled.map(({ name }) => ({
    id: name,
    package: bind(found.get(name).schema),
  }));
  expect([...(await generateAndCompile(await loadLanguage(language), subjects))]).toEqual([]);
});
