import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  create,
  type DescMessage,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { DiagnosticError } from "@corbel/diagnostics";
import type { Call } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import { processError } from "./errors.ts";
import type { Address, ProviderProcess } from "./process.ts";
import { Secrets } from "./secrets.ts";
import { CallError, Transport } from "./transport.ts";

const EXIT_MILLISECONDS = 2000;

/** The connection to one provider process. */
export class Connection {
  readonly protocol: 5 | 6;
  readonly process: ProviderProcess;
  readonly secrets = new Secrets();
  readonly #transport: Transport;
  #closed: Promise<void> | undefined;

  constructor(process: ProviderProcess, { protocol, socket }: Address) {
    this.protocol = protocol;
    this.process = process;
    this.#transport = new Transport(socket);
    // What a provider prints while it serves goes to this stream, and blocks it if nobody reads.
    this.#transport.drain("/plugin.GRPCStdio/StreamStdio");
  }

  async call<Request extends DescMessage, Response extends DescMessage>(
    { names, request, response }: Call<Request, Response>,
    fields: MessageInitShape<Request>,
  ): Promise<MessageShape<Response>> {
    const name = names[this.protocol];
    const path = this.#pathOf(name);
    const bytes = toBinary(request, create(request, fields));
    try {
      const answer = await this.#transport.call(path, bytes);
      return fromBinary(response, answer, { readUnknownFields: false });
    } catch (error) {
      throw await this.#explain(error as Error, name);
    }
  }

  /** The same for a call with many answers. Leaving the loop cancels it, and so does `signal`. */
  async *stream<Request extends DescMessage, Response extends DescMessage>(
    { names, request, response }: Call<Request, Response>,
    fields: MessageInitShape<Request>,
    signal?: AbortSignal,
  ): AsyncIterable<MessageShape<Response>> {
    const name = names[this.protocol];
    const path = this.#pathOf(name);
    const bytes = toBinary(request, create(request, fields));
    try {
      for await (const answer of this.#transport.stream(path, bytes, signal)) {
        yield fromBinary(response, answer, { readUnknownFields: false });
      }
    } catch (error) {
      signal?.throwIfAborted();
      throw await this.#explain(error as Error, name);
    }
  }

  close(): Promise<void> {
    this.#closed ??= this.#shutDown();
    return this.#closed;
  }

  #pathOf(call: string): string {
    if (this.#closed) throw new Error("The provider has been closed.");
    return `/tfplugin${this.protocol}.Provider/${call}`;
  }

  async #shutDown(): Promise<void> {
    // The provider exits without answering.
    this.#transport.call("/plugin.GRPCController/Shutdown", new Uint8Array()).catch(() => {});
    if (!(await this.#endsSoon())) this.process.kill();
    await this.process.ended;
    this.#transport.close();
  }

  async #explain(error: Error, call: string): Promise<DiagnosticError> {
    // The connection drops a moment before the process is seen to end.
    const how = error instanceof CallError && error.dropped && (await this.#endsSoon());
    if (how) {
      const crash = catalogue("crashed", [], { binary: basename(this.process.binary), how });
      return processError(crash, this.secrets.redact(this.process.output()));
    }
    const cause = this.secrets.redact(error.message);
    return new DiagnosticError(catalogue("call-failed", [], { call, cause }));
  }

  #endsSoon(): Promise<string | undefined> {
    return Promise.race([this.process.ended, delay(EXIT_MILLISECONDS, undefined, { ref: false })]);
  }
}
