import { message, plain, protoModule } from "@corbel-tools/plugin-client";
import { Client, credentials } from "@grpc/grpc-js";
import { expect, onTestFinished, test, vi } from "vitest";
import { internalsOf } from "../../src/authoring/definition.ts";
import { t } from "../../src/index.ts";
import { sealed, serve, UNKNOWN } from "../host/support.ts";
import { serveThing } from "./support.ts";

const token = "acme:index:Thing";
const { list: LIST } = protoModule<any>("provider_grpc_pb").ResourceProviderService;

/** Serves a resource, and calls List on it with Pulumi's own classes. */
async function serveList(list) {
  const listInputs = { prefix: t.string().default("") };
  const served = await serveThing({ list, listInputs, read: () => ({}) });
  const { call, host } = await serve(internalsOf(served.definition).implement());
  await call("configure", { acceptSecrets: true });
  const client = new Client(`127.0.0.1:${host.port}`, credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  onTestFinished(() => client.close());
  const open = (fields) =>
    client.makeServerStreamRequest(
      LIST.path,
      LIST.requestSerialize,
      LIST.responseDeserialize,
      message(LIST.requestType, { token, ...fields }),
    );
  const replies = async (fields = {}) =>
    (await open(fields).toArray()).map((reply) => {
      const { result, continuation, computed }: any = plain(reply);
      return result?.id ?? continuation ?? (computed && "computed");
    });
  return { ...served, open, replies };
}

const five = ({ query }) => [..."abcde"].map((id) => ({ id: query.prefix + id, name: id }));

test("a list is streamed whole, up to a limit, or in pages", async () => {
  const { replies } = await serveList(five);
  expect(await replies({ query: { prefix: "x" } })).toEqual(["xa", "xb", "xc", "xd", "xe"]);
  expect(await replies({ limit: 2 })).toEqual(["a", "b"]);
  expect(await replies({ pageSize: 5 })).toHaveLength(5);
  const first = await replies({ pageSize: 2, limit: 4 });
  expect(first).toEqual(["a", "b", { continuationToken: expect.any(String) }]);
  expect(await replies({ pageSize: 2, limit: 4, ...first[2] })).toEqual(["c", "d"]);
});

test("an unknown query is computed, and a bad one is refused", async () => {
  const { replies } = await serveList(five);
  expect(await replies({ query: { prefix: UNKNOWN } })).toEqual(["computed"]);
  await expect(replies({ query: { prefx: "x" } })).rejects.toThrow("prefx: There is no such field");
  await expect(replies({ continuationToken: "next" })).rejects.toThrow("continuation token");
});

test("a failure halfway fails the call, with no secret", async () => {
  const { replies } = await serveList(async function* ({ query }) {
    yield { id: "a" };
    throw new Response(`No ${query.prefix}`, { status: 403 });
  });
  await expect(replies({ query: { prefix: sealed("Tr0ub4dor-horse") } })).rejects.toThrow(
    "HTTP 403: No [secret]",
  );
});

test("an endless list ends with its limit, or when its client leaves", async () => {
  let ended = 0;
  const { replies, open } = await serveList(async function* () {
    try {
      for (let id = 1; ; id++) yield { id: `${id}` };
    } finally {
      ended++;
    }
  });
  expect(await replies({ limit: 1 })).toEqual(["1"]);
  const stream = open({}).on("error", () => {});
  stream.once("data", () => stream.cancel());
  await vi.waitFor(() => expect(ended).toBe(2), { timeout: 60_000 });
});

test("only a resource with a list offers one, and it needs a read", async () => {
  const { definition, provider } = await serveList(five);
  expect(definition.schema().resources![token]!.listInputs).toMatchObject({
    properties: { prefix: { type: "string" } },
  });
  expect((await provider.list(token))[0]).toEqual({ id: "a", name: "a" });
  const without = await serveThing();
  expect(without.definition.schema().resources![token]).not.toHaveProperty("listInputs");
  await expect(without.provider.list(token)).rejects.toThrow("cannot be listed");
  await expect(serveThing({ list: five })).rejects.toThrow("needs a read");
});
