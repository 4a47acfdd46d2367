import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http2";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import * as grpc from "@grpc/grpc-js";
import { onTestFinished } from "vitest";
import { type CallOptions, connect, type Handler, StatusError, serve } from "../src/index.ts";

export const ONE = "/test.Service/One";
export const MANY = "/test.Service/Many";
export const EMPTY = Buffer.of();

export const bytes = (text: string) => Buffer.from(text);
export const failureOf = (promise: Promise<unknown>) =>
  promise.then(
    () => Promise.reject(new Error("It succeeded.")),
    (error) => error,
  );

export async function collect(messages: AsyncIterable<Buffer>, into: string[] = []) {
  for await (const message of messages) into.push(String(message));
  return into;
}

/** Waits until a count has stopped growing. */
export async function settled(count: () => number) {
  for (let last = 0; last === 0 || last !== count(); await delay(200)) last = count();
  return count();
}

export function socketPath() {
  const folder = mkdtempSync(join(tmpdir(), "grpc-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "socket");
}

type Address = { port: number } | { path: string };
const targetOf = (address: Address) =>
  "path" in address ? `unix:${address.path}` : `127.0.0.1:${address.port}`;
const same = (message) => message;
const UNLIMITED = { "grpc.max_receive_message_length": -1, "grpc.enable_http_proxy": 0 };

export async function ourServer(handler: Handler, path?: string, maxMessageBytes?: number) {
  const server = await serve(handler, { path, maxMessageBytes });
  onTestFinished(() => server.close(0));
  return { address: path ? { path } : { port: server.port }, close: server.close };
}

export function ourClient(address: Address, maxMessageBytes?: number) {
  const client = connect({ ...address, maxMessageBytes });
  onTestFinished(() => client.close());
  return client;
}

/** grpc-js as the server, behind our interface. */
export async function peerServer(handler: Handler, path?: string) {
  const server = new grpc.Server(UNLIMITED);
  const run = async (call) => {
    const controller = new AbortController();
    call.on("cancelled", () => controller.abort());
    const { signal } = controller;
    const context = { path: call.getPath(), signal, maxStatusBytes: 60_000 };
    return { signal, reply: (await handler(call.request, context)) as any };
  };
  const statusOf = ({ code, message, details }) => {
    const metadata = new grpc.Metadata();
    if (details) metadata.set("grpc-status-details-bin", details);
    return { code, details: message, metadata };
  };
  const one = (call, respond) =>
    run(call).then(
      ({ reply }) => respond(null, reply),
      (error) => respond(statusOf(error)),
    );
  const many = async (call) => {
    try {
      const { signal, reply } = await run(call);
      for await (const message of reply)
        if (!call.write(message)) await once(call, "drain", { signal });
      call.end();
    } catch (error: any) {
      call.emit("error", statusOf(error));
    }
  };
  server.register(ONE, one, same, same, "unary");
  server.register(MANY, many, same, same, "serverStream");
  const port = await promisify(server.bindAsync).call(
    server,
    targetOf(path ? { path } : { port: 0 }),
    grpc.ServerCredentials.createInsecure(),
  );
  onTestFinished(() => server.forceShutdown());
  return { address: path ? { path } : { port }, close: async () => server.forceShutdown() };
}

/** grpc-js as the client, behind our interface. */
export function peerClient(address: Address) {
  const client = new grpc.Client(targetOf(address), grpc.credentials.createInsecure(), {
    ...UNLIMITED,
    "grpc.use_local_subchannel_pool": 1,
  });
  onTestFinished(() => client.close());
  const deadlineOf = ({ timeoutMilliseconds = Infinity }: CallOptions) => ({
    deadline: Date.now() + timeoutMilliseconds,
  });
  const errorOf = ({ code, details, metadata }) =>
    new StatusError(code, details, metadata.get("grpc-status-details-bin")[0]);
  return {
    call: (path, request, options: CallOptions = {}) =>
      new Promise<Buffer>((resolve, reject) => {
        const call = client.makeUnaryRequest(
          path,
          same,
          same,
          request,
          deadlineOf(options),
          (error, reply) => (error ? reject(errorOf(error)) : resolve(reply)),
        );
        options.signal?.addEventListener("abort", () => call.cancel());
      }),
    async *stream(path, request, options: CallOptions = {}) {
      const call = client.makeServerStreamRequest(path, same, same, request, deadlineOf(options));
      // Its own iterator throws as soon as a failure arrives, and drops the messages before it.
      let failure;
      let wake;
      for (const event of ["readable", "end"]) call.on(event, () => wake?.());
      call.on("error", (error) => {
        failure = error;
      });
      try {
        while (!call.readableEnded) {
          const message = call.read();
          if (message) yield message;
          else
            await new Promise((next) => {
              wake = next;
            });
        }
      } finally {
        call.cancel();
      }
      if (failure) throw errorOf(failure);
    },
    close: () => client.close(),
  };
}

/** A bare HTTP/2 server, to send what no gRPC library would. */
export async function rawServer(onStream: (stream, headers) => void) {
  const server = createServer({ maxSendHeaderBlockLength: 2 ** 24 });
  server.on("stream", (stream, headers) =>
    onStream(stream.on("error", () => {}).resume(), headers),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { port: (server.address() as any).port };
}

/** A message's frame, written apart from the code under test. */
export const framed = (text: string, length = text.length, flag = 0) =>
  Buffer.concat([
    Buffer.of(flag),
    Buffer.from(length.toString(16).padStart(8, "0"), "hex"),
    bytes(text),
  ]);
