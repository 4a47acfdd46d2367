// The depot behind an API with the habits of real ones, and the document that describes it.
//
// - Objects lie under their owner, and come in an envelope.
// - A write answers 202, and its task runs for a while. Every seventh request gets a 429.
// - A slot's PUT overwrites. PATCH wipes some of what it is not sent, and refuses `zone` and `key`.
// - `manifest` is taken only in an update, and `minutes` is read back as text in an object.
// - Empty values are left out, `key` reads as a mask, and only a create shows `token`.
import type { Account, Reply, Thing } from "./service.ts";
import type { Version } from "./subjects.ts";

const WIPED = { size: 0, policy: "", rules: [] };

const counts = new WeakMap<Account, { requests: number; polls: number }>();

/** `path` is what follows `/rest/owners/OWNER`. Gives nothing if the call is to hang. */
export function answerRest(
  account: Account,
  method: string,
  path: string[],
  body: any,
  pid: number,
) {
  const [collection, id = ""] = path;
  const count = counts.get(account) ?? counts.set(account, { requests: 0, polls: 0 }).get(account)!;
  if (++count.requests % 7 === 0) return { status: 429 };
  if (collection === "tasks") {
    if (++count.polls % 2 === 1) return { status: 200, body: { status: "running" } };
    const reply = account.answer("GET", id, true, {}, pid);
    return reply?.body ? { status: 200, body: { status: "done" } } : reply;
  }
  if (method === "PATCH" && ("zone" in body || "key" in body)) return { status: 400 };
  const created = { ...body, manifest: null, path: method === "PUT" ? id : undefined };
  const fields = method === "PATCH" ? { ...WIPED, ...body } : created;
  const reply = account.answer(method, id, false, fields, pid);
  return reply?.body ? dressed(method, reply.body as Thing) : reply;
}

function dressed(method: string, thing: Thing): Reply {
  const { minutes, token, path: _, rules, ...rest } = thing;
  const item = {
    ...withoutEmpty({ ...rest, rules: rules.map(withoutEmpty) }),
    lifetime: { minutes: String(minutes) },
    key: "********",
  };
  if (method === "GET") return { status: 200, body: { item } };
  if (method === "DELETE") return { status: 204 };
  const made = method === "PATCH" ? undefined : { ...item, token };
  return { status: 202, body: { taskId: thing.id, item: made } };
}

function withoutEmpty(object: object): object {
  const isEmpty = (value: any) => value === 0 || value === null || value?.length === 0;
  return Object.fromEntries(Object.entries(object).filter(([, value]) => !isEmpty(value)));
}

const [string, integer] = [{ type: "string" }, { type: "integer" }];
const object = (properties: object, required?: string[]) => ({
  type: "object",
  properties,
  required,
});
const json = (schema: object) => ({ description: "", content: { "application/json": { schema } } });

/** Version 2 adds `tier`. */
export function documentOf(version: Version) {
  const rule = object({ port: integer, note: string, uid: { ...string, readOnly: true } }, [
    "port",
  ]);
  const shared = {
    enabled: { type: "boolean", default: true },
    size: integer,
    policy: string,
    rules: { type: "array", items: { $ref: "#/components/schemas/Rule" } },
    ...(version === 2 && { tier: string }),
  };
  const manifest = { type: "object", nullable: true };
  const shown = { id: string, zone: string, key: string, manifest, token: string };
  const item = object({ ...shared, ...shown, lifetime: object({ minutes: string }) });
  const create = {
    requestBody: json(object({ ...shared, minutes: integer, zone: string, key: string }, ["zone"])),
    responses: { 202: json(object({ taskId: string, item })) },
  };
  const existing = {
    get: { responses: { 200: json(object({ item })) } },
    patch: {
      requestBody: json(object({ ...shared, minutes: integer, manifest })),
      responses: { 202: json(object({ taskId: string })) },
    },
    delete: { responses: { 204: { description: "" } } },
  };
  const status = { ...string, enum: ["running", "done", "failed"] };
  const paths = {
    items: { post: create },
    "items/{ref}": existing,
    crates: { post: create },
    "crates/{ref}": existing,
    "slots/{path}": { ...existing, put: create },
    "tasks/{taskId}": { get: { responses: { 200: json(object({ status })) } } },
  };
  const declared = Object.entries(paths).map(([end, operations]) => {
    const path = `/owners/{owner}/${end}`;
    const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
    const parameters = names.map((name) => ({ name, in: "path", required: true, schema: string }));
    return [path, { parameters, ...operations }];
  });
  return {
    openapi: "3.0.3",
    info: { title: "Depot", version: `${version}` },
    paths: Object.fromEntries(declared),
    components: { schemas: { Rule: rule } },
  };
}

/** A TypeScript config. Its hooks tell the service which process to interrupt. */
export function configOf(version: Version): string {
  const fields = {
    key: { secret: true },
    minutes: { readFrom: "lifetime.minutes" },
    rules: { unordered: true },
  };
  const resource = (create: string) => ({ create, envelope: { response: "item" }, fields });
  const slot = "/owners/{owner}/slots/{path}";
  const config = {
    name: "rest",
    version: `${version}.0.0`,
    functions: false,
    resources: {
      Item: resource("POST /owners/{owner}/items"),
      Crate: resource("POST /owners/{owner}/crates"),
      Slot: { ...resource(`PUT ${slot}`), update: `PATCH ${slot}` },
    },
  };
  const operations = Object.entries(documentOf(version).paths).flatMap(([path, methods]) =>
    Object.keys(methods as object)
      .filter((method) => method !== "parameters")
      .map((method) => `${method.toUpperCase()} ${path}`),
  );
  return `const hook = (request: any, { send }: any) =>
  send({ ...request, headers: { ...request.headers, "plugin-pid": String(process.pid) } });
const hooks = Object.fromEntries(${JSON.stringify(operations)}.map((name) => [name, hook]));
export default { ...${JSON.stringify(config)}, hooks };
`;
}
