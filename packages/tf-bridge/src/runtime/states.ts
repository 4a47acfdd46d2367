import { DiagnosticError, describeDiagnostic, isDiagnosticError } from "@corbel/diagnostics";
import type { CreateResult, DeleteRequest } from "@corbel/provider/host";
import type { Resource, ResourceState, StoredState } from "@corbel/tf-client";
import type { Properties } from "@corbel/values";
import type { BridgedResource } from "../plugin-data.ts";
import { adopt } from "./adoption.ts";
import { catalogue } from "./catalogue.ts";
import { idOf, MISSING_ID } from "./id.ts";
import type { Operation } from "./operation.ts";
import { RECORD_KEY, readRecord, type StateRecord, writeRecord } from "./stored-state.ts";

/** A Terraform state, with what the bridge notes beside it. */
export interface Prior
  extends ResourceState,
    Pick<StateRecord, "tainted" | "unsure" | "exact" | "normalised"> {
  /** It is stored as another type of resource, which an alias has turned into this one. */
  readonly moved?: boolean;
}

type Stored = Pick<DeleteRequest, "id" | "state" | "oldInputs">;

/** Turns one resource's Terraform state into the outputs that the engine stores, and back. */
export class States {
  readonly #operation: Operation;
  readonly #member: BridgedResource;
  readonly #resource: Resource;

  constructor(operation: Operation, member: BridgedResource, resource: Resource) {
    this.#operation = operation;
    this.#member = member;
    this.#resource = resource;
  }

  /**
   * The ID and outputs to store. The record of a `failed` operation borrows nothing from the
   * outputs, as the engine may have no room for them all.
   */
  record(
    state: Prior,
    inputs: Properties,
    { failed = false }: { readonly failed?: boolean } = {},
  ): CreateResult {
    const outputs = this.#operation.toOutputs(state.value, inputs);
    const record = writeRecord(
      {
        type: this.#member.terraformName,
        ...this.#resource.store(state),
        tainted: state.tainted || undefined,
        unsure: state.unsure || undefined,
        exact: state.exact || undefined,
        normalised: state.normalised?.length ? state.normalised : undefined,
      },
      failed ? {} : outputs,
    );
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

  /**
   * The exact Terraform state behind stored outputs, upgraded to this version of the provider.
   * `isLookup` says that they are what a program gave to `get`.
   */
  async restore({ id, state, oldInputs }: Stored, isLookup = false): Promise<Prior> {
    const operation = this.#operation;
    operation.protect(state);
    const record = readRecord(state, oldInputs);
    const stored = record ?? adopt(this.#member, { id, state, isLookup }, operation.bridge.assets);
    const { tainted, unsure, exact, normalised } = record ?? {};
    if (record?.type !== undefined && record.type !== this.#member.terraformName) {
      return { ...(await this.#move(stored, record.type)), tainted, unsure, moved: true };
    }
    return { ...(await this.#upgrade(stored)), tainted, unsure, exact, normalised };
  }

  #upgrade(stored: StoredState): Promise<ResourceState> {
    const rewritten = this.#member.overrides.preUpgrade?.(stored.json, stored.version);
    const { state: json = stored.json, version = stored.version } = rewritten ?? {};
    return this.#operation.ask(this.#resource.upgrade({ ...stored, json, version }));
  }

  async #move(stored: StoredState, from: string): Promise<ResourceState> {
    const { terraformName: to, providerAddress: provider, mapping, overrides } = this.#member;
    try {
      return await this.#resource.upgrade(stored, { movedFrom: { provider, name: from } });
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      // Legacy providers cannot move a state, but often have one resource under two names.
      const fits = Object.entries(JSON.parse(stored.json)).every(
        ([key, value]) => value === null || mapping.byKey.has(key),
      );
      if (fits || overrides.preUpgrade) return this.#upgrade(stored);
      const cause = error.diagnostics.map(describeDiagnostic).join(" ");
      throw new DiagnosticError(catalogue("cannot-move", [], { from, to, cause }));
    }
  }
}
