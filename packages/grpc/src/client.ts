import { connect as connectHttp2 } from "node:http2";
import { type CallOptions, ClientCall } from "./client-call.ts";
import { FrameReader } from "./frames.ts";
import { NODE_HEADER_BYTES } from "./header-limits.ts";
import { Code, StatusError } from "./status.ts";

/** Where the server listens: a port, on 127.0.0.1 unless a host is given, or a unix socket. */
export type ConnectOptions = (
  | { readonly port: number; readonly host?: string | undefined }
  | { readonly path: string }
) & {
  /** The largest reply, which is 400 MiB unless given. */
  readonly maxMessageBytes?: number;
};

/** One connection. A `path` is a method's, as `/package.Service/Method`. */
export interface Client {
  /** Gives the one reply to a request, or rejects with a `StatusError`. */
  call(path: string, request: Uint8Array, options?: CallOptions): Promise<Buffer>;
  /**
   * Gives each reply to a request, and then ends or throws a `StatusError`. The call starts when
   * the loop does, and leaving the loop cancels it. A slow loop holds the server back.
   */
  stream(path: string, request: Uint8Array, options?: CallOptions): AsyncIterable<Buffer>;
  /** Ends the connection, which fails the calls in flight. */
  close(): void;
}

/** Large enough that most replies arrive with no pause. It bounds what a slow loop leaves unread. */
const WINDOW = 16 * 2 ** 20;

/**
 * Starts to connect, with no TLS and no proxy. The connection is never remade, since a server that
 * has restarted has lost what it was told. Without it, each call fails with `Code.unavailable`.
 */
export function connect(options: ConnectOptions): Client {
  // An import of these would add a millisecond to the start of a program that only serves.
  const { connect: connectSocket } = process.getBuiltinModule("node:net");
  const { Readable } = process.getBuiltinModule("node:stream");
  const address =
    "path" in options
      ? { path: options.path }
      : { port: options.port, host: options.host ?? "127.0.0.1" };
  const session = connectHttp2("http://localhost", {
    createConnection: () => connectSocket(address),
    // A server that knows our limit fails only the call whose status is over it.
    settings: { initialWindowSize: WINDOW, maxHeaderListSize: NODE_HEADER_BYTES },
    maxSessionMemory: Number.MAX_SAFE_INTEGER,
  });
  session.once("connect", () => session.destroyed || session.setLocalWindowSize(WINDOW));
  // Each open call hears of it too.
  session.on("error", () => {});
  const newCall = (): ClientCall =>
    new ClientCall(session, new FrameReader(options.maxMessageBytes));

  return {
    call: (path, request, callOptions = {}) =>
      new Promise((resolve, reject) => {
        const call = newCall();
        let reply: Buffer | undefined;
        call.start(path, request, callOptions, {
          onMessage(message) {
            if (reply) call.end(notOneMessage());
            reply = message;
          },
          onEnd: (failure) =>
            reply && !failure ? resolve(reply) : reject(failure ?? notOneMessage()),
        });
      }),

    async *stream(path, request, callOptions = {}) {
      const call = newCall();
      const messages = new Readable({
        objectMode: true,
        highWaterMark: 1,
        read: () => call.resume(),
      });
      let outcome: StatusError | undefined;
      call.start(path, request, callOptions, {
        onMessage: (message) => messages.push(message) || call.pause(),
        onEnd(failure) {
          outcome = failure;
          messages.push(null);
        },
      });
      try {
        yield* messages;
      } finally {
        call.end();
      }
      if (outcome) throw outcome;
    },

    close: () => session.destroy(),
  };
}

function notOneMessage(): StatusError {
  return new StatusError(Code.internal, "The reply was not one message.");
}
