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
import { Client, credentials, type ServiceError, status } from "@grpc/grpc-js";
import type { Call } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import { processError } from "./errors.ts";
import type { Address, ProviderProcess } from "./process.ts";
import { Secrets } from "./secrets.ts";

const CHANNEL_OPTIONS = {
  "grpc.max_receive_message_length": -1,
  "grpc-node.flow_control_window": 16 * 1024 * 1024,
  // An apply must never be sent twice.
  "grpc.enable_retries": 0,
  "grpc.enable_http_proxy": 0,
  "grpc.enable_channelz": 0,
  "grpc.default_authority": "localhost",
};

const EXIT_MILLISECONDS = 2000;
const NOTHING = Buffer.alloc(0);
const unchanged = (bytes: Buffer): Buffer => bytes;

/** The gRPC channel to one provider process. */
export class Connection {
  readonly protocol: 5 | 6;
  readonly process: ProviderProcess;
  readonly secrets = new Secrets();
  readonly #client: Client;
  #closed: Promise<void> | undefined;

  constructor(process: ProviderProcess, { protocol, target }: Address) {
    this.protocol = protocol;
    this.process = process;
    this.#client = new Client(target, credentials.createInsecure(), CHANNEL_OPTIONS);
    // What a provider prints while it serves goes to this stream, and blocks it if nobody reads.
    this.#client
      .makeServerStreamRequest("/plugin.GRPCStdio/StreamStdio", unchanged, unchanged, NOTHING)
      .on("error", () => {})
      .resume();
  }

  async call<Request extends DescMessage, Response extends DescMessage>(
    { names, request, response }: Call<Request, Response>,
    fields: MessageInitShape<Request>,
  ): Promise<MessageShape<Response>> {
    if (this.#closed) throw new Error("The provider has been closed.");
    const name = names[this.protocol];
    const bytes = toBinary(request, create(request, fields));
    try {
      const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      const answer = await this.#send(`/tfplugin${this.protocol}.Provider/${name}`, body);
      return fromBinary(response, answer, { readUnknownFields: false });
    } catch (error) {
      throw await this.#explain(error as ServiceError, name);
    }
  }

  close(): Promise<void> {
    this.#closed ??= this.#shutDown();
    return this.#closed;
  }

  async #shutDown(): Promise<void> {
    // The provider exits without answering.
    this.#send("/plugin.GRPCController/Shutdown", NOTHING).catch(() => {});
    if (!(await this.#endsSoon())) this.process.kill();
    await this.process.ended;
    this.#client.close();
  }

  #send(path: string, body: Buffer): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.#client.makeUnaryRequest(path, unchanged, unchanged, body, (error, answer) =>
        error ? reject(error) : resolve(answer as Buffer),
      );
    });
  }

  async #explain(error: ServiceError, call: string): Promise<DiagnosticError> {
    // The connection drops a moment before the process is seen to end.
    const dropped = [status.UNAVAILABLE, status.CANCELLED, status.INTERNAL].includes(error.code);
    const how = dropped && (await this.#endsSoon());
    if (how) {
      const crash = catalogue("crashed", [], { binary: basename(this.process.binary), how });
      return processError(crash, this.secrets.redact(this.process.output()));
    }
    const cause = this.secrets.redact(error.details ?? error.message);
    return new DiagnosticError(catalogue("call-failed", [], { call, cause }));
  }

  #endsSoon(): Promise<string | undefined> {
    return Promise.race([this.process.ended, delay(EXIT_MILLISECONDS, undefined, { ref: false })]);
  }
}
