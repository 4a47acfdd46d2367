import { type Client, Code, type ConnectOptions, connect, isStatusError } from "@corbel/grpc";

/** A call that got no message. */
export class CallError extends Error {
  /** The connection ended, rather than the provider answering with a failure. */
  readonly dropped: boolean;

  constructor(message: string, dropped: boolean) {
    super(message);
    this.dropped = dropped;
  }
}

function fail(error: Error): never {
  throw new CallError(error.message, isStatusError(error) && error.code === Code.unavailable);
}

/** One connection, which is never remade: a provider's configuration dies with its process. */
export class Transport {
  readonly #client: Client;

  constructor(socket: ConnectOptions) {
    this.#client = connect(socket);
  }

  call(path: string, message: Uint8Array): Promise<Buffer> {
    return this.#client.call(path, message).catch(fail);
  }

  async *stream(path: string, message: Uint8Array, signal?: AbortSignal): AsyncIterable<Buffer> {
    try {
      yield* this.#client.stream(path, message, { signal });
    } catch (error) {
      fail(error as Error);
    }
  }

  /** Opens a stream of messages, and throws them away. */
  drain(path: string): void {
    const read = async (): Promise<void> => {
      for await (const _ of this.#client.stream(path, new Uint8Array()));
    };
    // It fails when the provider exits, which the calls report.
    read().catch(() => {});
  }

  close(): void {
    this.#client.close();
  }
}
