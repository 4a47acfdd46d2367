import { Client, credentials } from "@grpc/grpc-js";
import { Engine } from "../gen/host_pb.ts";
import type { LogSink } from "./calls.ts";
import { encodeMessage, pathOf } from "./protobuf.ts";
import { MAX_MESSAGE_BYTES } from "./unary-server.ts";

const SEVERITIES = { debug: 0, info: 1, status: 1, warn: 2, error: 3 };
const LOG = Engine.method.log;
const LOG_DEADLINE_MS = 10_000;

export class EngineClient {
  readonly #client: Client;

  constructor(address: string) {
    this.#client = new Client(address, credentials.createInsecure(), {
      "grpc.max_send_message_length": MAX_MESSAGE_BYTES,
      "grpc.enable_channelz": 0,
      // Both ends are on this machine, whatever `https_proxy` says.
      "grpc.enable_http_proxy": 0,
    });
  }

  /** Gives whether the engine took it. */
  log({ level, message, urn }: Parameters<LogSink>[0]): Promise<boolean> {
    const entry = {
      severity: SEVERITIES[level],
      message: message.toWellFormed(),
      urn,
      ephemeral: level === "status",
    };
    return new Promise((resolve) => {
      this.#client.makeUnaryRequest(
        pathOf(LOG),
        (fields) => encodeMessage(LOG.input, fields),
        (empty) => empty,
        entry,
        { deadline: Date.now() + LOG_DEADLINE_MS },
        (error) => resolve(!error),
      );
    });
  }

  close(): void {
    this.#client.close();
  }
}
