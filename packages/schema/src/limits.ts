const MIB = 1024 * 1024;

/** Each is far above real use. Input past one is refused before the work that it would cost. */
export const LIMITS = {
  fileBytes: 256 * MIB,
  nesting: 128,
  jsonValues: 10_000_000,
  /** YAML's syntax tree takes far more memory than JSON's values. */
  yamlTokens: 4_000_000,
  /** What all of a file's aliases may stand for: their text, and 32 more for each value. */
  aliasBytes: 32 * MIB,
  /** In characters, and also in the instructions that it compiles to. */
  moduleFormat: 200,
  tokenLength: 1024,
} as const;
