import { once } from "node:events";
import { createServer, type ServerHttp2Session, type ServerHttp2Stream } from "node:http2";
import type { AddressInfo } from "node:net";
import { FrameReader } from "./frames.ts";
import { OpenCall, type ServerCall } from "./server-call.ts";
import { Code, isStatusError, StatusError } from "./status.ts";

/**
 * Answers a request with one message, or with a stream of them. To fail the call, throw a
 * `StatusError`. Any other error is sent as `Code.internal`, with its message.
 */
export type Handler = (
  request: Buffer,
  call: ServerCall,
) => Uint8Array | AsyncIterable<Uint8Array> | Promise<Uint8Array | AsyncIterable<Uint8Array>>;

/** Where `serve` listens, and what it accepts. */
export interface ServeOptions {
  /** A unix socket to make. Without it, the server takes a free port on 127.0.0.1. */
  readonly path?: string;
  /** The largest request, which is 400 MiB unless given. */
  readonly maxMessageBytes?: number;
}

/** A server that is listening. */
export interface Server {
  /** On 127.0.0.1, or 0 on a unix socket. */
  readonly port: number;
  /** Takes no more calls, waits up to that long for those in flight, and ends the connections. */
  close(drainMilliseconds: number): Promise<void>;
}

// The flow-control window stays small: Node does not read while it writes, so two Node peers that
// could both fill the socket would wait for ever.
const HTTP2_OPTIONS = {
  // Messages and statuses have limits of their own.
  maxSessionMemory: Number.MAX_SAFE_INTEGER,
  maxSendHeaderBlockLength: Number.MAX_SAFE_INTEGER,
  // By default a burst of 1,000 cancellations ends the connection. Node 20 ignores these two.
  streamResetBurst: 2 ** 30,
  streamResetRate: 2 ** 30,
};

/** Serves every method through `handler`, on this machine only and with no TLS. */
export async function serve(handler: Handler, options: ServeOptions = {}): Promise<Server> {
  const { path, maxMessageBytes } = options;
  const server = createServer(HTTP2_OPTIONS);
  const sessions = new Set<ServerHttp2Session>();
  server.on("session", (session) => {
    sessions.add(session.once("close", () => sessions.delete(session)));
  });
  server.on("stream", (stream: ServerHttp2Stream, headers) => {
    // A stream that fails also closes, which aborts the call's signal.
    stream.on("error", ignore);
    const call = new OpenCall(stream, headers);
    receive(stream, call, new FrameReader(maxMessageBytes), handler);
  });
  server.listen(path === undefined ? { port: 0, host: "127.0.0.1" } : { path });
  await once(server, "listening");

  return {
    port: path === undefined ? (server.address() as AddressInfo).port : 0,
    async close(drainMilliseconds) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise((done) => {
        timer = setTimeout(done, drainMilliseconds);
        server.close(done);
        for (const session of sessions) session.close();
      });
      clearTimeout(timer);
      for (const session of sessions) session.destroy();
    },
  };
}

function ignore(): void {}

function receive(
  stream: ServerHttp2Stream,
  call: OpenCall,
  reader: FrameReader,
  handler: Handler,
): void {
  let request: Buffer | undefined;
  const refuse = (): void =>
    call.fail(new StatusError(Code.internal, "A request must be one whole message."));
  const keep = (message: Buffer): void => {
    if (request) refuse();
    request = message;
  };
  stream.on("data", (chunk: Buffer) => {
    const failure = call.isOver ? undefined : reader.read(chunk, keep);
    if (failure) call.fail(failure);
  });
  stream.on("end", () => {
    if (call.isOver) return;
    if (request && !reader.isMidMessage) void answer(call, request, handler);
    else refuse();
  });
}

async function answer(call: OpenCall, request: Buffer, handler: Handler): Promise<void> {
  try {
    const reply = await handler(request, call);
    if (Symbol.asyncIterator in reply) await call.replyEach(reply);
    else call.reply(reply);
  } catch (error) {
    const message = error instanceof Error ? error.message : "The handler failed.";
    call.fail(isStatusError(error) ? error : new StatusError(Code.internal, String(message)));
  }
}
