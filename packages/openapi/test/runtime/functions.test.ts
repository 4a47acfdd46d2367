import { describe, expect, test } from "vitest";
import { field, listOf, numbered, operation, type Seen, serve } from "./support.ts";

describe("a function with paging", () => {
  const ALL = [1, 2, 3, 4, 5];
  const from = (at: number) => ALL.slice(at, at + 2);
  const at = ({ query }: Seen, key: string) => Number(query.get(key));
  const next = (seen: Seen, text: string) =>
    at(seen, "at") < 4 ? `${text}${at(seen, "at") + 2}` : null;
  const page = { style: "page", key: "page", first: 1 };
  const ofPage = (seen: Seen) => from(2 * ((at(seen, "page") || 1) - 1));

  test.each<[string, any, (seen: Seen) => any]>([
    ["pages", page, (seen) => [200, { data: ofPage(seen) }]],
    [
      "pages that end in 404",
      page,
      (seen) => [at(seen, "page") > 3 ? 404 : 200, { data: ofPage(seen) }],
    ],
    ["a page that never changes", page, () => [200, { data: ALL }]],
    ["offsets", { style: "offset", key: "at" }, (seen) => [200, { data: from(at(seen, "at")) }]],
    [
      "cursors",
      { style: "cursor", key: "at", from: ["next"] },
      (seen) => [200, { data: from(at(seen, "at")), next: next(seen, "") }],
    ],
    [
      "URLs with the wrong host",
      { style: "url", from: ["next"] },
      (seen) => [
        200,
        { data: from(at(seen, "at")), next: next(seen, "http://127.0.0.1:1/all?tag=a,b&at=") },
      ],
    ],
    [
      "Link headers",
      undefined,
      (seen) => [
        200,
        { data: from(at(seen, "at")) },
        {
          link: `<?at=0>; rel="first"${next(seen, ", <?tag=a,b&at=")?.concat('>; rel="next"') ?? ""}`,
        },
      ],
    ],
  ])("gives all of %s", async (_, style, answer) => {
    const call = operation("GET /{shelf}/all", undefined, {
      query: [{ key: "tag", property: "tags", separator: "," }],
      paging: { items: ["data"], next: style },
    });
    const inputs = [field("shelf"), field("tags", listOf("string"))];
    const functions = { listAll: { inputs, outputs: [field("items", listOf("integer"))], call } };
    const { provider, habit, requests } = await serve(numbered(), { functions });
    habit(answer);
    const { outputs } = await provider.invoke("shop:index:listAll", {
      shelf: "s",
      tags: ["a", "b"],
    });
    expect(outputs).toEqual({ items: ALL });
    const asked = requests.map(({ line, query }) => `${line} ${query.get("tag")}`);
    expect(new Set(asked)).toEqual(new Set(["GET /s/all a,b"]));
  });
});

test("a function gives its reply under Pulumi's names, or fails with the status", async () => {
  const outputs = [field("buildDate"), field("token", "string", { secret: true })];
  const functions = { getInfo: { inputs: [], outputs, call: operation("GET /info") } };
  const { provider, objects } = await serve(numbered(), { functions });
  await expect(provider.invoke("shop:index:getInfo", {})).rejects.toThrow(
    "GET /info failed with HTTP 404",
  );
  objects.set("/info", { build_date: "today", token: "t0ken", other: 1 });
  expect(await provider.invoke("shop:index:getInfo", {})).toEqual({
    outputs: { buildDate: "today", token: "t0ken" },
    secrets: ["token"],
  });
});

describe("settings", () => {
  const credentials = [
    { property: "token", in: "header", key: "Authorization", prefix: "Bearer " },
    { property: "session", in: "cookie", key: "sid" },
    { property: "username", in: "username" },
    { property: "password", in: "password" },
  ];

  test.each([
    [{ token: "t" }, { authorization: "Bearer t" }],
    [
      { token: "Bearer t", session: "s" },
      { authorization: "Bearer t", cookie: "sid=s" },
    ],
    [{ username: "u", password: "p" }, { authorization: "Basic dTpw" }],
    [{ token: "t", headers: { Authorization: "Own" } }, { authorization: "Own" }],
  ])("%j are sent as %j", async (config, headers) => {
    const { thing, requests } = await serve(numbered(), { credentials, config });
    await thing.up({ name: "a" });
    for (const request of requests) expect(request.headers).toMatchObject(headers);
  });

  test.each([
    [{ baseUrl: undefined }, /baseUrl/],
    [{ baseUrl: "localhost:8080" }, /http or https URL/],
    [{ baseUrl: "http://u:p@127.0.0.1/" }, /cannot hold a user/],
    [{ headers: { Token: "one\ntwo" } }, /has a character that HTTP does not allow/],
  ])("%j are refused", async (config, message) => {
    await expect(serve(numbered(), { config })).rejects.toThrow(message);
  });
});

describe("a hook", () => {
  test("changes one operation's request and reply, and may send others", async () => {
    const hooks = {
      async "POST /things"(request, { send, baseUrl }) {
        const { body } = await send({ method: "GET", url: new URL("prefix", baseUrl) });
        const reply = await send({ ...request, body: { name: body.prefix + request.body.name } });
        return { ...reply, body: { id: reply.body.id } };
      },
    };
    const config = { headers: { "x-token": "t" } };
    const { thing, objects, requests } = await serve(numbered(), { hooks, config });
    objects.set("/prefix", { prefix: "my-" });
    await thing.up({ name: "a" });
    expect(objects.get("/things/1").name).toBe("my-a");
    expect(requests.map(({ headers }) => headers["x-token"])).toEqual(["t", "t", "t"]);
  });

  test("that returns no reply is named", async () => {
    const { thing } = await serve(numbered(), { hooks: { "POST /things": () => {} } });
    await expect(thing.up({ name: "a" })).rejects.toThrow("The hook for POST /things must return");
  });
});
