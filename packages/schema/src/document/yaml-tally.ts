import { LIMITS } from "../limits.ts";
import type { SourceText } from "./text.ts";

const BYTES_PER_VALUE = 32;

/** How much an anchored node adds to a document each time an alias names it. */
export interface Extent {
  readonly bytes: number;
  readonly height: number;
}

/** Holds a YAML document to its limits, with each alias counted as a copy of its anchor. */
export class Tally {
  readonly #source: SourceText;
  #bytes = 0;
  #aliasBytes = 0;
  #deepest = 0;

  constructor(source: SourceText) {
    this.#source = source;
  }

  scalar(length: number): void {
    this.#bytes += BYTES_PER_VALUE + length;
  }

  /** `depth` counts the collection itself. */
  collection(depth: number, offset: number): void {
    this.#bytes += BYTES_PER_VALUE;
    this.#reach(depth, offset);
  }

  /** `depth` counts the collections around the alias. */
  alias({ bytes, height }: Extent, depth: number, offset: number): void {
    this.#reach(depth + height, offset);
    this.#bytes += bytes;
    this.#aliasBytes += bytes;
    if (this.#aliasBytes > LIMITS.aliasBytes) {
      const limit = `${LIMITS.aliasBytes / 2 ** 20} MiB, or about a million values`;
      throw this.#source.limitError(offset, "The aliases expand too far", limit);
    }
  }

  /** Starts to measure a node inside `depth` collections. Call the result where the node ends. */
  anchor(depth: number): () => Extent {
    const [bytes, deepest] = [this.#bytes, this.#deepest];
    this.#deepest = depth;
    return () => {
      const extent = { bytes: this.#bytes - bytes, height: this.#deepest - depth };
      this.#deepest = Math.max(this.#deepest, deepest);
      return extent;
    };
  }

  #reach(depth: number, offset: number): void {
    if (depth > LIMITS.nesting) throw this.#source.nestingError(offset);
    this.#deepest = Math.max(this.#deepest, depth);
  }
}
