import { getEventListeners } from "node:events";
import { constants } from "node:http2";
import { expect, test, vi } from "vitest";
import { Code, isStatusError } from "../src/index.ts";
import {
  bytes,
  collect,
  EMPTY,
  failureOf,
  framed,
  MANY,
  ONE,
  ourClient,
  ourServer,
  rawServer,
  socketPath,
} from "./support.ts";

const HEADERS = { ":status": 200, "content-type": "application/grpc" };

const sending =
  (parts: Buffer[], trailers: object = { "grpc-status": 0 }) =>
  async (stream) => {
    stream.respond(HEADERS, { waitForTrailers: true });
    stream.once("wantTrailers", () => stream.sendTrailers(trailers));
    for (const part of parts) await new Promise((sent) => stream.write(part, sent));
    stream.end();
  };

test("replies may arrive a byte at a time", async () => {
  const all = Buffer.concat([framed("hello"), framed(""), framed("you")]);
  const client = ourClient(await rawServer(sending([...all].map((byte) => Buffer.of(byte)))));
  expect(await collect(client.stream(MANY, EMPTY))).toEqual(["hello", "", "you"]);
});

test.each([
  ["no message", sending([]), Code.internal, "not one message"],
  ["two messages", sending([framed("a"), framed("b")]), Code.internal, "not one message"],
  ["half of a message", sending([framed("hel", 5)]), Code.internal, "within a message"],
  ["a compressed message", sending([framed("a", 1, 1)]), Code.unimplemented, "Compressed"],
  ["over 400 MiB", sending([framed("", 2 ** 30)]), Code.resourceExhausted, "over the limit"],
  ["no status", sending([framed("a")], {}), Code.internal, "no status"],
  [
    "a reset",
    (stream) => stream.close(constants.NGHTTP2_INTERNAL_ERROR),
    Code.internal,
    "no status",
  ],
  ["a web page", (stream) => stream.respond({ ":status": 404 }), Code.unknown, "HTTP 404"],
  [
    "a message and then a badly encoded failure",
    sending([framed("a")], { "grpc-status": 5, "grpc-message": "100% gone" }),
    Code.notFound,
    "100% gone",
  ],
])("a reply of %s fails the call", async (_what, answer, code, text) => {
  const failure = await failureOf(ourClient(await rawServer(answer)).call(ONE, EMPTY));
  expect(isStatusError(failure)).toBe(true);
  expect(failure).toMatchObject({ code, message: expect.stringContaining(text) });
});

test("a reply past the given limit fails only its call", async () => {
  const client = ourClient((await ourServer((request) => request)).address, 10);
  expect((await failureOf(client.call(ONE, Buffer.alloc(11)))).code).toBe(Code.resourceExhausted);
  expect(await client.call(ONE, Buffer.alloc(10))).toHaveLength(10);
});

test("a deadline is sent, and kept though the server ignores it", async () => {
  const timeouts: string[] = [];
  const client = ourClient(await rawServer((_, headers) => timeouts.push(headers["grpc-timeout"])));
  let time = 10;
  while (timeouts.length === 0) {
    time *= 2;
    const failure = await failureOf(client.call(ONE, EMPTY, { timeoutMilliseconds: time }));
    expect(failure.code).toBe(Code.deadlineExceeded);
  }
  expect(timeouts[0]).toMatch(/^\d+0m$/);
});

test("a call that is cancelled before it is sent never reaches the handler", async () => {
  const handler = vi.fn((request) => request);
  const client = ourClient((await ourServer(handler)).address);
  const failure = await failureOf(client.call(ONE, EMPTY, { signal: AbortSignal.abort() }));
  expect(failure.code).toBe(Code.cancelled);
  await client.call(ONE, bytes("next"));
  expect(handler).toHaveBeenCalledOnce();
});

test("cancelling while connecting, or halfway through a large request, harms no other call", async () => {
  const client = ourClient((await ourServer((request) => request)).address);
  for (const wait of [(abort) => abort(), setImmediate]) {
    const controller = new AbortController();
    const call = client.call(ONE, Buffer.alloc(2 ** 24), { signal: controller.signal });
    wait(() => controller.abort());
    expect((await failureOf(call)).code).toBe(Code.cancelled);
    expect(await client.call(ONE, bytes("next"))).toEqual(bytes("next"));
  }
});

test("a signal cancels a stream that waits for its next message", async () => {
  const client = ourClient(await rawServer((stream) => stream.respond(HEADERS)));
  const streaming = collect(client.stream(MANY, EMPTY, { signal: AbortSignal.timeout(20) }));
  expect((await failureOf(streaming)).code).toBe(Code.cancelled);
});

test("a finished call leaves no listener on its signal", async () => {
  const { signal } = new AbortController();
  await ourClient((await ourServer((request) => request)).address).call(ONE, EMPTY, { signal });
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("a stream whose server closes while it is unread is whole, or fails", async () => {
  const texts = [...Array(2000).keys()].map((index) => `${index}`.padEnd(100));
  let sent;
  const allSent = new Promise((resolve) => {
    sent = resolve;
  });
  const server = await ourServer(async function* () {
    yield* texts.map(bytes);
    setImmediate(sent);
  });
  const seen: string[] = [];
  const read = async () => {
    for await (const message of ourClient(server.address).stream(MANY, EMPTY)) {
      if (seen.push(String(message)) === 1) await allSent.then(() => server.close(200));
    }
    return seen.length;
  };
  expect([texts.length, "The connection was lost."]).toContain(
    await read().catch((e) => e.message),
  );
});

test("with no server, or after closing, every call is unavailable", async () => {
  const absent = ourClient({ path: socketPath() });
  const closed = ourClient((await ourServer(() => new Promise(() => {}))).address);
  const inFlight = [absent, closed].map((client) => failureOf(client.call(ONE, EMPTY)));
  closed.close();
  const failures = await Promise.all(inFlight);
  for (const client of [absent, closed]) {
    failures.push(await failureOf(client.call(ONE, EMPTY)));
    failures.push(await failureOf(collect(client.stream(MANY, EMPTY))));
  }
  expect(failures.map(({ code }) => code)).toEqual(Array(6).fill(Code.unavailable));
});
