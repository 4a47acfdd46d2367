import { type Fields, type Registry, toPlain, validate } from "@corbel/input-types";
import { containsUnknown, equals, type Properties, parsePropertyPath } from "@corbel/values";
import type * as host from "../../host/contract.ts";
import type { ConfiguredContext } from "../api/context.ts";
import type { Change, Created, Updated } from "../api/resource.ts";
import type { ResourceModel } from "../model.ts";
import { withAutoName } from "./auto-name.ts";
import { findChanges, ignoring } from "./changes.ts";
import { NewStates } from "./new-states.ts";
import { declaredIn, failuresOf, filterKeys, withoutInternal } from "./properties.ts";
import { hasHeader, openState, type Stored } from "./stored-state.ts";

interface Plan {
  readonly old: Stored;
  readonly inputs: Properties;
  readonly changes: readonly Change[];
  /** The state must be written again, for a migration or a new secret, even if nothing changed. */
  readonly stale: boolean;
}

/** One of the engine's calls for a custom resource, answered with the author's handlers. */
export class ResourceCall {
  readonly #states: NewStates;

  constructor(
    private readonly resource: ResourceModel,
    private readonly registry: Registry,
    private readonly shared: ConfiguredContext,
    private readonly conceal: host.Context["conceal"],
  ) {
    this.#states = new NewStates(resource, registry);
  }

  async check(request: host.CheckRequest): Promise<host.CheckResult> {
    const { resource, registry } = this;
    const given = withoutInternal(resource.inputs, await withAutoName(resource, request));
    const { value: inputs, diagnostics } = validate(resource.inputs, given, { registry });
    this.conceal(inputs);
    if (diagnostics.length > 0 || containsUnknown(inputs)) {
      return { inputs, failures: failuresOf(diagnostics) };
    }
    const found = await resource.handlers.check?.({
      ...this.#about(request),
      inputs: this.#plain(inputs),
    });
    const failures = found?.map(({ property, reason }) => ({
      path: parsePropertyPath(property),
      reason,
    }));
    return { inputs, failures };
  }

  async diff(request: host.DiffRequest): Promise<host.DiffResult> {
    const { update, deleteBeforeReplace } = this.resource.handlers;
    const { old, changes, stale } = await this.#plan(request);
    if (old.incomplete && !update) {
      // Nothing can finish it, and it may be in the way of its replacement.
      return {
        changes: [{ path: ["id"], kind: "update", replace: true }],
        deleteBeforeReplace: true,
      };
    }
    if (changes.length === 0) {
      // A refresh makes the engine forget that the resource is half made.
      return { changes: stale || old.incomplete ? [{ path: [], kind: "update" }] : [] };
    }
    return {
      changes: changes.map((change) => ({ ...change, againstInputs: true })),
      deleteBeforeReplace,
    };
  }

  async create(request: host.CreateRequest): Promise<host.CreateResult> {
    const { inputs } = request;
    if (request.preview) return { id: "", state: this.#states.preview(inputs, {}) };
    let made: Created<Fields> | undefined;
    try {
      made =
        (await this.resource.handlers.create({
          ...this.#about(request),
          inputs: this.#plain(inputs),
          checkpoint: (created) => {
            made = created;
            this.conceal(this.#states.restated(created.outputs, inputs));
          },
        })) ?? made;
      if (typeof made?.id !== "string" || made.id === "") {
        throw new Error(
          `The provider gave no id for ${this.resource.token}. It must be a string, and not empty.`,
        );
      }
      return { id: made.id, state: this.#states.complete(inputs, made.outputs) };
    } catch (error) {
      if (!made?.id) throw error;
      throw this.#states.partial(error, String(made.id), inputs, made.outputs);
    }
  }

  async read(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const { resource } = this;
    const { id } = request;
    const isRefresh = hasHeader(request.state) || Object.keys(request.inputs ?? {}).length > 0;
    const old = isRefresh
      ? await this.#open({ state: request.state, oldInputs: request.inputs })
      : undefined;
    if (!old && !resource.handlers.read) {
      throw new Error(
        `${resource.token} cannot be imported or looked up: its provider has no read for it.`,
      );
    }
    const found = resource.handlers.read
      ? await resource.handlers.read({
          ...this.#about(request),
          id,
          state: old && this.#plain(old.state, resource.state),
        })
      : {};
    return found && { id: found.id ?? id, ...this.#states.found(old, found) };
  }

  async update(request: host.UpdateRequest): Promise<host.UpdateResult> {
    const { resource } = this;
    const plan = await this.#plan(request);
    const { old, inputs, changes } = plan;
    if (!resource.handlers.update || (changes.length === 0 && plan.stale && !old.incomplete)) {
      return { state: this.#states.unchanged(old, inputs) };
    }
    const kept = this.#states.keptBy(old, inputs);
    if (request.preview) {
      const stable = filterKeys(
        kept,
        (key) => Object.hasOwn(inputs, key) || resource.handlers.stable?.includes(key) === true,
      );
      return { state: this.#states.preview(inputs, stable) };
    }
    let reached: Updated<Fields>["outputs"];
    const checkpoint = ({ outputs }: Updated<Fields>): void => {
      reached = { ...reached, ...outputs };
      this.conceal(this.#states.restated(outputs, inputs));
    };
    try {
      checkpoint(
        (await resource.handlers.update({ ...this.#changing(request, plan), checkpoint })) ?? {},
      );
      return { state: this.#states.complete(inputs, { ...kept, ...reached }) };
    } catch (error) {
      if (!reached) throw error;
      throw this.#states.partial(error, request.id, old.inputs, { ...old.state, ...reached });
    }
  }

  async delete(request: host.DeleteRequest): Promise<void> {
    const old = await this.#open(request);
    await this.resource.handlers.delete?.(this.#existing(request, old));
  }

  async #open(stored: { state: Properties; oldInputs?: Properties }): Promise<Stored> {
    const old = await openState(this.resource, stored, this.registry);
    this.conceal(this.#states.restated(old.state, old.inputs));
    return old;
  }

  async #plan(request: host.DiffRequest): Promise<Plan> {
    const { inputs: fields, handlers } = this.resource;
    const old = await this.#open(request);
    const inputs = ignoring(request.ignoreChanges, old.inputs, declaredIn(fields, request.inputs));
    const stale = old.outdated || !equals(this.#states.restated(old.state, inputs), old.state);
    const replacing = (changes: readonly Change[]): Change[] =>
      changes.map((change) => ({ ...change, replace: change.replace || !handlers.update }));
    const plan = {
      old,
      inputs,
      stale,
      changes: replacing(findChanges(fields, old.inputs, inputs, this.registry)),
    };
    if (!handlers.diff || containsUnknown(inputs)) return plan;
    return { ...plan, changes: replacing(await handlers.diff(this.#changing(request, plan))) };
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
