// A replacement creates first and deletes last, and the engine never asks whether the two records
// name one real object. Ids prove little: a file may keep its id under a new name, and change it
// for new content. So the host reads before it deletes, and again afterwards.
import { setTimeout as sleep } from "node:timers/promises";
import type { Context, DeleteRequest, Provider, ResourceRequest } from "../contract.ts";
import { messageOf } from "../errors.ts";
import { findDamage } from "./damage.ts";
import { isNamedByInput, judgeId } from "./ids.ts";
import type { Survivor } from "./memory.ts";
import { differences, type Recorded } from "./recorded.ts";

/** The waits between reads, for a service that is slow to show a change. */
const PATIENCE_MS = [100, 400, 1500];

const DELETE_FIRST = "To avoid this, give the resource the option deleteBeforeReplace.";

/** A read gives the object, `undefined` if it is gone, or its failure. */
type Reading = Recorded | undefined | Error;

function isFound(reading: Reading): reading is Recorded {
  return reading !== undefined && !(reading instanceof Error);
}

/** Deletes a record while another object stays, which may be the very same one. */
export class GuardedDelete {
  readonly #old: Recorded;
  /** The survivor has taken over the deleted record's id, so the two are more likely one than two. */
  readonly #isSuspect: boolean;

  constructor(
    private readonly provider: Provider,
    private readonly request: DeleteRequest,
    private readonly survivor: Survivor,
    private readonly context: Context,
    /** Carries out the delete, which may have to guard another survivor. */
    private readonly remove: () => Promise<void>,
  ) {
    this.#old = { id: request.id, inputs: request.oldInputs ?? {}, state: request.state };
    this.#isSuspect = survivor.id === request.id && (survivor.isReplacement || this.#isHeir());
  }

  /**
   * Any two resources may share a constant id, and two that have long existed may share a name in
   * different places. One that has just got the name, or that differs in nothing, has taken it over.
   */
  #isHeir(): boolean {
    const { recorded, isNew } = this.survivor;
    if (!recorded || !isNamedByInput(recorded.id, recorded.inputs)) return false;
    return isNew || differences(this.#old, recorded).length === 0;
  }

  async run(inDeployment: boolean): Promise<void> {
    const { provider, request, survivor } = this;
    const { recorded, isReplacement } = survivor;
    if (provider.lacks?.("delete", request.type)) return this.remove();
    if (!recorded) {
      return this.#deleteUnchecked("the run is too large to keep in memory (try --target)");
    }
    this.context.conceal([recorded.inputs, recorded.state]);
    const isSuccessor = isReplacement || this.#isSuspect;
    if (isSuccessor && differences(this.#old, recorded).length === 0) return;
    if (provider.read && !provider.lacks?.("read", survivor.type)) return this.#byReading(recorded);

    await this.remove();
    // Outside a deployment, an id that no input explains may be a test's constant.
    if (this.#isSuspect && (inDeployment || isNamedByInput(recorded.id, recorded.inputs))) {
      await this.#restoreBlindly(recorded);
    }
  }

  async #byReading(recorded: Recorded): Promise<void> {
    const { request, survivor } = this;
    const before = await this.#readUntil(survivor, recorded, (found) => found !== undefined);
    if (before === undefined) return this.#deleteUnchecked("it was not found (try pulumi refresh)");
    if (before instanceof Error) return this.#deleteUnchecked(`reading failed: ${before.message}`);

    // The new object shows, so the service is recent enough to be believed about the old one.
    const old = await this.#read(request, this.#old);
    if (old === undefined) return;
    if (isFound(old) && this.#hasBecome(old, before)) return;

    await this.remove();
    // A constant id, as a generated password has, goes with a read that only repeats the state.
    const hasMoved = isFound(old) && differences(old, this.#old).length > 0;
    if (this.#isSuspect && (hasMoved || isNamedByInput(recorded.id, recorded.inputs))) {
      // While the old object still shows, so would a new one that went with it.
      const left = await this.#readUntil(request, this.#old, (found) => found === undefined);
      if (isFound(left)) {
        // Unless the delete shows in the old one alone, as where a service keeps it as "deleted".
        const showsDelete = isFound(old) && differences(old, left).length > 0;
        const now = showsDelete ? await this.#read(survivor, recorded) : undefined;
        if (isFound(now) && differences(before, now).length === 0) return;
        return this.#restoreBlindly(recorded);
      }
    }
    // Under another id, a missing object is more likely a replica that lags.
    const isFinal = (found: Recorded | undefined): boolean =>
      this.#isSuspect || found !== undefined;
    const after = await this.#readUntil(survivor, recorded, isFinal);
    if (after === undefined) return this.#restore(recorded);
    if (isFound(after)) return this.#repair(recorded, before, after);
    // It could be read a moment ago, and some providers fail on an object that is gone.
    const hasOverwritten = survivor.isNew && survivor.id === request.id && hasMoved;
    if (!this.#isSuspect && !hasOverwritten) {
      return this.#warnUnchecked(`reading failed: ${after.message}`);
    }
    this.context.log.warn(
      `Since the old object was deleted, ${survivor.name} cannot be read, so it is created again. ${DELETE_FIRST}`,
    );
    await this.#restoreBlindly(recorded);
  }

  /**
   * Whether the old object reads as the survivor. An output that only a create gives may still
   * differ, so it is enough that the read has turned its inputs into the survivor's.
   */
  #hasBecome(old: Recorded, survivor: Recorded): boolean {
    const stored = { ...this.#old, id: old.id };
    const sameInputs = (other: Recorded): boolean =>
      differences({ ...old, state: {} }, { ...other, state: {} }).length === 0;
    return differences(old, survivor).length === 0 || (sameInputs(survivor) && !sameInputs(stored));
  }

  /** Two objects may overlap, as grants on a table do, so that one's delete takes part of the other. */
  async #repair(recorded: Recorded, before: Recorded, after: Recorded): Promise<void> {
    const { provider, survivor, context } = this;
    if (!survivor.isReplacement) return;
    const damage = await findDamage(provider, survivor, { recorded, before, after }, context);
    if (!damage) return;
    const what = `${damage.names.join(", ")} of ${survivor.name}`;
    // An object that the service names stands by itself, so something else may have changed it.
    if (judgeId(recorded.id, recorded.inputs, () => true) !== "same") {
      return context.log.warn(
        `While the old object was deleted, ${what} changed. Run pulumi up --refresh.`,
      );
    }
    try {
      const stale = differences(await damage.repair(), recorded);
      const remedy = stale.length > 0 ? `Run pulumi refresh, for ${stale.join(", ")}. ` : "";
      context.log.warn(
        `Deleting the old object changed ${what}, which was put back. ${remedy}${DELETE_FIRST}`,
      );
    } catch (error) {
      this.#fail(
        `Deleting the old object changed ${what}. Run pulumi up --refresh. ${DELETE_FIRST} Putting it back failed with: ${messageOf(error)}`,
      );
    }
  }

  async #deleteUnchecked(reason: string): Promise<void> {
    if (this.#isSuspect) {
      throw new Error(
        `The old object has the id of its replacement, so deleting it could delete both. It is left for the next run, because the replacement cannot be checked: ${reason}`,
      );
    }
    await this.remove();
    if (this.survivor.isReplacement) this.#warnUnchecked(reason);
  }

  #warnUnchecked(reason: string): void {
    const { isReplacement, name } = this.survivor;
    const other = isReplacement ? "its replacement" : `${name}, which has its id,`;
    this.context.log.warn(
      `The old object was deleted, but ${other} could not be checked: ${reason}`,
    );
  }

  /** A create that can meet an object of its own id can also be repeated. */
  async #restoreBlindly(recorded: Recorded): Promise<void> {
    const made = await this.#create(recorded);
    if (!(made instanceof Error)) return this.#compare(made, recorded);
    // Failing would leave the delete pending for good, if the reason is that the object exists.
    this.context.log.warn(
      `The replacement has the id of the object that was deleted, and no read shows whether it is still there. Check that it is: creating it again failed with: ${made.message}`,
    );
  }

  async #restore(recorded: Recorded): Promise<void> {
    const made = await this.#create(recorded);
    if (made instanceof Error) {
      throw new Error(
        `Deleting the old object also deleted ${this.survivor.name}, which is in the state but does not exist. Run pulumi up --refresh. ${DELETE_FIRST} Creating it again failed with: ${made.message}`,
      );
    }
    this.#compare(made, recorded);
    this.context.log.warn(
      `Deleting the old object also deleted ${this.survivor.name}, so it was created again. ${DELETE_FIRST}`,
    );
  }

  /** A Delete cannot change the survivor's record, so what was made again must match it. */
  #compare(made: Recorded, recorded: Recorded): void {
    const differing = differences(made, recorded);
    if (differing.length === 0) return;
    const remedy =
      made.id === recorded.id
        ? "Run pulumi refresh."
        : `Its id is ${made.id}: import it, or delete it and run pulumi up --refresh.`;
    this.#fail(
      `${this.survivor.name} was deleted with the old object and created again, and differs from the state in ${differing.join(", ")}. ${remedy} ${DELETE_FIRST}`,
    );
  }

  #fail(message: string): void {
    if (this.survivor.isNew) throw new Error(message);
    // A failed delete stays pending, and every later run would go through this again.
    this.context.log.error(message);
  }

  async #create({ inputs }: Recorded): Promise<Recorded | Error> {
    const { urn, type, name } = this.survivor;
    try {
      const request = { urn, type, name, inputs, preview: false };
      const made = await this.provider.create?.(request, this.context);
      if (!made) return new Error("This provider has no create.");
      this.context.conceal(made.state);
      return { ...made, inputs };
    } catch (error) {
      // A plain error: a partial state would be taken for the deleted record's.
      return new Error(messageOf(error));
    }
  }

  async #read({ urn, type, name }: ResourceRequest, recorded: Recorded): Promise<Reading> {
    try {
      const found = await this.provider.read?.({ urn, type, name, ...recorded }, this.context);
      if (!found) return undefined;
      this.context.conceal(found.state);
      const { id, state, inputs = recorded.inputs } = found;
      return { id: id || recorded.id, inputs, state };
    } catch (error) {
      return new Error(messageOf(error));
    }
  }

  async #readUntil(
    resource: ResourceRequest,
    recorded: Recorded,
    isFinal: (found: Recorded | undefined) => boolean,
  ): Promise<Reading> {
    let reading = await this.#read(resource, recorded);
    for (const wait of PATIENCE_MS) {
      if (this.context.signal.aborted || (!(reading instanceof Error) && isFinal(reading))) break;
      await sleep(wait);
      reading = await this.#read(resource, recorded);
    }
    return reading;
  }
}
