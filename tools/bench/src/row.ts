/** One timed run of one side. A run checks its own answer, and throws if it is wrong. */
export interface Sample {
  readonly milliseconds: number;
  /** Peak memory, where it can be told apart from the benchmark's own. */
  readonly peakBytes?: number;
  /** The plugin's CPU time, where `milliseconds` times a command of which it is one part. */
  readonly cpuMilliseconds?: number;
}

/** A sample whose memory is known. */
export type MemorySample = Sample & { readonly peakBytes: number };

export type Side = () => Sample | Promise<Sample>;

interface Sides {
  readonly ours: Side;
  readonly peer: Side;
}

/**
 * One line of the table. A file in `rows/` exports an array of them as `rows`.
 * A scaling row runs ten times the work as `ours`, and the base work as `peer`.
 */
export interface Row {
  /** For `--only`, which matches a prefix: `gen-go-kubernetes`. */
  readonly id: string;
  readonly work: string;
  readonly peer: string;
  /**
   * The most that ours may take, as a multiple of the peer's: 1 / 3 means three times faster.
   * `megabytes` limits its memory, and `seconds` its time, whatever the peer's.
   */
  readonly goal: {
    readonly time?: number;
    readonly cpu?: number;
    readonly memory?: number;
    readonly megabytes?: number;
    readonly seconds?: number;
  };
  /** Timed pairs after one warm-up pair; 5 unless given. */
  readonly runs?: number;
  /** Untimed set-up, in an empty folder that is removed afterwards. */
  prepare(folder: string): Sides | Promise<Sides>;
}
