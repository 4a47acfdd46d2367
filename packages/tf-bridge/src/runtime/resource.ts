import { type CtyValue, valueAt, valuesEqual } from "@corbel/cty";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import type * as host from "@corbel/provider/host";
import { PartialStateError } from "@corbel/provider/host";
import { isApplyError, type Plan, type Resource, type ResourceState } from "@corbel/tf-client";
import { type Field, toPulumiPath } from "@corbel/tf-values";
import { isArray, type Properties } from "@corbel/values";
import type { BridgedResource } from "../plugin-data.ts";
import { adopt, DEFAULTS_KEY } from "./adoption.ts";
import { catalogue } from "./catalogue.ts";
import { changesOf } from "./changes.ts";
import { checkInputs } from "./check.ts";
import { idOf, MISSING_ID } from "./id.ts";
import { keepPrior } from "./keep-prior.ts";
import type { Operation } from "./operation.ts";
import { staleOutputs } from "./stale-outputs.ts";
import { RECORD_KEY, readRecord, writeRecord } from "./stored-state.ts";

interface Prior extends ResourceState {
  readonly tainted?: boolean | undefined;
}

/** Answers one of the engine's calls about one resource. */
export class ResourceOperation {
  readonly #operation: Operation;
  readonly #member: BridgedResource;
  readonly #resource: Resource;

  constructor(operation: Operation, member: BridgedResource, resource: Resource) {
    this.#operation = operation;
    this.#member = member;
    this.#resource = resource;
  }

  async check(request: host.CheckRequest): Promise<host.CheckResult> {
    const { urn, oldInputs, randomSeed, autonaming } = request;
    const { config } = this.#operation.bridge;
    const given = this.#operation.protect(request.inputs);
    const inputs = (await this.#member.overrides.preCheck?.(given, { config })) ?? given;
    const defaults = { urn, oldInputs, randomSeed, autonaming };
    const checked = await checkInputs(this.#operation, inputs, defaults, (value) =>
      this.#resource.validate(value),
    );
    const { byName } = this.#member.mapping;
    const autoNamed = checked.defaulted.flatMap(([name]) =>
      byName.get(name as string)?.override.default?.autoName ? [name as string] : [],
    );
    if (autoNamed.length === 0) return checked;
    return { ...checked, inputs: { ...checked.inputs, [DEFAULTS_KEY]: autoNamed.sort() } };
  }

  async diff(request: host.DiffRequest): Promise<host.DiffResult> {
    const { mapping } = this.#member;
    const prior = await this.#restore(request);
    // The object that failed may well hold the name that its replacement needs.
    if (prior.tainted) {
      return { changes: [{ path: [], kind: "update", replace: true }], deleteBeforeReplace: true };
    }
    const plan = await this.#planChange(request, prior);
    if (plan.action === "none") {
      const outputs = this.#operation.toOutputs(prior.value, request.inputs);
      return { changes: staleOutputs(request.state, outputs) };
    }
    return {
      changes: changesOf(mapping, plan, request),
      // Also for an update, which the program's `replaceOnChanges` may turn into a replacement.
      deleteBeforeReplace: this.#deletesFirst(plan, prior, request),
    };
  }

  async create(request: host.CreateRequest): Promise<host.CreateResult> {
    const operation = this.#operation;
    const inputs = operation.protect(request.inputs);
    const plan = await operation.ask(this.#resource.plan(operation.toConfig(inputs)));
    if (request.preview) return { id: "", state: operation.toOutputs(plan.planned.value, inputs) };
    return this.#apply(plan, request);
  }

  async update(request: host.UpdateRequest): Promise<host.UpdateResult> {
    const { mapping } = this.#member;
    const plan = await this.#planChange(request, await this.#restore(request));
    const { inputs, state } = request;
    if (request.preview)
      return { state: this.#operation.toOutputs(plan.planned.value, inputs, state) };
    if (plan.action !== "replace") return this.#apply(plan, request, state);
    const paths = plan.replacePaths.map((path) => toPulumiPath(mapping, path));
    throw new DiagnosticError(paths.map((path) => catalogue("late-replacement", path)));
  }

  async read(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const operation = this.#operation;
    const isImport = Object.keys(request.state).length === 0;
    const prior = isImport
      ? undefined
      : await this.#restore({ ...request, oldInputs: request.inputs });
    const reading = () => (prior ? this.#resource.read(prior) : this.#resource.import(request.id));
    const found = await operation.ask(operation.interruptibly(reading));
    if (!found) return undefined;
    const oldInputs = isImport ? undefined : request.inputs && operation.protect(request.inputs);
    const { id, state } = this.#record(
      { ...found, tainted: prior?.tainted },
      oldInputs ?? {},
      request.state,
    );
    return {
      id: id === MISSING_ID && !isImport ? request.id : id,
      state,
      inputs: isImport || oldInputs ? operation.toInputs(found.value, state, oldInputs) : undefined,
    };
  }

  async delete(request: host.DeleteRequest): Promise<void> {
    const prior = await this.#restore(request);
    await this.#operation.ask(
      this.#operation.interruptibly(() => this.#resource.destroy(prior, request)),
    );
  }

  async #planChange(request: host.DiffRequest, prior: Prior): Promise<Plan> {
    const operation = this.#operation;
    const inputs = operation.protect(request.inputs);
    let config: CtyValue;
    try {
      config = operation.toConfig(inputs);
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      // A refresh sends stored inputs unchecked, and they may follow earlier overrides.
      config = operation.toConfig(inputs, "state");
    }
    const value = operation.bridge.assets.relocate(operation.mapping, prior.value);
    const kept = keepPrior(operation.mapping, { config, prior: value }, request);
    return operation.ask(this.#resource.plan(kept, { ...prior, value }));
  }

  async #apply(
    plan: Plan,
    { inputs, timeoutSeconds }: host.CreateRequest,
    earlier?: Properties,
  ): Promise<host.CreateResult> {
    const operation = this.#operation;
    try {
      const state = await operation.interruptibly(() =>
        this.#resource.apply(plan, { timeoutSeconds }),
      );
      return this.#record(state, inputs, earlier);
    } catch (error) {
      const renamed = operation.renamed(error) as Error;
      if (!isApplyError(error) || !error.state) throw renamed;
      const tainted = plan.action === "create";
      throw new PartialStateError(
        renamed.message,
        this.#record({ ...error.state, tainted }, inputs, earlier),
      );
    }
  }

  #record(state: Prior, inputs: Properties, earlier: Properties | undefined): host.CreateResult {
    const outputs = this.#operation.toOutputs(state.value, inputs, earlier);
    const record = writeRecord({
      ...this.#resource.store(state),
      tainted: state.tainted || undefined,
    });
    const result = { id: MISSING_ID, state: { ...outputs, [RECORD_KEY]: record } };
    try {
      return { ...result, id: idOf(this.#member, state.value, outputs) };
    } catch (error) {
      // The object exists by now, and a fault in the author's function must not lose it.
      this.#operation.context.conceal(outputs);
      this.#operation.context.log.warn(`The id override failed: ${error}`);
      return result;
    }
  }

  /** The exact Terraform state behind stored outputs, upgraded to this version of the provider. */
  async #restore({
    id,
    state,
    oldInputs = {},
  }: Pick<host.DeleteRequest, "id" | "state" | "oldInputs">): Promise<Prior> {
    const operation = this.#operation;
    operation.protect(state);
    const isLookup = Object.keys(oldInputs).length === 0 && !("id" in state);
    const record = readRecord(state);
    let stored = record ?? adopt(this.#member, { id, state, isLookup }, operation.bridge.assets);
    const rewritten = this.#member.overrides.preUpgrade?.(stored.json, stored.version);
    if (rewritten) stored = { ...stored, json: rewritten.state, version: rewritten.version };
    return { ...(await operation.ask(this.#resource.upgrade(stored))), tainted: record?.tainted };
  }

  /** Two objects cannot share a name, so a name that the user fixed means deleting first. */
  #deletesFirst({ config }: Plan, prior: Prior, { inputs }: host.DiffRequest): boolean {
    const { mapping, overrides, idKey } = this.#member;
    const defaulted = inputs[DEFAULTS_KEY];
    const isFixedName = ({ key, name, override }: Field): boolean => {
      const isName = key === "name" || key === idKey || Boolean(override.default?.autoName);
      if (!isName || (isArray(defaulted) && defaulted.includes(name))) return false;
      const value = valueAt(config, [key]);
      return value.kind !== "null" && valuesEqual(value, valueAt(prior.value, [key]));
    };
    return overrides.deleteBeforeReplace ?? mapping.fields.some(isFixedName);
  }
}
