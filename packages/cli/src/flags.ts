/** A function's options as the parser gives them: the list of languages is under `--language`. */
export type Flags<Options> = Omit<Options, "languages" | "onProgress"> & {
  readonly language: readonly string[];
};

/** The value of `--platform`, as `platforms` takes it. */
export function parsePlatforms(list: string | undefined): string[] | "all" | undefined {
  return list === "all" ? list : list?.split(",").map((one) => one.trim());
}
