import { once } from "node:events";
import { connect, constants } from "node:http2";
import { expect, onTestFinished, test } from "vitest";
import { type Handler, serveUnary } from "../../src/host/unary-server.ts";

const frame = (text: string, length = text.length, flag = 0) =>
  Buffer.concat([Buffer.of(flag, length >>> 24, 0, 0, length & 255), Buffer.from(text)]);

async function serving(handler: Handler) {
  const server = await serveUnary(handler);
  const session = connect(`http://127.0.0.1:${server.port}`).on("error", () => {});
  onTestFinished(() => server.close(0));
  const open = () => session.request({ ":method": "POST", ":path": "/a/b" }).on("error", () => {});
  async function call(...parts: Buffer[]) {
    const stream = open();
    const status: any = {};
    for (const event of ["response", "trailers"]) stream.on(event, (h) => Object.assign(status, h));
    for (const part of parts) stream.write(part);
    const body = Buffer.concat(await stream.end().toArray());
    return { code: Number(status["grpc-status"]), message: status["grpc-message"], body };
  }
  return { server, open, call };
}

const echo: Handler = async (_path, request) => request;

test("a message may be empty, or arrive in pieces", async () => {
  const { call } = await serving(echo);
  expect(await call(frame(""))).toMatchObject({ code: 0, body: frame("") });
  const pieces = [...frame("hello")].map((byte) => Buffer.of(byte));
  expect(await call(...pieces)).toMatchObject({ code: 0, body: frame("hello") });
});

test.each([
  ["no message", []],
  ["half of a prefix", [Buffer.of(0, 0)]],
  ["half of a message", [frame("hel", 5)]],
  ["two messages", [frame("a"), frame("b")]],
  ["a compressed message", [frame("a", 1, 1)]],
])("%s never reaches the handler", async (_what, parts) => {
  const { call } = await serving(echo);
  expect(await call(...parts)).toMatchObject({ code: 13, body: Buffer.of() });
});

test("a request over 400 MiB is refused", async () => {
  const { call } = await serving(echo);
  const parts = Array(401).fill(Buffer.alloc(2 ** 20));
  expect(await call(frame("", 401 * 2 ** 20), ...parts)).toMatchObject({ code: 8 });
});

test("a failure's message keeps its lines, percent signs and letters", async () => {
  const message = " 100% of\nZürich ";
  const { call } = await serving(async () => ({ code: 2, message }));
  expect(decodeURIComponent((await call(frame(""))).message)).toBe(message);
});

test("a handler that rejects is answered for", async () => {
  const { call } = await serving(() => Promise.reject(new Error("unloadable")));
  expect(await call(frame(""))).toMatchObject({ code: 13, message: "Error:%20unloadable" });
});

test("a call that the client gives up harms no other", async () => {
  let stream: ReturnType<typeof open> | undefined;
  const { call, open } = await serving(async (_path, request) => {
    if (stream && !stream.closed) {
      stream.close(constants.NGHTTP2_CANCEL);
      await call(frame("meanwhile"));
    }
    return request;
  });
  stream = open().resume().end(frame("dropped"));
  await once(stream, "close");
  expect(await call(frame("next"))).toMatchObject({ code: 0, body: frame("next") });
});

test("closing waits for a call in flight, but not for ever", async () => {
  let closing: Promise<void> | undefined;
  const patient = await serving(async (_path, request) => {
    closing = patient.server.close(60_000);
    return new Promise((done) => setTimeout(done, 20, request));
  });
  expect(await patient.call(frame("a"))).toMatchObject({ code: 0, body: frame("a") });
  await closing;

  const stuck = await serving(() => {
    closing = stuck.server.close(10);
    return new Promise(() => {});
  });
  const stream = stuck.open().resume().end(frame("a"));
  await new Promise((done) => stream.once("close", done));
  await closing;
});
