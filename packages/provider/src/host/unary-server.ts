// gRPC's framing on Node's own HTTP/2. Loading a general server took half of a plugin's start, and
// a provider has only unary calls from one local engine.
import { once } from "node:events";
import { createServer, type ServerHttp2Session, type ServerHttp2Stream } from "node:http2";
import type { AddressInfo } from "node:net";

/** The engine's own limit; gRPC's default is 4 MiB. */
export const MAX_MESSAGE_BYTES = 400 * 2 ** 20;

export const CODES = {
  unknown: 2,
  invalidArgument: 3,
  exhausted: 8,
  unimplemented: 12,
  internal: 13,
};

/** How a call failed. */
export interface Status {
  readonly code: number;
  readonly message: string;
  /** An encoded `google.rpc.Status`. */
  readonly details?: Buffer;
}

/** A flag byte, which is 0 unless the message is compressed, and then the message's length. */
const PREFIX = 5;

const HEADERS = { ":status": 200, "content-type": "application/grpc" };

/** Gives the reply's bytes or a failure. */
export type Handler = (path: string, request: Buffer) => Promise<Uint8Array | Status>;

export interface UnaryServer {
  /** On 127.0.0.1. */
  readonly port: number;
  /** Takes no more calls, and waits that long for those in flight. */
  close(drainMilliseconds: number): Promise<void>;
}

/** Serves on a free loopback port. */
export async function serveUnary(handler: Handler): Promise<UnaryServer> {
  // Messages can be large, and so can the trailer that holds a half-made resource's state.
  const unlimited = Number.MAX_SAFE_INTEGER;
  const server = createServer({ maxSessionMemory: unlimited, maxSendHeaderBlockLength: unlimited });
  const sessions = new Set<ServerHttp2Session>();
  server.on("session", (session) => {
    sessions.add(session.once("close", () => sessions.delete(session)));
  });
  server.on("stream", (stream: ServerHttp2Stream, { ":path": path = "" }) => {
    // The engine has gone, or has given the call up.
    stream.on("error", () => {});
    receive(stream, (request) => handler(path, request).catch(internalError));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    port: (server.address() as AddressInfo).port,
    async close(drainMilliseconds) {
      await new Promise((done) => {
        setTimeout(done, drainMilliseconds).unref();
        server.close(done);
        for (const session of sessions) session.close();
      });
      for (const session of sessions) session.destroy();
    },
  };
}

/** The engine sets no deadline, so even a handler that cannot load must be answered for. */
function internalError(error: unknown): Status {
  return { code: CODES.internal, message: String(error).toWellFormed() };
}

function receive(
  stream: ServerHttp2Stream,
  handle: (request: Buffer) => ReturnType<Handler>,
): void {
  const chunks: Buffer[] = [];
  let length = -PREFIX;
  stream.on("data", (chunk: Buffer) => {
    length += chunk.length;
    if (length <= MAX_MESSAGE_BYTES) chunks.push(chunk);
    else answer(stream, { code: CODES.exhausted, message: "The request is over 400 MiB." });
  });
  stream.on("end", async () => {
    const frame = Buffer.concat(chunks.splice(0));
    // A call that is given up also ends, perhaps with half of its message.
    const isWhole = frame[0] === 0 && length >= 0 && frame.readUint32BE(1) === length;
    if (stream.headersSent) return;
    if (isWhole) answer(stream, await handle(frame.subarray(PREFIX)));
    else answer(stream, { code: CODES.internal, message: "Expected one uncompressed message." });
  });
}

function answer(stream: ServerHttp2Stream, outcome: Uint8Array | Status): void {
  if (stream.closed || stream.destroyed || stream.headersSent) return;
  if ("code" in outcome) {
    const { code, message, details } = outcome;
    const status = {
      "grpc-status": code,
      "grpc-message": encodeURI(message),
      "grpc-status-details-bin": details?.toString("base64"),
    };
    stream.respond({ ...HEADERS, ...status }, { endStream: true });
    return;
  }
  const frame = Buffer.allocUnsafe(PREFIX + outcome.length);
  frame[0] = 0;
  frame.writeUint32BE(outcome.length, 1);
  frame.set(outcome, PREFIX);
  stream.respond(HEADERS, { waitForTrailers: true });
  stream.once("wantTrailers", () => stream.sendTrailers({ "grpc-status": 0 })).end(frame);
}
