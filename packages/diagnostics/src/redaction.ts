export { CopyFinder } from "./secrets/copy-finder.ts";
export { SecretMemory } from "./secrets/memory.ts";
export type { Secret } from "./secrets/parts.ts";
export { redact, spellingsOf } from "./secrets/spellings.ts";
