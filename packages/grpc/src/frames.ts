import { Code, StatusError } from "./status.ts";

/** A flag byte, which is 0 unless the message is compressed, and then the message's length. */
const PREFIX = 5;

/** The Pulumi engine's own limit. Most gRPC libraries stop at 4 MiB. */
const MAX_MESSAGE_BYTES = 400 * 2 ** 20;

/** A message as it is sent. */
export function frame(message: Uint8Array): Buffer {
  const framed = Buffer.allocUnsafe(PREFIX + message.length);
  framed[0] = 0;
  framed.writeUint32BE(message.length, 1);
  framed.set(message, PREFIX);
  return framed;
}

/** Finds the messages in a stream's chunks, which may end at any byte. */
export class FrameReader {
  readonly #maxMessageBytes: number;
  #chunks: Buffer[] = [];
  #held = 0;
  /** Chunks are joined only once this much is held, so a large message is copied once. */
  #needed = PREFIX;

  constructor(maxMessageBytes = MAX_MESSAGE_BYTES) {
    this.#maxMessageBytes = maxMessageBytes;
  }

  /** Whether a message has begun and not ended. */
  get isMidMessage(): boolean {
    return this.#held > 0;
  }

  /** Passes on each message that `chunk` completes. After a failure, the rest cannot be read. */
  read(chunk: Buffer, onMessage: (message: Buffer) => void): StatusError | undefined {
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    if (this.#held < this.#needed) return undefined;

    let rest = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks, this.#held);
    this.#needed = PREFIX;
    while (rest.length >= PREFIX) {
      const length = rest.readUint32BE(1);
      if (rest[0] !== 0)
        return new StatusError(Code.unimplemented, "Compressed messages are not supported.");
      if (length > this.#maxMessageBytes) {
        const text = `A message of ${length} bytes is over the limit of ${this.#maxMessageBytes}.`;
        return new StatusError(Code.resourceExhausted, text);
      }
      if (rest.length < PREFIX + length) {
        this.#needed += length;
        break;
      }
      onMessage(rest.subarray(PREFIX, PREFIX + length));
      rest = rest.subarray(PREFIX + length);
    }
    this.#chunks = rest.length > 0 ? [rest] : [];
    this.#held = rest.length;
    return undefined;
  }
}
