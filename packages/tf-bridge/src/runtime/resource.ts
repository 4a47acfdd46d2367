import { type CtyValue, valuesEqual } from "@corbel/cty";
import { DiagnosticError, isDiagnosticError, type Path } from "@corbel/diagnostics";
import type * as host from "@corbel/provider/host";
import { PartialStateError, purposeOfRead } from "@corbel/provider/host";
import { isApplyError, type Plan, type Resource, type ResourceState } from "@corbel/tf-client";
import { DEFAULTS_KEY, toPulumiPath } from "@corbel/tf-values";
import type { BridgedResource } from "../plugin-data.ts";
import { catalogue } from "./catalogue.ts";
import { changesOf } from "./changes.ts";
import { checkInputs } from "./check.ts";
import { importTarget, MISSING_ID } from "./id.ts";
import { findImportInputs } from "./import-inputs.ts";
import { noteNormalised } from "./normalised.ts";
import type { Operation } from "./operation.ts";
import { hasOutdatedInputs, lenientConfig, planChange } from "./planning.ts";
import { refreshedInputs } from "./refreshed-inputs.ts";
import { hasRepeatableId, keepsItsName } from "./same-object.ts";
import { staleOutputs } from "./stale-outputs.ts";
import { type Prior, States } from "./states.ts";
import { isTainted } from "./stored-state.ts";
import { withoutUnconfirmed } from "./unconfirmed.ts";

/** An update that only stores the outputs again. It has no path, so no `replaceOnChanges` matches. */
const REWRITE: host.Change = { path: [], kind: "update" };

/** Answers one of the engine's calls about one resource. */
export class ResourceOperation {
  readonly #operation: Operation;
  readonly #member: BridgedResource;
  readonly #resource: Resource;
  readonly #states: States;

  constructor(operation: Operation, member: BridgedResource, resource: Resource) {
    this.#operation = operation;
    this.#member = member;
    this.#resource = resource;
    this.#states = new States(operation, member, resource);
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
    const operation = this.#operation;
    const { mapping, overrides } = this.#member;
    const prior = await this.#priorOf(request);
    // The object that failed may well hold the name that its replacement needs.
    if (prior.tainted)
      return { changes: [{ ...REWRITE, replace: true }], deleteBeforeReplace: true };
    if (prior.gone) {
      operation.context.log.warn(
        "The object was not found after its update failed, so it is created again.",
      );
      // Creating first lets the host find that the old object is gone, and skip its delete.
      return { changes: [{ ...REWRITE, replace: true }], deleteBeforeReplace: false };
    }
    let plan: Plan;
    try {
      plan = await planChange(operation, this.#resource, request, prior);
    } catch (error) {
      if (!(await hasOutdatedInputs(operation, this.#resource, request))) throw error;
      return { changes: [], unknown: true };
    }
    // Also for an update, which the program's `replaceOnChanges` may turn into a replacement.
    const deletesFirst = (): boolean =>
      overrides.deleteBeforeReplace ?? keepsItsName(this.#member, plan, prior, request);
    if (plan.action !== "none") {
      return { changes: changesOf(mapping, plan, request), deleteBeforeReplace: deletesFirst() };
    }
    if (prior.unsure) return { changes: [REWRITE], deleteBeforeReplace: deletesFirst() };
    const outputs = operation.toOutputs(prior.value, request.inputs);
    const isStale =
      prior.moved ||
      staleOutputs(request.state, outputs).length > 0 ||
      operation.context.hasExposedCopy?.(outputs);
    return { changes: isStale ? [REWRITE] : [] };
  }

  async create(request: host.CreateRequest): Promise<host.CreateResult> {
    const operation = this.#operation;
    const inputs = operation.protect(request.inputs);
    const plan = await operation.ask(this.#resource.plan(operation.toConfig(inputs)));
    if (request.preview) return { id: "", state: operation.toOutputs(plan.planned.value, inputs) };
    return this.#apply(plan, request);
  }

  async update(request: host.UpdateRequest): Promise<host.UpdateResult> {
    const operation = this.#operation;
    const { inputs, state, preview } = request;
    if (!preview && isTainted(state)) return this.#retryCreate(request);
    const prior = await this.#priorOf(request);
    const plan = await planChange(operation, this.#resource, request, prior, { applying: true });
    if (preview) return { state: operation.toOutputs(plan.planned.value, inputs) };
    if (plan.action !== "replace") return this.#apply(plan, request, prior);
    const paths = plan.replacePaths.map((path) => toPulumiPath(operation.mapping, path));
    throw new DiagnosticError(paths.map((path) => catalogue("late-replacement", path)));
  }

  async read(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const purpose = purposeOfRead(request);
    if (purpose === "refresh") return this.#refresh(request);
    const found =
      purpose === "get"
        ? await this.#lookUp(request)
        : await this.#wait(() => this.#resource.import(importTarget(request.id)));
    if (!found) return undefined;
    const { id, state } = this.#states.record(found, this.#operation.protect(request.state));
    if (purpose === "get") return { id: id === MISSING_ID ? request.id : id, state };
    const inputs = await findImportInputs(this.#operation, this.#resource, found);
    return { id, state, inputs };
  }

  async delete(request: host.DeleteRequest): Promise<void> {
    const prior = await this.#states.restore(request);
    await this.#wait(() => this.#resource.destroy(prior, request));
  }

  /** Terraform reads before every plan. Pulumi does not, so we do when the state is in doubt. */
  async #priorOf(request: host.DiffRequest): Promise<Prior & { readonly gone?: boolean }> {
    const prior = await this.#states.restore(request);
    if (!prior.unsure) return prior;
    const found = await this.#wait(() => this.#resource.read(prior));
    if (!found) return { ...prior, gone: true };
    const applied = lenientConfig(this.#operation, request.oldInputs);
    const wanted = lenientConfig(this.#operation, request.inputs);
    if (!applied || !wanted) return { ...prior, ...found };
    const value = withoutUnconfirmed(this.#member.mapping, found.value, { applied, wanted });
    return { ...prior, ...found, value };
  }

  async #refresh(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const operation = this.#operation;
    const prior = await this.#states.restore({ ...request, oldInputs: request.inputs });
    const found = await this.#wait(() => this.#resource.read(prior));
    if (!found) return undefined;
    const old = request.inputs && operation.protect(request.inputs);
    // What this read cannot confirm stays in doubt, and its input stays as it was last applied.
    const applied = prior.unsure && lenientConfig(operation, old);
    const confirmed = ({ value }: ResourceState): CtyValue =>
      applied ? withoutUnconfirmed(operation.mapping, value, { applied, wanted: value }) : value;
    const sure = {
      prior: { ...prior, value: confirmed(prior) },
      found: { ...found, value: confirmed(found) },
    };
    const unsure = !!applied && !valuesEqual(sure.found.value, found.value);
    const { id, state } = this.#states.record({ ...prior, ...found, unsure }, old ?? {});
    const stored = old && { ...request, inputs: old };
    const inputs = stored && (await refreshedInputs(operation, this.#resource, stored, sure));
    return {
      id: id === MISSING_ID ? request.id : id,
      state,
      inputs,
    };
  }

  /**
   * A `get` with state is an import: a provider's read may answer any ID with the state that it was
   * given. That state serves only where the ID alone cannot be imported.
   */
  async #lookUp(request: host.ReadRequest): Promise<ResourceState | undefined> {
    try {
      return await this.#wait(() => this.#resource.import(importTarget(request.id)));
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      const given = await this.#states.restore(request, true);
      return this.#wait(() => this.#resource.read(given));
    }
  }

  /**
   * An `onError` hook repeats a failed create as an update. Terraform can only make a half-made
   * object again, and the engine keeps the first ID whatever we answer, so the ID must repeat too.
   */
  async #retryCreate(request: host.UpdateRequest): Promise<host.UpdateResult> {
    const { id, inputs, state } = request;
    const refusal = new DiagnosticError(catalogue("half-made", []));
    try {
      const prior = await this.#states.restore(request);
      const isSameId = this.#states.record(prior, inputs).id === id;
      const config = this.#operation.toConfig(inputs);
      if (!isSameId || !hasRepeatableId(this.#member, config, id)) throw refusal;
      // An earlier retry may have removed it, and then failed to make it again.
      const left = await this.#wait(() => this.#resource.read(prior));
      if (left) await this.#wait(() => this.#resource.destroy(left, request));
    } catch (error) {
      // Any other kind of error would make the engine forget the object.
      throw new PartialStateError((error as Error).message, { id, state, inputs });
    }
    const made = await this.create(request);
    if (made.id === id) return made;
    const current = await this.#states.restore({ ...request, state: made.state });
    const tainted = this.#states.record({ ...current, tainted: true }, inputs, { failed: true });
    throw new PartialStateError(refusal.message, tainted);
  }

  async #apply(
    plan: Plan,
    { inputs, timeoutSeconds }: host.CreateRequest,
    prior?: Prior,
  ): Promise<host.CreateResult> {
    const operation = this.#operation;
    const unplanned: Path[] = [];
    const record = (state: Prior, failed: boolean): host.CreateResult => {
      const values = { config: plan.config, state: state.value };
      const normalised = noteNormalised(prior?.normalised ?? [], unplanned, values);
      const exact = failed || plan.action === "none" ? prior?.exact : !plan.legacy;
      return this.#states.record({ ...state, exact, normalised }, inputs, { failed });
    };
    const onUnplanned = (path: Path): void => {
      unplanned.push(path);
      operation.onWarning(catalogue("unplanned-result", path));
    };
    try {
      const apply = () => this.#resource.apply(plan, { timeoutSeconds, onUnplanned });
      return record({ ...(await operation.interruptibly(apply)), unsure: false }, false);
    } catch (error) {
      const renamed = operation.renamed(error) as Error;
      if (!isApplyError(error) || !error.state) throw renamed;
      const tainted = plan.action === "create";
      const left = { ...error.state, tainted, unsure: !tainted };
      throw new PartialStateError(renamed.message, record(left, true));
    }
  }

  #wait<T>(call: () => Promise<T>): Promise<T> {
    return this.#operation.ask(this.#operation.interruptibly(call));
  }
}
