import { createHash } from "node:crypto";
import type { Descriptor, Fields, Registry } from "@corbel/input-types";
import { archive, asset, type Properties, resourceReference, type Value } from "@corbel/values";
import { urnOf } from "./given.ts";

/** Handlers really run, so no text is empty or can climb out of a folder. */
const TEXTS = ["a", "b", "name-1", "two words", "MixedCase", "é😀", "true", "0", 'say "hi"'];
const KEYS = ["a", "b", "fooBar", "with-dash", "a.b", "constructor"];

/** Below this, collections are empty and optional fields absent, so that recursive types end. */
const DEPTH = 4;

/** A source of valid inputs. The same seed gives the same ones. */
export function createSampler(registry: Registry, seed: number): (fields: Fields) => Properties {
  let draws = 0;
  function pick<T>(choices: readonly T[]): T {
    const drawn = createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE();
    return choices[drawn % choices.length] as T;
  }

  function object(fields: Fields, depth: number): Properties {
    const present = Object.entries(fields).filter(
      ([, { traits }]) =>
        (!traits.optional && traits.default === undefined) || (depth > 0 && pick([true, false])),
    );
    return Object.fromEntries(present.map(([name, field]) => [name, value(field, depth - 1)]));
  }

  function value({ shape }: Descriptor, depth: number): Value {
    const several = <T>(make: () => T): T[] =>
      Array.from({ length: depth > 0 ? pick([0, 1, 3]) : 0 }, make);
    switch (shape.kind) {
      case "string":
        return shape.json
          ? JSON.stringify({ [pick(KEYS)]: pick(TEXTS) }, null, pick([0, 2]))
          : pick(TEXTS);
      case "boolean":
        return pick([true, false]);
      case "integer":
        return pick([0, 1, 2, 7, 100, -1]);
      case "number":
        return pick([0, 1, 0.5, 100, -2.25]);
      case "literal":
        return shape.value;
      case "enum":
        return pick(shape.members).value;
      case "array":
        return several(() => value(shape.element, depth - 1));
      case "map":
        return Object.fromEntries(several(() => [pick(KEYS), value(shape.element, depth - 1)]));
      case "object":
        return object(shape.fields, depth);
      case "union":
        return value(pick(shape.members), depth);
      case "asset":
        return asset({ text: pick(TEXTS) });
      case "archive":
        return archive({ assets: { file: asset({ text: pick(TEXTS) }) } });
      case "resource":
        return resourceReference({ urn: urnOf(shape.token, "other"), id: pick(TEXTS) });
      case "ref": {
        const concrete = registry.lookup(shape.name);
        return concrete ? value(concrete, depth) : {};
      }
      default:
        return pick(TEXTS);
    }
  }

  return (fields) => object(fields, DEPTH);
}
