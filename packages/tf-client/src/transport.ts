// gRPC's framing on Node's own HTTP/2. A general client adds name resolution, balancing and retries,
// which one local socket does not need and which took a third of a bridged plugin's time.
import {
  type ClientHttp2Session,
  type ClientHttp2Stream,
  connect,
  type IncomingHttpHeaders,
} from "node:http2";
import { connect as connectSocket, type NetConnectOpts } from "node:net";
import { unescape as percentDecode } from "node:querystring";

/** A flag byte, which is 0 as nothing is compressed, and then the message's length. */
const PREFIX = 5;

/** Large enough that the biggest schemas arrive with no pause. */
const WINDOW = 16 * 1024 * 1024;

/** A call that got no message. */
export class CallError extends Error {
  /** The connection ended, rather than the provider answering with a failure. */
  readonly dropped: boolean;

  constructor(message: string, dropped: boolean) {
    super(message);
    this.dropped = dropped;
  }
}

/** One connection, which is never remade: a provider's configuration dies with its process. */
export class Transport {
  readonly #session: ClientHttp2Session;

  constructor(socket: NetConnectOpts) {
    this.#session = connect("http://localhost", {
      createConnection: () => connectSocket(socket),
      settings: { initialWindowSize: WINDOW },
      maxSessionMemory: Number.MAX_SAFE_INTEGER,
    });
    this.#session.once("connect", () => this.#session.setLocalWindowSize(WINDOW));
    // Each open call hears of it too.
    this.#session.on("error", () => {});
  }

  call(path: string, message: Uint8Array): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      if (this.#session.closed || this.#session.destroyed) throw dropped();
      const chunks: Buffer[] = [];
      let outcome: IncomingHttpHeaders = {};
      // A failure may come in the headers, with no trailers.
      const keep = (headers: IncomingHttpHeaders): void => {
        outcome = headers;
      };
      this.#open(path, message)
        .on("response", keep)
        .on("trailers", keep)
        .on("data", (chunk) => chunks.push(chunk))
        .on("close", () => {
          const { "grpc-status": status, "grpc-message": text = "" } = outcome;
          if (status === "0") resolve(Buffer.concat(chunks).subarray(PREFIX));
          else reject(status ? new CallError(percentDecode(String(text)), false) : dropped());
        });
    });
  }

  /** Opens a stream of messages, and throws them away. */
  drain(path: string): void {
    this.#open(path, new Uint8Array()).resume();
  }

  close(): void {
    this.#session.destroy();
  }

  #open(path: string, message: Uint8Array): ClientHttp2Stream {
    const frame = Buffer.allocUnsafe(PREFIX + message.length);
    frame[0] = 0;
    frame.writeUint32BE(message.length, 1);
    frame.set(message, PREFIX);
    const headers = {
      ":method": "POST",
      ":path": path,
      "content-type": "application/grpc",
      te: "trailers",
    };
    // A stream that fails also closes.
    return this.#session
      .request(headers)
      .on("error", () => {})
      .end(frame);
  }
}

function dropped(): CallError {
  return new CallError("the connection was lost.", true);
}
