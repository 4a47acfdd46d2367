// What a delete has changed in another object that is still there, and how to put it back.
import type { Context, Provider } from "../contract.ts";
import { withValidPaths } from "../diffs.ts";
import type { Survivor } from "./memory.ts";
import { differences, type Recorded } from "./recorded.ts";

/** A survivor as the state has it, and as it was read on either side of the delete. */
type Readings = Readonly<Record<"recorded" | "before" | "after", Recorded>>;

/** The ways in which a survivor no longer is what the program asks for. */
export interface Damage {
  readonly names: readonly string[];
  /** Updates it or, where no update can make the change, creates it again. */
  repair(): Promise<Recorded>;
}

/** Outputs may change by themselves, so only what the provider's diff would undo is damage. */
export async function findDamage(
  provider: Provider,
  { urn, type, name, ignoreChanges }: Survivor,
  { recorded: { id, inputs }, before, after }: Readings,
  context: Context,
): Promise<Damage | undefined> {
  const changed = differences(before, after);
  if (changed.length === 0) return undefined;
  const wanted = { urn, type, name, inputs, preview: false };
  const drifted = { id, state: after.state, oldInputs: after.inputs, ignoreChanges };
  const request = withValidPaths({ ...wanted, ...drifted });
  // The delete is done, and a diff that fails must not leave it pending.
  const diff = await (async () => provider.diff?.(request, context))().catch(() => undefined);
  const changes = diff?.changes ?? [];
  const names = changed.filter((key) => changes.some(({ path }) => path[0] === key));
  if (names.length === 0) return undefined;

  async function repair(): Promise<Recorded> {
    const result = changes.some(({ replace }) => replace)
      ? await provider.create?.(wanted, context)
      : await provider.update?.(request, context);
    if (!result) throw new Error("This provider cannot make that change.");
    context.conceal(result.state);
    const repaired = { id, ...result, inputs };
    if (repaired.id === id) return repaired;
    throw new Error(`That made another object, ${repaired.id}, which is not in the state.`);
  }
  return { names, repair };
}
