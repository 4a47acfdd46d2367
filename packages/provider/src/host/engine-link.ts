import type { Features } from "@corbel/marshal";
import type { LogSink } from "./calls.ts";
import type { EngineClient } from "./engine-client.ts";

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
  #client: EngineClient | undefined;

  connect(address: string): void {
    if (!address || address === this.address) return;
    this.close();
    this.address = address;
  }

  /** Never rejects: where the engine cannot be told, stderr is. */
  readonly log: LogSink = async (entry) => {
    const { level, message } = entry;
    // The client may fail to load, as when file descriptors run out. That must not fail a call.
    const sent = await this.#send(entry).catch(() => false);
    if (!sent && level !== "debug") console.error(`${level}: ${message}`);
  };

  close(): void {
    this.#client?.close();
    this.#client = undefined;
  }

  async #send(entry: Parameters<LogSink>[0]): Promise<boolean> {
    if (!this.address) return false;
    // The protocol's messages load only after the port is printed.
    const { EngineClient } = await import("./engine-client.ts");
    this.#client ??= new EngineClient(this.address);
    return this.#client.log(entry);
  }
}
