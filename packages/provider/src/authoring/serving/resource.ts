import { type Fields, type Registry, toPlain, validate } from "@corbel/input-types";
import {
  containsSecret,
  containsUnknown,
  equals,
  formatPropertyPath,
  getOwn,
  type Properties,
  parseIgnoreChanges,
  removeMarks,
} from "@corbel/values";
import type * as host from "../../host/contract.ts";
import { messageOf, type PartialState, PartialStateError } from "../../host/errors.ts";
import { purposeOfRead } from "../../host/read-purpose.ts";
import type { ConfiguredContext } from "../api/context.ts";
import type { Checkpoint, Updated } from "../api/resource.ts";
import type { ResourceModel } from "../model.ts";
import { withAutoName } from "./auto-name.ts";
import { ignoring } from "./changes.ts";
import { acceptedInputs, mayDifferFromProgram } from "./imported-inputs.ts";
import { warnOfMisplaced } from "./misplaced.ts";
import { NewStates } from "./new-states.ts";
import { type Plan, Planner } from "./plan.ts";
import { declaredIn, failuresOf, filterKeys, withoutInternal } from "./properties.ts";
import { asImported, openState, type Stored } from "./stored-state.ts";
import { explained } from "./thrown.ts";
import { currentInputs } from "./undeclared.ts";

/** One of the engine's calls for a custom resource, answered with the author's handlers. */
export class ResourceCall {
  readonly #states: NewStates;

  constructor(
    private readonly resource: ResourceModel,
    private readonly registry: Registry,
    private readonly shared: ConfiguredContext,
    private readonly context: host.Context,
  ) {
    this.#states = new NewStates(resource, registry);
  }

  async check(request: host.CheckRequest): Promise<host.CheckResult> {
    const { resource, registry } = this;
    const given = withoutInternal(resource.inputs, await withAutoName(resource, request));
    const { value: inputs, diagnostics } = validate(resource.inputs, given, { registry });
    this.context.conceal(inputs);
    const failures = [...failuresOf(diagnostics), ...secretsInId(resource, inputs)];
    if (failures.length > 0 || containsUnknown(inputs)) return { inputs, failures };
    return { inputs, failures: await this.#ownFailures(request, inputs) };
  }

  async diff(request: host.DiffRequest): Promise<host.DiffResult> {
    const { update, deleteBeforeReplace } = this.resource.handlers;
    const { old, changes, stale, leftOut = [] } = await this.#plan(request);
    if (leftOut.length > 0 && !changes.some(({ replace }) => replace)) {
      // The `import` option stores what was read, so this may be an input that the user has just removed.
      this.context.log.info(
        `The program leaves out imported values, in ${leftOut.join(", ")}. That is no change. To remove one from the object, give it in one pulumi up and take it out in the next.`,
      );
    }
    if (old.incomplete && !update) {
      // Nothing can finish it, and it may be in the way of its replacement.
      return {
        changes: [{ path: ["id"], kind: "update", replace: true }],
        deleteBeforeReplace: true,
      };
    }
    // A refresh makes the engine forget that the resource is half made.
    if (changes.length === 0 && !stale && !old.incomplete) return { changes: [] };
    return {
      changes:
        changes.length === 0
          ? [{ path: [], kind: "update" }]
          : changes.map((change) => ({ ...change, againstInputs: true })),
      // Also for an update: `replaceOnChanges: ["*"]` replaces a half-made resource with no change.
      deleteBeforeReplace:
        typeof deleteBeforeReplace === "function"
          ? deleteBeforeReplace({ changes, oldInputs: this.#plain(old.inputs) })
          : deleteBeforeReplace,
    };
  }

  async create(request: host.CreateRequest): Promise<host.CreateResult> {
    const { inputs } = request;
    if (request.preview) return { id: "", state: this.#states.preview(inputs, {}) };
    const partial = ({ id, outputs }: Checkpoint<Fields>): PartialState =>
      this.#states.partial(String(id), inputs, outputs);
    let made: Checkpoint<Fields> | undefined;
    try {
      made =
        (await this.resource.handlers.create({
          ...this.#about(request),
          inputs: this.#plain(inputs),
          checkpoint: (created) => {
            if (!created) {
              made = undefined;
              this.context.checkpoint?.(undefined);
              return;
            }
            made = { id: created.id, outputs: { ...made?.outputs, ...created.outputs } };
            this.context.conceal(this.#states.restated(created.outputs, inputs));
            if (created.id) this.context.checkpoint?.(partial(made));
          },
        })) ?? made;
      if (typeof made?.id !== "string" || made.id === "") {
        throw new Error(
          `The provider gave no id for ${this.resource.token}. It must be a string, and not empty.`,
        );
      }
      const state = this.#states.complete(inputs, made.outputs);
      warnOfMisplaced("create", made, state, this.resource.state, this.context.log);
      return { id: made.id, state };
    } catch (error) {
      if (!made?.id) throw error;
      throw new PartialStateError(messageOf(await explained(error)), partial(made));
    }
  }

  async read(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const { resource, registry } = this;
    const { id } = request;
    const { old, ...known } = await this.#knownBefore(request);
    const isRefresh = old && !known.given;
    if (!isRefresh && !resource.handlers.read) {
      throw new Error(
        `${resource.token} cannot be imported or looked up: its provider has no read for it.`,
      );
    }
    const found = resource.handlers.read
      ? await resource.handlers.read({ ...this.#about(request), id, ...known })
      : {};
    if (!found) return undefined;
    const { inputs, state } = this.#states.found(old, found);
    this.context.conceal([inputs, state]);
    warnOfMisplaced("read", found, state, resource.state, this.context.log);
    if (old)
      return { id: found.id ?? id, inputs: old.imported ? asImported(inputs) : inputs, state };
    const check = (candidate: Properties) => this.#ownFailures(request, candidate);
    const accepted = await acceptedInputs(resource.inputs, inputs, registry, check);
    const marked = mayDifferFromProgram(resource.inputs, accepted)
      ? asImported(accepted)
      : accepted;
    return { id: found.id ?? id, inputs: marked, state };
  }

  async update(request: host.UpdateRequest): Promise<host.UpdateResult> {
    const { resource } = this;
    const plan = await this.#plan(request);
    const { old, inputs, changes } = plan;
    refuseReplacement(resource, plan);
    if (!resource.handlers.update || (changes.length === 0 && plan.stale && !old.incomplete)) {
      return { state: this.#states.unchanged(old, inputs) };
    }
    const kept = this.#states.keptBy(old, inputs);
    const filled = this.#states.withComputed(old, inputs);
    if (request.preview) {
      const isStable = (key: string): boolean => resource.handlers.stable?.includes(key) === true;
      const stable = filterKeys(kept, (key) => Object.hasOwn(inputs, key) || isStable(key));
      const known = { ...this.#states.withFixed(old, inputs), ...filterKeys(filled, isStable) };
      return { state: this.#states.preview(known, stable) };
    }
    let reached: Updated<Fields>["outputs"];
    const partial = (): PartialState =>
      this.#states.partial(request.id, old.inputs, { ...old.state, ...reached });
    const reach = ({ outputs }: Updated<Fields>): void => {
      reached = { ...reached, ...outputs };
      this.context.conceal(this.#states.restated(outputs, inputs));
    };
    const checkpoint = (updated: Updated<Fields>): void => {
      reach(updated);
      this.context.checkpoint?.(partial());
    };
    try {
      const changing = { ...this.#changing(request, plan), incomplete: old.incomplete };
      const updated = (await resource.handlers.update({ ...changing, checkpoint })) ?? {};
      reach(updated);
      const state = this.#states.complete(filled, { ...kept, ...reached });
      warnOfMisplaced("update", updated, state, resource.state, this.context.log);
      return { state };
    } catch (error) {
      throw reached ? new PartialStateError(messageOf(await explained(error)), partial()) : error;
    }
  }

  async delete(request: host.DeleteRequest): Promise<void> {
    const old = await this.#open(request);
    await this.resource.handlers.delete?.(this.#existing(request, old));
  }

  /** What `read` is told, and what its result is laid over. */
  async #knownBefore({ state, inputs }: host.ReadRequest) {
    const { resource, registry } = this;
    const purpose = purposeOfRead({ state, inputs });
    if (purpose === "import") return { old: undefined, state: undefined };
    // A program gives only today's fields, so any other is from an earlier provider's state.
    const isDeclared = (key: string): boolean => Object.hasOwn(resource.state, key);
    if (purpose === "refresh" || !Object.keys(state).every(isDeclared)) {
      const old = await this.#open({ state, oldInputs: inputs });
      return {
        old,
        state: this.#plain(old.state, resource.state),
        oldInputs: this.#plain(old.inputs),
      };
    }
    const { value, diagnostics } = validate(resource.state, state, { registry, env: {} });
    this.context.conceal(value);
    const given = this.#plain(
      state,
      Object.fromEntries(
        Object.entries(resource.state).filter(([key]) => Object.hasOwn(state, key)),
      ),
    );
    const old = {
      inputs: declaredIn(resource.inputs, state),
      state,
      incomplete: false,
      imported: false,
    };
    return {
      old,
      given,
      state: diagnostics.length === 0 ? this.#plain(state, resource.state) : undefined,
    };
  }

  async #ownFailures(request: host.ResourceRequest, inputs: Properties): Promise<host.Failure[]> {
    const found = await this.resource.handlers.check?.({
      ...this.#about(request),
      inputs: this.#plain(inputs),
    });
    // A name that is no property path still says which input is meant.
    return (found ?? []).map(({ property, reason }) => ({
      path: parseIgnoreChanges([property])[0] ?? (property ? [property] : []),
      reason,
    }));
  }

  async #open(stored: { state: Properties; oldInputs?: Properties }): Promise<Stored> {
    const old = await openState(this.resource, stored, this.registry);
    this.context.conceal(this.#states.restated(old.state, old.inputs));
    return old;
  }

  async #plan(request: host.DiffRequest): Promise<Plan> {
    const { inputs: fields, handlers } = this.resource;
    const old = await this.#open(request);
    // After a refresh these are the stored inputs, unchecked, and may predate a default or a type.
    const given = currentInputs(fields, request.inputs, this.registry);
    const inputs = ignoring(request.ignoreChanges, old.inputs, given);
    const declared = this.#states.restated(removeMarks(old.state).value, inputs);
    const stale =
      old.outdated ||
      !equals(this.#states.restated(old.state, inputs), old.state) ||
      this.context.hasExposedCopy?.(declared) === true;
    const planner = new Planner(this.resource, this.registry);
    const plan = planner.plan(old, inputs, stale);
    const diff = handlers.diff?.bind(handlers);
    return diff
      ? planner.corrected(plan, async (known) => diff(this.#changing(request, known)))
      : plan;
  }

  #plain(properties: Properties, fields = this.resource.inputs) {
    return toPlain(fields, properties, { registry: this.registry, env: {} });
  }

  #about({ name, urn }: host.ResourceRequest) {
    return { ...this.shared, name, urn };
  }

  #existing(request: host.DeleteRequest, old: Stored) {
    const state = this.#plain(old.state, this.resource.state);
    return { ...this.#about(request), id: request.id, state, oldInputs: this.#plain(old.inputs) };
  }

  #changing(request: host.DiffRequest, { old, inputs, changes }: Plan) {
    return { ...this.#existing(request, old), inputs: this.#plain(inputs), changes };
  }
}

function secretsInId({ handlers }: ResourceModel, inputs: Properties): host.Failure[] {
  const reason =
    "This cannot be a secret: it is part of the resource's id, which Pulumi stores unencrypted.";
  return (handlers.idInputs ?? [])
    .filter((name) => containsSecret(getOwn(inputs, name) ?? null))
    .map((name) => ({ path: [name], reason }));
}

/** An Update may come with no Diff before it: as the retry of a create, or from `pulumi do`. */
function refuseReplacement({ token, handlers }: ResourceModel, { old, changes }: Plan): void {
  if (old.incomplete && !handlers.update) {
    throw new Error(
      `${token} is half made, and has no update to finish it. The next pulumi up replaces it.`,
    );
  }
  const paths = changes
    .filter(({ replace }) => replace)
    .map(({ path }) => formatPropertyPath(path));
  if (paths.length > 0) {
    throw new Error(
      `${token} cannot be updated in place: a change to ${paths.join(", ")} replaces it.`,
    );
  }
}
