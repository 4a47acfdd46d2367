import { once } from "node:events";
import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from "node:http2";
import { parseTimeout, startDeadline } from "./deadline.ts";
import { frame } from "./frames.ts";
import { maxStatusBytes } from "./header-limits.ts";
import { Code, StatusError, statusHeaders } from "./status.ts";

/** One call, as its handler sees it. */
export interface ServerCall {
  /** The method, as `/package.Service/Method`. */
  readonly path: string;
  /**
   * Aborts if this call ends before its handler has answered: the client cancels it, its deadline
   * passes, or its connection ends. The reason is a `StatusError`. It is made when first read, so a
   * call that does not read it pays nothing.
   */
  readonly signal: AbortSignal;
  /**
   * The room that this client has for a failure's percent-encoded message and base64 details.
   * Details that exceed it are left out, and the message is clipped to the rest.
   */
  readonly maxStatusBytes: number;
}

const HEADERS = { ":status": 200, "content-type": "application/grpc" };
const OK = { "grpc-status": 0 };

/** The server's side of one HTTP/2 stream. Once it is over, answers are dropped. */
export class OpenCall implements ServerCall {
  readonly path: string;
  readonly #stream: ServerHttp2Stream;
  readonly #headers: IncomingHttpHeaders;
  #controller: AbortController | undefined;
  #answered = false;

  constructor(stream: ServerHttp2Stream, headers: IncomingHttpHeaders) {
    this.path = headers[":path"] ?? "";
    this.#stream = stream;
    this.#headers = headers;
    const timer = startDeadline(parseTimeout(headers["grpc-timeout"]), (failure) => {
      if (this.isOver) return;
      this.fail(failure);
      this.#abort(failure);
    });
    if (timer) stream.once("close", () => clearTimeout(timer));
  }

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      const closed = (): void => {
        if (!this.#answered)
          this.#abort(new StatusError(Code.cancelled, "The client abandoned the call."));
      };
      if (this.isOver) closed();
      else this.#stream.once("close", closed);
    }
    return this.#controller.signal;
  }

  get maxStatusBytes(): number {
    return maxStatusBytes(this.#stream.session, this.#headers);
  }

  get isOver(): boolean {
    return this.#answered || this.#stream.closed || this.#stream.destroyed;
  }

  reply(message: Uint8Array): void {
    if (!this.isOver) this.#end(OK, frame(message));
  }

  /** Asks for the next message only when the client has room for it. */
  async replyEach(messages: AsyncIterable<Uint8Array>): Promise<void> {
    for await (const message of messages) {
      if (this.isOver) return;
      this.#begin();
      if (!this.#stream.write(frame(message)))
        await once(this.#stream, "drain", { signal: this.signal });
    }
    if (!this.isOver) this.#end(OK);
  }

  fail(failure: StatusError): void {
    if (!this.isOver) this.#end(statusHeaders(failure, this.maxStatusBytes));
  }

  #abort(reason: StatusError): void {
    this.#controller ??= new AbortController();
    this.#controller.abort(reason);
  }

  #begin(): void {
    if (!this.#stream.headersSent) this.#stream.respond(HEADERS, { waitForTrailers: true });
  }

  #end(status: OutgoingHttpHeaders, last?: Buffer): void {
    const stream = this.#stream;
    if (last || stream.headersSent) {
      this.#begin();
      stream.once("wantTrailers", () => stream.sendTrailers(status)).end(last);
    } else stream.respond({ ...HEADERS, ...status }, { endStream: true });
    this.#answered = true;
  }
}
