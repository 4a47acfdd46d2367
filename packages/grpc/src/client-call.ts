import {
  type ClientHttp2Session,
  type ClientHttp2Stream,
  constants,
  type IncomingHttpHeaders,
} from "node:http2";
import { formatTimeout, startDeadline } from "./deadline.ts";
import { type FrameReader, frame } from "./frames.ts";
import { Code, StatusError, statusIn } from "./status.ts";

/** Ways to give a call up. The server is told of either. */
export interface CallOptions {
  /** When it aborts, the call fails with `Code.cancelled`. */
  readonly signal?: AbortSignal | undefined;
  /** After this long, the call fails with `Code.deadlineExceeded`. There is no limit unless given. */
  readonly timeoutMilliseconds?: number | undefined;
}

interface Listener {
  onMessage(message: Buffer): void;
  /** Called once, and last. */
  onEnd(failure: StatusError | undefined): void;
}

/** The client's side of one HTTP/2 stream. */
export class ClientCall {
  readonly #session: ClientHttp2Session;
  readonly #reader: FrameReader;
  #stream: ClientHttp2Stream | undefined;
  #listener: Listener | undefined;
  #stopWatching: (() => void) | undefined;

  constructor(session: ClientHttp2Session, reader: FrameReader) {
    this.#session = session;
    this.#reader = reader;
  }

  start(path: string, request: Uint8Array, options: CallOptions, listener: Listener): void {
    const { signal, timeoutMilliseconds = Infinity } = options;
    this.#listener = listener;
    if (signal?.aborted) this.end(cancelled());
    else if (this.#isDisconnected) this.end(lost());
    else {
      this.#send(path, frame(request), formatTimeout(timeoutMilliseconds));
      const cancel = (): void => this.end(cancelled());
      const timer = startDeadline(timeoutMilliseconds, (failure) => this.end(failure));
      signal?.addEventListener("abort", cancel);
      this.#stopWatching = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
      };
    }
  }

  pause(): void {
    if (this.#listener) this.#stream?.pause();
  }

  resume(): void {
    this.#stream?.resume();
  }

  /** Ends the call, unless it has ended. A server that is still at work is told to stop. */
  end(failure?: StatusError): void {
    const listener = this.#listener;
    if (!listener) return;
    this.#listener = undefined;
    this.#stopWatching?.();
    const stream = this.#stream;
    if (stream && !(stream.readableEnded && stream.writableFinished))
      stream.resume().close(constants.NGHTTP2_CANCEL);
    listener.onEnd(failure);
  }

  get #isDisconnected(): boolean {
    return this.#session.closed || this.#session.destroyed;
  }

  #send(path: string, framed: Buffer, timeout: string | undefined): void {
    const stream = this.#session.request({
      ":method": "POST",
      ":path": path,
      "content-type": "application/grpc",
      "grpc-timeout": timeout,
      te: "trailers",
    });
    this.#stream = stream;
    let last: IncomingHttpHeaders = {};
    // A status may come in the headers, with no trailers.
    const keep = (headers: IncomingHttpHeaders): void => {
      last = headers;
    };
    const deliver = (message: Buffer): void => this.#listener?.onMessage(message);
    stream
      .on("response", (headers) => {
        keep(headers);
        if (headers[":status"] !== 200 && !headers["grpc-status"])
          this.end(
            new StatusError(Code.unknown, `The server answered HTTP ${headers[":status"]}.`),
          );
      })
      .on("trailers", keep)
      .on("data", (chunk: Buffer) => {
        const failure = this.#listener && this.#reader.read(chunk, deliver);
        if (failure) this.end(failure);
      })
      .on("end", () => this.end(this.#failureIn(last)))
      // A stream that fails also closes. One that closes before its end has lost messages.
      .on("error", () => {})
      .on("close", () => this.#listener && this.end(this.#failureIn(last) ?? lost()))
      .end(framed);
  }

  #failureIn(headers: IncomingHttpHeaders): StatusError | undefined {
    const status = headers["grpc-status"];
    if (status === undefined) {
      if (this.#isDisconnected) return lost();
      return new StatusError(Code.internal, "The server ended the call with no status.");
    }
    if (status !== "0") return statusIn(headers);
    if (!this.#reader.isMidMessage) return undefined;
    return new StatusError(Code.internal, "The reply ended within a message.");
  }
}

function cancelled(): StatusError {
  return new StatusError(Code.cancelled, "The call was cancelled.");
}

function lost(): StatusError {
  return new StatusError(Code.unavailable, "The connection was lost.");
}
