import type { Features } from "@corbel/marshal";
import { Client, credentials } from "@grpc/grpc-js";
import { Engine } from "../gen/host_pb.ts";
import type { LogSink } from "./calls.ts";
import { CHANNEL_OPTIONS, defineMethod, type Fields } from "./grpc.ts";

const SEVERITIES = { debug: 0, info: 1, status: 1, warn: 2, error: 3 };
const LOG = defineMethod(Engine.method.log);
const LOG_DEADLINE_MS = 10_000;

/** The engine that we serve now. An attached plugin meets one after another. */
export class EngineLink {
  address = "";
  /** What it takes in replies. Output values are offered call by call. */
  features: Features = {
    secrets: true,
    resourceReferences: true,
    outputValues: false,
    byteStrings: false,
  };
  #client: Client | undefined;

  connect(address: string): void {
    if (!address || address === this.address) return;
    this.close();
    this.address = address;
  }

  /** Never rejects: where the engine cannot be told, stderr is. */
  readonly log: LogSink = async ({ level, message, urn }) => {
    const entry = {
      severity: SEVERITIES[level],
      message: message.toWellFormed(),
      urn,
      ephemeral: level === "status",
    };
    if (!(await this.#send(entry)) && level !== "debug") console.error(`${level}: ${message}`);
  };

  close(): void {
    this.#client?.close();
    this.#client = undefined;
  }

  async #send(entry: Fields): Promise<boolean> {
    if (!this.address) return false;
    this.#client ??= new Client(this.address, credentials.createInsecure(), CHANNEL_OPTIONS);
    const client = this.#client;
    const options = { deadline: Date.now() + LOG_DEADLINE_MS };
    return new Promise((resolve) => {
      client.makeUnaryRequest(
        LOG.path,
        LOG.requestSerialize,
        LOG.responseDeserialize,
        entry,
        options,
        (error) => resolve(!error),
      );
    });
  }
}
