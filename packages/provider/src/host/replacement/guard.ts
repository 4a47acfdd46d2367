import { once } from "node:events";
import { equals, getAt } from "@corbel/values";
import type * as host from "../contract.ts";
import { GuardedDelete } from "./delete-replaced.ts";
import { judgeId, type Leaf, seemsGenerated } from "./ids.ts";
import { RunMemory, type Survivor } from "./memory.ts";

/** Keeps a replacement from deleting the object that it has just made. */
export class ReplacementGuard {
  readonly memory = new RunMemory();
  /** The delete in progress that may harm each survivor. */
  readonly #turns = new Map<string, Promise<unknown>>();

  /** Some resources come from another instance of the provider, as in an upgrade. */
  takesOver = false;

  constructor(private readonly provider: host.Provider) {}

  /**
   * A resource that is taken over is created here and deleted by the other instance, which sees no
   * replacement. Deleting first is then the only guard, so it is asked for unless the id shows that
   * the new object is a separate one: it holds an input that changes, or the service made it up.
   */
  ordered(result: host.DiffResult, request: host.DiffRequest, log: host.Logger): host.DiffResult {
    if (!this.takesOver || result.deleteBeforeReplace || result.changes.length === 0) return result;
    const { id, inputs, oldInputs = {}, urn, name } = request;
    const stays = ({ path, value }: Leaf): boolean =>
      equals(value, getAt(inputs, path), { ignoreMarks: true }) &&
      // A replacement gets a new auto-name.
      !(this.memory.isFilledIn(urn, path) && seemsGenerated(String(value), name));
    const verdict = judgeId(id, oldInputs, stays);
    if (verdict === "same") return { ...result, deleteBeforeReplace: true };
    if (verdict === "unclear" && result.changes.some(({ replace }) => replace)) {
      log.warn(
        "This resource is replaced while its provider changes. If the old and the new are one real object, deleting the old deletes both: give the resource the option deleteBeforeReplace.",
      );
    }
    return result;
  }

  /** `inDeployment` says that the caller is the engine, in the middle of a run. */
  async delete(
    request: host.DeleteRequest,
    context: host.Context,
    inDeployment: boolean,
  ): Promise<void> {
    const survivors = this.memory.survivorsOf(request, inDeployment);
    const guarding = async ([survivor, ...rest]: readonly Survivor[]): Promise<void> => {
      if (!survivor) return this.provider.delete?.(request, context);
      const remove = (): Promise<void> => guarding(rest);
      await new GuardedDelete(this.provider, request, survivor, context, remove).run(inDeployment);
    };
    // The twin comes first: what has the very id is the more likely to be the same object.
    const { twin, replacement } = survivors;
    const all = [twin, replacement].filter((survivor) => survivor !== undefined);
    await this.#inTurn(all, context.signal, () => guarding(all));
    this.memory.deleted(request, replacement);
  }

  /** Failed runs can leave several old records of one resource, which are deleted in parallel. */
  #inTurn(survivors: Survivor[], signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    if (survivors.length === 0) return work();
    const turn = Promise.all(survivors.map(({ urn }) => this.#turns.get(urn))).then(() => {
      signal.throwIfAborted();
      return work();
    });
    // A handler may hang for good after its call has failed, and must not hold up the retry.
    const over = Promise.race([turn.catch(() => {}), once(signal, "abort")]);
    for (const { urn } of survivors) this.#turns.set(urn, over);
    return turn;
  }
}
