import type { Block, CtyValue } from "@corbel/cty";
import { type Secret, SecretMemory } from "@corbel/diagnostics/redaction";
import { nestedAt, objectsOf } from "./blocks.ts";

/** The secrets that a provider has seen, so that they can be cut from whatever it prints. */
export class Secrets {
  readonly #memory = new SecretMemory();

  add(secret: string): void {
    this.#memory.remember([secret]);
  }

  /** Adds whatever lies in sensitive and write-only attributes. */
  addSensitive(value: CtyValue, block: Block): void {
    const found: Secret[] = [];
    collectSensitive(value, block, found);
    this.#memory.remember(found);
  }

  /** Holds every attribute's value, however many secrets come after, until it is released. */
  holdWhole(object: CtyValue): () => void {
    const found: Secret[] = [];
    const members = object.kind === "object" ? object.entries.values() : [];
    for (const member of members) collectLeaves(member, undefined, found);
    const release = this.#memory.hold(found);
    return () => {
      this.#memory.remember(found);
      release();
    };
  }

  /** The provider holds its configuration for as long as it runs. */
  keepCurrent(): void {
    this.#memory.holdAll();
  }

  redact(text: string): string {
    return this.#memory.redact(text);
  }
}

function collectSensitive(value: CtyValue, block: Block, found: Secret[]): void {
  if (value.kind !== "object") return;
  for (const [name, member] of value.entries) {
    const attribute = block.attributes.get(name);
    const nested = nestedAt(block, name);
    if (attribute?.sensitive || attribute?.writeOnly) collectLeaves(member, undefined, found);
    else if (nested) {
      for (const object of objectsOf(member, nested)) collectSensitive(object, nested.block, found);
    }
  }
}

/** `name` is the nearest key above the value, within the attribute. */
function collectLeaves(value: CtyValue, name: string | undefined, found: Secret[]): void {
  if (value.kind === "string" || value.kind === "number") {
    const text = value.kind === "string" ? value.value : value.decimal;
    found.push(name === undefined ? text : { text, name });
  } else if (value.kind === "dynamic") collectLeaves(value.value, name, found);
  else if ("elements" in value) {
    for (const member of value.elements) collectLeaves(member, name, found);
  } else if ("entries" in value) {
    for (const [key, member] of value.entries) {
      found.push({ text: key });
      collectLeaves(member, key, found);
    }
  }
}
