import { type Client, Code, connect, isStatusError } from "@corbel/grpc";
import { Engine } from "../gen/host_pb.ts";
import type { LogSink } from "./calls.ts";
import { encodeMessage, pathOf } from "./protobuf.ts";

const SEVERITIES = { debug: 0, info: 1, status: 1, warn: 2, error: 3 };
const LOG = Engine.method.log;
const LOG_DEADLINE_MS = 10_000;

/** Calls the engine at `HOST:PORT`. */
export class EngineClient {
  readonly #address: { host: string; port: number };
  #client: Client | undefined;

  constructor(address: string) {
    const { hostname, port } = new URL(`tcp://${address}`);
    // An IPv6 address is written in brackets.
    this.#address = { host: hostname.replace(/^\[|\]$/g, ""), port: Number(port) };
  }

  /** Gives whether the engine took it. */
  async log({ level, message, urn }: Parameters<LogSink>[0]): Promise<boolean> {
    const entry = encodeMessage(LOG.input, {
      severity: SEVERITIES[level],
      message: message.toWellFormed(),
      urn,
      ephemeral: level === "status",
    });
    this.#client ??= connect(this.#address);
    const client = this.#client;
    try {
      await client.call(pathOf(LOG), entry, { timeoutMilliseconds: LOG_DEADLINE_MS });
      return true;
    } catch (error) {
      // The next message connects again.
      const isLost = isStatusError(error) && error.code === Code.unavailable;
      if (isLost && client === this.#client) this.close();
      return false;
    }
  }

  close(): void {
    this.#client?.close();
    this.#client = undefined;
  }
}
