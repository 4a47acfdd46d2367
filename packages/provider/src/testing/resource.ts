import { createHash } from "node:crypto";
import type { Properties } from "@corbel/values";
import type { Change } from "../authoring/api/resource.ts";
import { withoutHeader } from "../authoring/serving/stored-state.ts";
import type { ResourceRequest } from "../host/contract.ts";
import { asHostError } from "../host/errors.ts";
import type { Session } from "../host/session.ts";
import { overWire, refuseFailures, type Shown, show, urnOf } from "./given.ts";

/** A resource as a stack's state holds it. */
export interface StoredResource {
  readonly id: string;
  readonly inputs: Properties;
  readonly outputs: Properties;
}

/** A resource's ID and outputs at one moment of a test. */
export interface Snapshot<State> extends Shown<State> {
  /** Empty in the preview of a new resource. */
  readonly id: string;
}

/** The result of a test's `preview` or `up`: the action, its changes, and the resource after it. */
export interface Step<State> extends Snapshot<State> {
  readonly action: "create" | "update" | "replace" | "none";
  readonly changes: readonly Change[];
}

/** One resource in an imaginary stack. Each method makes the calls that the engine would. */
export interface TestResource<Inputs, State> {
  /** `undefined` while it does not exist. Set it to begin from an older version's state. */
  stored: StoredResource | undefined;
  preview(inputs: Inputs): Promise<Step<State>>;
  up(inputs: Inputs): Promise<Step<State>>;
  /** `undefined` if it is gone. */
  refresh(): Promise<Snapshot<State> | undefined>;
  import(id: string): Promise<Snapshot<State>>;
  destroy(): Promise<void>;
}

export class DrivenResource<State> implements TestResource<object, State> {
  stored: StoredResource | undefined;
  /** The engine updates a resource that failed halfway, even if nothing has changed, until a refresh. */
  #failed = false;
  #creations = 0;
  readonly #request: ResourceRequest;
  /** `stored.inputs` leaves out the bookkeeping that an import adds, as Pulumi does when it shows them. */
  readonly #wholeInputs = new WeakMap<Properties, Properties>();

  constructor(
    private readonly session: Session,
    type: string,
    name: string,
  ) {
    this.#request = { type, name, urn: urnOf(type, name) };
  }

  preview(inputs: object): Promise<Step<State>> {
    return this.#deploy(overWire(inputs), true);
  }

  up(inputs: object): Promise<Step<State>> {
    return this.#deploy(overWire(inputs), false);
  }

  async refresh(): Promise<Snapshot<State> | undefined> {
    this.stored &&= await this.#read(this.stored);
    this.#failed = false;
    return this.stored && snapshotOf(this.stored);
  }

  async import(id: string): Promise<Snapshot<State>> {
    this.stored = await this.#read({ id, inputs: {}, outputs: {} });
    if (!this.stored) throw new Error(`There is no ${this.#request.type} with the id ${id}.`);
    return snapshotOf(this.stored);
  }

  async destroy(): Promise<void> {
    if (this.stored) await this.session.delete(this.#about(this.stored));
    this.stored = undefined;
  }

  /** Checks and creates a new resource, and gives it with its secrets marked. */
  async register(given: Properties, preview: boolean): Promise<StoredResource> {
    return this.#create(await this.#check(given, {}), preview);
  }

  async #deploy(given: Properties, preview: boolean): Promise<Step<State>> {
    const old = this.stored;
    if (!old) {
      return { ...snapshotOf(await this.register(given, preview)), action: "create", changes: [] };
    }
    const inputs = await this.#check(given, old.inputs);
    const request = { ...this.#about(old), inputs, ignoreChanges: [] };
    const diff = await this.session.diff(request);
    const changes = diff.changes
      .filter(({ path }) => path.length > 0)
      .map(({ path, kind, replace = false }) => ({ path, kind, replace }));

    if (changes.some(({ replace }) => replace)) {
      const fresh = await this.#check(given, {});
      if (diff.deleteBeforeReplace && !preview) await this.destroy();
      const made = await this.#create(fresh, preview);
      if (!diff.deleteBeforeReplace && !preview) await this.session.delete(this.#about(old));
      return { ...snapshotOf(made), action: "replace", changes };
    }
    if (diff.changes.length === 0 && !this.#failed) {
      if (!preview) this.stored = { ...old, inputs };
      return { ...snapshotOf(old), action: "none", changes };
    }
    const updated = await this.#recording(inputs, preview, async () => ({
      id: old.id,
      ...(await this.session.update({ ...request, preview })),
    }));
    return { ...snapshotOf(updated), action: "update", changes };
  }

  async #check(given: Properties, oldInputs: Properties): Promise<Properties> {
    const randomSeed = createHash("sha256")
      .update(`${this.#request.urn}${this.#creations}`)
      .digest();
    const checked = await this.session.check({
      ...this.#request,
      inputs: given,
      oldInputs,
      randomSeed,
    });
    refuseFailures(checked.failures);
    return overWire(checked.inputs);
  }

  #create(inputs: Properties, preview: boolean): Promise<StoredResource> {
    if (!preview) this.#creations++;
    return this.#recording(inputs, preview, () =>
      this.session.create({ ...this.#request, inputs, preview }),
    );
  }

  async #recording(
    inputs: Properties,
    preview: boolean,
    work: () => Promise<{ id: string; state: Properties }>,
  ): Promise<StoredResource> {
    try {
      const { id, state } = await work();
      const result = { id, inputs, outputs: overWire(state) };
      if (!preview) [this.stored, this.#failed] = [result, false];
      return result;
    } catch (error) {
      const known = asHostError(error);
      if (known?.kind === "partial-state") {
        const { id, state } = known.resource;
        // As under the engine, a failed update leaves the stored inputs as they were.
        const recorded = this.stored?.id === id ? this.stored.inputs : inputs;
        [this.stored, this.#failed] = [{ id, inputs: recorded, outputs: overWire(state) }, true];
      }
      throw error;
    }
  }

  async #read(stored: StoredResource): Promise<StoredResource | undefined> {
    const { id, state: outputs, oldInputs: inputs } = this.#about(stored);
    const found = await this.session.read({ ...this.#request, id, inputs, state: outputs });
    if (!found) return undefined;
    const whole = overWire(found.inputs ?? inputs);
    const shown = withoutHeader(whole);
    this.#wholeInputs.set(shown, whole);
    return { id: found.id, inputs: shown, outputs: overWire(found.state) };
  }

  #about({ id, inputs, outputs }: StoredResource) {
    return {
      ...this.#request,
      id,
      state: outputs,
      oldInputs: this.#wholeInputs.get(inputs) ?? inputs,
    };
  }
}

function snapshotOf<State>({ id, outputs }: StoredResource): Snapshot<State> {
  return { id, ...show<State>(withoutHeader(outputs)) };
}
