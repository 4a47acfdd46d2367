import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { readApi } from "../../src/index.ts";

export const text = { type: "string" };
export const whole = { type: "integer" };
export const object = (properties, required = []) => ({ type: "object", properties, required });
export const list = (items) => ({ type: "array", items });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema) => ({ content: { "application/json": { schema } } });
export const query = (name, schema: object = whole) => ({ name, in: "query", schema });

/** An operation that takes `body` and gives `reply`. */
export function operation(body?, reply?, { status = 200, ...more }: any = {}) {
  return {
    requestBody: body && json(body),
    responses: { [status]: reply ? json(reply) : {} },
    ...more,
  };
}

/** The paths of `/things`, made by POST. `edit` is the body of the PATCH, or null for none. */
export function things(
  sent,
  shown,
  { edit = sent, item = "/things/{id}", parameter = text, made = shown }: any = {},
) {
  const name = /\{([^{}]+)\}\/?$/.exec(item)![1];
  return {
    [item.replace(/\/\{[^{}]+\}(?=\/?$)/, "")]: { post: operation(sent, made, { status: 201 }) },
    [item]: {
      parameters: [{ name, in: "path", schema: parameter }],
      get: operation(undefined, shown),
      patch: edit ? operation(edit, shown) : undefined,
      delete: operation(),
    },
  } as any;
}

export const document = (paths, schemas = {}, more = {}) => ({
  openapi: "3.1.0",
  info: { title: "Shop", version: "1" },
  paths,
  components: { schemas, ...more },
});

/** Writes files, and gives the path of the first. */
export function save(files: Record<string, unknown>): string {
  const folder = mkdtempSync(join(tmpdir(), "corbel 100% é-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isRaw = typeof contents === "string" || Buffer.isBuffer(contents);
    writeFileSync(join(folder, path), isRaw ? contents : JSON.stringify(contents));
  }
  return join(folder, Object.keys(files)[0]!);
}

export async function readFiles(files, config = {}) {
  const result = await readApi(save(files), { name: "shop", version: "1.0.0", ...config });
  const { resources, functions, types } = result.api;
  const plain = (table): any =>
    JSON.parse(
      JSON.stringify(Object.fromEntries([...table.keys()].map((key) => [key, table.get(key)]))),
    );
  const reasons = Object.fromEntries(
    result.listing.skipped.map((one) => [one.operation, one.reason]),
  );
  return {
    ...result,
    resources: plain(resources),
    functions: plain(functions),
    types: plain(types),
    reasons,
  };
}

export const read = (paths, schemas = {}, config = {}) =>
  readFiles({ "api.json": document(paths, schemas) }, config);

/** The resource `Thing`, with all its fields by property. */
export async function thing(paths, given?, schemas = {}) {
  const { resources, types, reasons } = await read(
    paths,
    schemas,
    given && { resources: { Thing: given } },
  );
  if (!resources.Thing) throw new Error(JSON.stringify(reasons));
  const { inputs, outputs } = resources.Thing;
  return { ...resources.Thing, types, fields: byProperty([...inputs, ...outputs]) };
}

export const byProperty = (fields): any =>
  Object.fromEntries(fields.map((one) => [one.property, one]));
export const having = (flag, fields) =>
  fields.filter((one) => one[flag]).map((one) => one.property);
