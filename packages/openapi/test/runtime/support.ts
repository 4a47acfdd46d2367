// A service on loopback whose habits each test chooses, and the data of a provider for it.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { testProvider } from "@corbel/provider/testing";
import { onTestFinished } from "vitest";
import { defineApi } from "../../src/runtime/definition.ts";

export interface Seen {
  /** Such as `GET /things/1`, without the base URL's own path or the query. */
  line: string;
  query: URLSearchParams;
  headers: Record<string, any>;
  body: any;
  /** The body as it came. */
  text: string;
}

/** A string body is sent as it is. `drop` closes the connection. */
export type Answer = [status: number, body?: any, headers?: Record<string, string>] | "drop";

export async function listen(answer: (seen: Seen) => Answer | Promise<Answer>) {
  const requests: Seen[] = [];
  const server = createServer(async (request, response) => {
    const [path = "", query] = request.url!.split("?");
    const sent = await text(request);
    const { method, headers } = request;
    const seen = {
      line: `${method} ${path.replace(/^\/api\/v1/, "")}`,
      query: new URLSearchParams(query),
      headers,
      text: sent,
      body: headers["content-type"]?.includes("json") ? JSON.parse(sent) : sent,
    };
    requests.push(seen);
    const reply = path.startsWith("/api/v1/") ? await answer(seen) : [400, "Not under /api/v1."];
    if (reply === "drop") return void request.socket.destroy();
    const [status, body, own] = reply as Exclude<Answer, "drop">;
    response.writeHead(status, own).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/v1`;
  return { url, requests };
}

/** Keeps objects by path. POST numbers them, PUT replaces or makes one, and PATCH merges. */
function store() {
  const objects = new Map<string, any>();
  let made = 0;
  function usual({ line, body }: Seen): Answer {
    const [method, path] = line.split(" ") as [string, string];
    const found = objects.get(path);
    const put = (at: string, object: object, status: number): Answer => [
      status,
      objects.set(at, object).get(at),
    ];
    if (method === "POST") return put(`${path}/${++made}`, { ...body, id: made }, 201);
    if (method === "PUT") return put(path, { id: found?.id, ...body }, 200);
    if (!found) return [404, { message: "No such thing." }];
    if (method === "PATCH") return put(path, { ...found, ...body }, 200);
    return method === "DELETE" && objects.delete(path) ? [204] : [200, found];
  }
  return { objects, usual };
}

export const field = (property: string, type: any = "string", rest = {}) => ({
  property,
  key: property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  type: typeof type === "string" ? { kind: type } : type,
  ...rest,
});
export const listOf = (kind: string, rest = {}) => ({ kind: "array", element: { kind }, ...rest });
export const named = (name: string) => ({ kind: "named", name });

/** Each placeholder is filled by the property of its name. */
export function operation(line: string, members?: string[], rest = {}) {
  const [method, path] = line.split(" ") as [string, string];
  const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, name]);
  const body = members && {
    mediaType: "application/json",
    members: members.map((name) => ({
      ...field(name.replace("!", "")),
      required: name.endsWith("!"),
    })),
  };
  return { method, path, parameters: Object.fromEntries(names), body, ...rest };
}

export const NAME = field("name", "string", { required: true });
const THING_ID = field("thingId", "integer", { key: "id", required: true });
export const FIXED = { required: true, replaceOnChanges: true };

/** A resource whose id the service makes, and whose every input both writes take. */
export function numbered(more: any[] = [], rest: any = {}) {
  const inputs = [NAME, ...more];
  const names = inputs.map(({ property }) => property);
  return {
    inputs,
    identity: ["thingId"],
    create: operation("POST /things", names, { statuses: [201] }),
    read: operation("GET /things/{thingId}"),
    update: operation("PATCH /things/{thingId}", names),
    delete: operation("DELETE /things/{thingId}"),
    ...rest,
    outputs: [THING_ID, ...(rest.outputs ?? [])],
  };
}

/** A resource that a PUT makes under a name of the user's choice, beneath a parent. */
export function slot(rest = {}) {
  const path = "/shelves/{shelf}/slots/{name}";
  const inPath = { ...FIXED, writeOnly: true };
  return {
    inputs: [
      ...["shelf", "name"].map((name) => field(name, "string", inPath)),
      field("size", "integer"),
      field("zone", "string", { replaceOnChanges: true }),
    ],
    outputs: [],
    identity: ["shelf", "name"],
    guard: "read",
    create: operation(`PUT ${path}`, ["size", "zone"]),
    read: operation(`GET ${path}`),
    update: operation(`PATCH ${path}`, ["size"]),
    delete: operation(`DELETE ${path}`),
    ...rest,
  };
}

export const THING = "shop:index:Thing";

/** `habit` answers a request, or leaves it to the store by giving nothing. */
export async function serve(resource: any, options: any = {}) {
  const { types = {}, functions = {}, credentials = [], config, hooks } = options;
  const { objects, usual } = store();
  const service: { habit?: (seen: Seen) => Answer | undefined | Promise<Answer | undefined> } = {};
  const { url, requests } = await listen(
    async (seen) => (await service.habit?.(seen)) ?? usual(seen),
  );
  const table = (entries: object) => new Map<string, any>(Object.entries(entries));
  const definition = defineApi(
    {
      package: { name: "shop", version: "1.0.0", metadata: {}, credentials },
      resources: table({ Thing: resource }),
      functions: table(functions),
      types: table(types),
    },
    hooks,
  );
  const provider = await testProvider(definition, { config: { baseUrl: url, ...config } });
  const thing: any = provider.resource(THING);
  return {
    ...{ url, provider, thing, objects, requests, usual },
    habit: (habit: typeof service.habit) => void Object.assign(service, { habit }),
    writes: () => requests.map(({ line }) => line).filter((line) => !line.startsWith("GET")),
    lastBody: () => requests.findLast(({ body }) => body)?.body,
    /** What the inputs plan after a refresh. */
    async drift(inputs: object) {
      await thing.refresh();
      const { action, changes } = await thing.preview(inputs);
      return [action, ...changes.map(({ path }) => path.join(".")).sort()].join(" ");
    },
  };
}
