import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, constants } from "node:http2";
import { inspect, promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { Code, type Handler, type ServerCall, StatusError, serve } from "../src/index.ts";
import {
  bytes,
  EMPTY,
  failureOf,
  framed,
  ONE,
  ourClient,
  ourServer,
  socketPath,
} from "./support.ts";

/** Calls through bare HTTP/2, to send what no gRPC library would. */
async function serving(handler: Handler, settings = {}) {
  const server = await serve(handler);
  const session = connect(`http://127.0.0.1:${server.port}`, { settings }).on("error", () => {});
  onTestFinished(() => server.close(0));
  const open = (headers = {}) =>
    session.request({ ":method": "POST", ":path": ONE, ...headers }).on("error", () => {});
  async function call(parts: Buffer[], headers = {}) {
    const stream = open(headers);
    const status: any = {};
    for (const event of ["response", "trailers"]) stream.on(event, (h) => Object.assign(status, h));
    const chunks = stream.toArray();
    for (const part of parts) await new Promise((sent) => stream.write(part, sent));
    stream.end();
    const body = Buffer.concat(await chunks);
    return { code: Number(status["grpc-status"]), message: status["grpc-message"], body };
  }
  return { server, open, call, ping: promisify(session.ping.bind(session)) };
}

const echo: Handler = (request) => request;

test("a request may arrive a byte at a time", async () => {
  const { call } = await serving(echo);
  const pieces = [...framed("hello")].map((byte) => Buffer.of(byte));
  expect(await call(pieces)).toMatchObject({ code: 0, body: framed("hello") });
});

test.each([
  ["no message", [], Code.internal],
  ["half of a prefix", [Buffer.of(0, 0)], Code.internal],
  ["half of a message", [framed("hel", 5)], Code.internal],
  ["a message and a half", [framed("a"), framed("hel", 5)], Code.internal],
  ["two messages", [framed("a"), framed("b")], Code.internal],
  ["a compressed message", [framed("a", 1, 1)], Code.unimplemented],
])("%s never reaches the handler", async (_what, parts, code) => {
  const handler = vi.fn(echo);
  const { call } = await serving(handler);
  expect(await call(parts)).toMatchObject({ code, body: EMPTY });
  expect(handler).not.toHaveBeenCalled();
});

test("a request over 400 MiB is refused by its prefix, before the rest is sent", async () => {
  const { open } = await serving(echo);
  const stream = open();
  stream.write(framed("", 400 * 2 ** 20 + 1));
  expect((await once(stream, "response"))[0]["grpc-status"]).toBe("8");
});

test("a request at the given limit is taken, and one past it harms no other", async () => {
  const client = ourClient((await ourServer(echo, undefined, 10)).address);
  for (const size of [11, 5_000_000]) {
    expect(await failureOf(client.call(ONE, Buffer.alloc(size)))).toMatchObject({
      code: Code.resourceExhausted,
      message: `A message of ${size} bytes is over the limit of 10.`,
    });
  }
  expect(await client.call(ONE, Buffer.alloc(10))).toHaveLength(10);
});

test.each([
  ["rejects", () => Promise.reject(new Error("half \ud800")), "half %EF%BF%BD"],
  ["throws what is no error", () => Promise.reject(Object.create(null)), "The handler failed."],
  ["gives nothing", () => undefined, expect.any(String)],
])("a handler that %s is answered for", async (_what, handler: any, message) => {
  const { call } = await serving(handler);
  expect(await call([framed("")])).toMatchObject({ code: Code.internal, message });
});

test("a status fits the limit that its client announces", async () => {
  const fail = () => Promise.reject(new StatusError(Code.aborted, "x".repeat(9000)));
  const { call } = await serving(fail, { maxHeaderListSize: 8192 });
  const { code, message } = await call([framed("")]);
  expect([code, message.length]).toEqual([Code.aborted, 7680]);
});

test("printing a failure does not show its details", () => {
  expect(inspect(new StatusError(Code.unknown, "no", bytes("hunter2")))).not.toContain("details:");
});

test("the server keeps a deadline that the client only states", async () => {
  let seen: ServerCall | undefined;
  const { call } = await serving((_request, call) => {
    seen = call;
    return new Promise(() => {});
  });
  for (let time = 20; !seen; time *= 2) {
    const { code } = await call([framed("")], { "grpc-timeout": `${time}m` });
    expect(code).toBe(Code.deadlineExceeded);
  }
  expect(seen.signal.reason).toMatchObject({ code: Code.deadlineExceeded });
});

test("a signal that is first read after the call was abandoned is aborted", async () => {
  const calls: ServerCall[] = [];
  const { open, ping } = await serving((_request, call) => {
    calls.push(call);
    return new Promise(() => {});
  });
  const stream = open().resume().end(framed(""));
  await expect.poll(() => calls.length, { timeout: 60_000 }).toBe(1);
  stream.close(constants.NGHTTP2_CANCEL);
  await once(stream, "close");
  // A ping may overtake the frames that wait with it.
  await ping();
  await ping();
  expect(calls[0]!.signal.reason).toMatchObject({ code: Code.cancelled });
});

test("the signal of a call that was answered never aborts, whenever it is read", async () => {
  const reads: (() => AbortSignal)[] = [];
  const { call, server } = await serving((request, call) => {
    const early = String(request).includes("early") ? call.signal : undefined;
    reads.push(() => early ?? call.signal);
    if (String(request).includes("fail")) throw new Error("no");
    return request;
  });
  for (const text of ["early", "late", "early fail", "late fail"]) await call([framed(text)]);
  await server.close(60_000);
  expect(reads.map((read) => read().aborted)).toEqual([false, false, false, false]);
});

test("closing waits for a call in flight, but not for ever", async () => {
  let closing: Promise<void> | undefined;
  const patient = await serving((request) => {
    closing = patient.server.close(60_000);
    return new Promise((done) => setTimeout(done, 20, request));
  });
  expect(await patient.call([framed("a")])).toMatchObject({ code: 0, body: framed("a") });
  await closing;

  const stuck = await serving(() => {
    closing = stuck.server.close(10);
    return new Promise(() => {});
  });
  const stream = stuck.open().resume().end(framed("a"));
  await new Promise((done) => stream.once("close", done));
  await closing;
});

test("a unix socket that is in use is refused, and closing removes it", async () => {
  const path = socketPath();
  const server = await serve(echo, { path });
  await expect(serve(echo, { path })).rejects.toThrow("EADDRINUSE");
  await server.close(0);
  expect(existsSync(path)).toBe(false);
});
