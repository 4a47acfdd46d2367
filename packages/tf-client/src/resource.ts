import {
  blockType,
  type CtyValue,
  cty,
  encodeJson,
  isWhollyKnown,
  type Schema,
  toPlain,
  valueAt,
  valuesEqual,
} from "@corbel/cty";
import { type Diagnostic, DiagnosticError, type Path } from "@corbel/diagnostics";
import type { ApplyOptions, Origin, Plan, PlanOptions, Resource } from "./api.ts";
import { isWriteOnly, unknownsAsNull, withEmptyBlocks } from "./blocks.ts";
import { CLIENT_FEATURES, calls, NULL } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import { type Channel, readPath, requireKnown } from "./channel.ts";
import { unfaithfulPlan, unplannedResult } from "./consistency.ts";
import { ApplyError } from "./errors.ts";
import type { ApplyResponse, Imported } from "./gen/calls_pb.ts";
import { checkVersion, Identities } from "./identity.ts";
import { proposeState } from "./propose.ts";
import type { Capabilities } from "./schemas.ts";
import type { Identity, ResourceState, StoredState } from "./state.ts";
import { type Timeout, withPrivateTimeout, withTimeout, withTimeoutsOf } from "./timeouts.ts";

const NO_STATE: ResourceState = { value: cty.null };

export class ResourceClient implements Resource {
  readonly name: string;
  readonly schema: Schema;
  readonly #channel: Channel;
  readonly #capabilities: Capabilities;
  readonly #identities: Identities;

  constructor(name: string, schema: Schema, channel: Channel, capabilities: Capabilities) {
    this.name = name;
    this.schema = schema;
    this.#channel = channel;
    this.#capabilities = capabilities;
    this.#identities = new Identities(channel, name);
  }

  validate(config: CtyValue): Promise<readonly Diagnostic[]> {
    const { connection } = this.#channel;
    return this.#channel.validate(config, (config) =>
      connection.call(calls.validateResource, {
        name: this.name,
        config,
        features: CLIENT_FEATURES,
      }),
    );
  }

  async plan(given: CtyValue, prior?: ResourceState, options: PlanOptions = {}): Promise<Plan> {
    const config = this.#channel.convert(given);
    const { planned, replace, legacy } = await this.#plan(
      config,
      prior ?? NO_STATE,
      prior && options,
    );
    const plan = { config, prior, planned, inPlace: planned.value, replacePaths: [], legacy };
    if (!prior) return { ...plan, action: "create" };
    // Providers list what would force a replacement, whether or not it changed.
    const replacePaths = replace.filter((path) =>
      isWriteOnly(this.schema.block, path)
        ? !options.isSameWriteOnly?.(path)
        : !valuesEqual(valueAt(prior.value, path), valueAt(planned.value, path)),
    );
    if (replacePaths.length === 0) {
      return { ...plan, action: valuesEqual(prior.value, planned.value) ? "none" : "update" };
    }
    const afresh = await this.#plan(config, NO_STATE);
    return { ...plan, action: "replace", planned: afresh.planned, replacePaths };
  }

  async apply(plan: Plan, options: ApplyOptions = {}): Promise<ResourceState> {
    const { action, config, prior, planned } = plan;
    if (action === "none") return prior as ResourceState;
    requireKnown(config);
    if (action === "replace") await this.destroy(prior as ResourceState, options);
    const before = action === "update" ? prior : undefined;
    const timeout = timeoutOf(before ? "update" : "create", options);
    const response = await this.#apply(config, before, planned, timeout);
    const errors = this.#channel.errorsAmong(this.#channel.read(response));
    const result = await this.#stateOf(response, planned);
    const value = timeout ? withTimeoutsOf(result.value, planned.value) : result.value;
    if (errors.length === 0) errors.push(...resultFaults(value));
    if (errors.length === 0 && !response.legacy) {
      for (const path of unplannedResult(planned.value, value)) {
        if (options.onUnplanned) options.onUnplanned(path);
        else
          errors.push(catalogue("inconsistent", path, "gave a result that contradicts its plan"));
      }
    }
    const state = value.kind === "object" ? { ...result, value: unknownsAsNull(value) } : before;
    if (errors.length > 0) throw new ApplyError(errors, state);
    return state as ResourceState;
  }

  async destroy(prior: ResourceState, options: ApplyOptions = {}): Promise<void> {
    const planned = this.#capabilities.planDestroy
      ? (await this.#plan(cty.null, prior)).planned
      : { ...prior, value: cty.null };
    const response = await this.#apply(cty.null, prior, planned, timeoutOf("delete", options));
    const errors = this.#channel.errorsAmong(this.#channel.read(response));
    const left = await this.#stateOf(response, prior);
    if (errors.length === 0 && left.value.kind === "null") return;
    if (errors.length === 0)
      errors.push(catalogue("inconsistent", [], "did not destroy the object"));
    const value = unknownsAsNull(withTimeoutsOf(left.value, prior.value));
    throw new ApplyError(errors, value.kind === "null" ? prior : { ...left, value });
  }

  async read(prior: ResourceState): Promise<ResourceState | undefined> {
    const response = await this.#channel.connection.call(calls.read, {
      name: this.name,
      state: this.#channel.encode(prior.value),
      private: prior.private,
      meta: NULL,
      features: CLIENT_FEATURES,
      identity: await this.#identities.encode(prior.identity),
    });
    const state = await this.#stateOf(this.#channel.accept(response), prior);
    return state.value.kind === "null"
      ? undefined
      : { ...state, value: this.#settled(state.value) };
  }

  async import(id: string | Pick<Identity, "json">): Promise<ResourceState | undefined> {
    const { name } = this;
    const wanted =
      typeof id === "string" ? { id } : { identity: await this.#identities.encode(id) };
    if ("identity" in wanted && !wanted.identity) {
      throw new DiagnosticError(catalogue("no-identity", [], name));
    }
    const request = { name, ...wanted, features: CLIENT_FEATURES };
    const response = this.#channel.accept(
      await this.#channel.connection.call(calls.import, request),
    );
    // Old providers add related objects, which have imports of their own.
    const ofType = response.imported.filter((object) => object.name === name);
    const hasId = ({ state }: Imported): boolean =>
      toPlain(valueAt(this.#channel.decode(state), ["id"]))?.toString() === id;
    const found = ofType.length > 1 ? ofType.filter(hasId) : ofType;
    if (ofType.length > 1 && found.length !== 1) {
      throw new DiagnosticError(catalogue("import-count", [], { name, count: ofType.length }));
    }
    const stub = found[0] && (await this.#stateOf(found[0], NO_STATE));
    return stub?.value.kind === "object" ? this.read(stub) : undefined;
  }

  store({ value, private: data, identity }: ResourceState): StoredState {
    return {
      version: this.schema.version,
      json: encodeJson(value, blockType(this.schema.block)),
      ...(data?.length ? { private: Buffer.from(data).toString("base64") } : {}),
      ...(identity && { identity }),
    };
  }

  async upgrade(stored: StoredState, options: { movedFrom?: Origin } = {}): Promise<ResourceState> {
    if (options.movedFrom) return this.#move(stored, options.movedFrom);
    checkVersion(this.name, stored.version, this.schema.version);
    const response = await this.#channel.connection.call(calls.upgrade, {
      name: this.name,
      version: BigInt(stored.version),
      stored: { json: Buffer.from(stored.json) },
    });
    const value = this.#channel.decode(this.#channel.accept(response).value);
    if (value.kind !== "object") throw inconsistent("upgraded the state to nothing");
    return {
      value: this.#settled(value),
      private: Buffer.from(stored.private ?? "", "base64"),
      identity: await this.#identities.upgrade(stored.identity),
    };
  }

  async #move(stored: StoredState, origin: Origin): Promise<ResourceState> {
    const response = await this.#channel.connection.call(calls.move, {
      sourceProvider: origin.provider,
      sourceName: origin.name,
      name: this.name,
      version: BigInt(stored.version),
      stored: { json: Buffer.from(stored.json) },
      private: Buffer.from(stored.private ?? "", "base64"),
      identity: stored.identity && { json: Buffer.from(stored.identity.json) },
      identityVersion: BigInt(stored.identity?.version ?? 0),
    });
    const state = await this.#stateOf(this.#channel.accept(response), NO_STATE);
    if (state.value.kind !== "object") throw inconsistent("moved the state to nothing");
    return { ...state, value: this.#settled(state.value) };
  }

  async #plan(
    config: CtyValue,
    prior: ResourceState,
    { restoreIgnored }: PlanOptions = {},
  ): Promise<{ planned: ResourceState; replace: Path[]; legacy: boolean }> {
    const channel = this.#channel;
    const { block } = this.schema;
    const response = await channel.connection.call(calls.plan, {
      name: this.name,
      prior: channel.encode(prior.value),
      proposed: channel.encode(proposeState(block, prior.value, config)),
      config: channel.encode(config),
      private: prior.private,
      meta: NULL,
      features: CLIENT_FEATURES,
      identity: await this.#identities.encode(prior.identity),
    });
    const planned = await this.#stateOf(channel.accept(response), prior);
    if (planned.value.kind !== config.kind) throw inconsistent("planned the wrong kind of change");
    if (!response.legacy) {
      const paths = unfaithfulPlan(block, { config, prior: prior.value, planned: planned.value });
      const what = "planned a value that contradicts the configuration";
      channel.settle(paths.map((path) => catalogue("inconsistent", path, what)));
    }
    const value = (response.legacy && restoreIgnored?.(planned.value)) || planned.value;
    const replace = response.replace.map(readPath);
    return { planned: { ...planned, value }, replace, legacy: response.legacy };
  }

  async #apply(
    config: CtyValue,
    prior: ResourceState | undefined,
    planned: ResourceState,
    timeout: Timeout | undefined,
  ): Promise<ApplyResponse> {
    const channel = this.#channel;
    const limited = (value: CtyValue): CtyValue =>
      timeout ? withTimeout(value, this.schema.block, timeout) : value;
    const before = prior?.value ?? cty.null;
    const request = {
      name: this.name,
      prior: channel.encode(timeout?.operation === "delete" ? limited(before) : before),
      planned: channel.encode(limited(planned.value)),
      config: channel.encode(limited(config)),
      private: timeout ? withPrivateTimeout(planned.private, timeout) : planned.private,
      meta: NULL,
      identity: await this.#identities.encode(planned.identity),
    };
    return channel.connection.call(calls.apply, request);
  }

  async #stateOf(
    response: Pick<Imported, "state" | "private" | "identity">,
    earlier: ResourceState,
  ): Promise<ResourceState> {
    return {
      value: this.#channel.decode(response.state),
      private: response.private,
      identity: (await this.#identities.decode(response.identity)) ?? earlier.identity,
    };
  }

  #settled(value: CtyValue): CtyValue {
    return withEmptyBlocks(unknownsAsNull(value), this.schema.block);
  }
}

function timeoutOf(operation: Timeout["operation"], options: ApplyOptions): Timeout | undefined {
  return options.timeoutSeconds ? { operation, seconds: options.timeoutSeconds } : undefined;
}

function resultFaults(result: CtyValue): Diagnostic[] {
  if (result.kind === "null")
    return [catalogue("inconsistent", [], "gave no state after the apply")];
  if (!isWhollyKnown(result))
    return [catalogue("inconsistent", [], "left a value unknown after the apply")];
  return [];
}

function inconsistent(what: string): DiagnosticError {
  return new DiagnosticError(catalogue("inconsistent", [], what));
}
