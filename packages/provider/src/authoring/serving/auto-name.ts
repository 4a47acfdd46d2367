import { chooseName, getOwn, type Properties, unmark, type Value } from "@corbel/values";
import type { CheckRequest } from "../../host/contract.ts";
import { autoNameOf, type ResourceModel } from "../model.ts";
import { migrate } from "./stored-state.ts";

const SUFFIX_LENGTH = 7;

/** The inputs with the resource's name, if it is auto-named and the user gave none. */
export async function withAutoName(
  resource: ResourceModel,
  { inputs, oldInputs, name, randomSeed, autonaming }: CheckRequest,
): Promise<Properties> {
  const autoName = autoNameOf(resource.handlers);
  if (!autoName || unmark(getOwn(inputs, autoName.input) ?? null).value !== null) return inputs;
  const { input, maxLength = Infinity } = autoName;

  const earlier = await earlierName(resource, oldInputs, input);
  if (earlier) return { ...inputs, [input]: earlier };
  const chosen = chooseName(autonaming, {
    adapt: (proposed) => (proposed.length <= maxLength ? proposed : undefined),
    generate: () => withSuffix(name, randomSeed, maxLength),
  });
  return chosen === undefined ? inputs : { ...inputs, [input]: chosen };
}

/** The engine's seed makes the preview and the update agree. */
function withSuffix(name: string, randomSeed: Uint8Array, maxLength: number): string {
  // Imported at the top, it would slow the start of every plugin.
  const { createHash, randomBytes } = process.getBuiltinModule("node:crypto");
  const seed = randomSeed.length > 0 ? randomSeed : randomBytes(32);
  const suffix = createHash("sha256").update(seed).digest("hex").slice(0, SUFFIX_LENGTH);
  const stem = name.slice(0, Math.max(0, maxLength - SUFFIX_LENGTH - 1)).replace(/\p{Cs}$/u, "");
  return stem ? `${stem}-${suffix}` : suffix.slice(0, maxLength);
}

/**
 * A migration may have renamed the input, and a new name would replace the resource. Check is given
 * no state, so no version: this runs the fewest of the last migrations that give a name.
 */
async function earlierName(
  { handlers: { migrations = [] } }: ResourceModel,
  oldInputs: Properties,
  input: string,
): Promise<Value | undefined> {
  let name = getOwn(oldInputs, input);
  if (Object.keys(oldInputs).length === 0) return name;
  for (let count = 1; !name && count <= migrations.length; count++) {
    // A migration may well throw on another version than its own.
    const migrated = await migrate(oldInputs, migrations.slice(-count)).catch(() => ({}));
    name = getOwn(migrated, input);
  }
  return name;
}
