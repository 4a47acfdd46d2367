import {
  type Fields,
  fillComputed,
  findChanges,
  keepComputed,
  mergeFound,
  type Registry,
  type Validated,
  type ValidateOptions,
  validate,
} from "@corbel/input-types";
import { equals, getOwn, type Properties, unknown } from "@corbel/values";
import type { PartialState } from "../../host/errors.ts";
import type { Found } from "../api/resource.ts";
import type { ResourceModel } from "../model.ts";
import { declaredIn, filterKeys, invalidResult, withSecretsOf } from "./properties.ts";
import { type Stored, withHeader } from "./stored-state.ts";

/** Makes a resource's next state from its inputs and what a handler returned. */
export class NewStates {
  readonly #options: ValidateOptions;

  constructor(
    private readonly resource: ResourceModel,
    registry: Registry,
  ) {
    this.#options = { registry, env: {}, source: "service" };
  }

  /** What `read` found, over what was stored. */
  found(
    old: Pick<Stored, "inputs" | "state" | "incomplete" | "unshown"> | undefined,
    reported: Found<Fields, Fields>,
  ): { inputs: Properties; state: Properties } {
    const { resource } = this;
    const found = { ...reported, inputs: withoutUnshown(reported.inputs, old?.unshown) };
    const options = this.#options;
    const live = mergeFound(resource.inputs, old?.inputs, found.inputs, options);
    const merged = old && resource.handlers.respells ? this.#unlessAsWritten(old, live) : live;
    const checked = validate(resource.inputs, merged, options);
    const inputs = checked.value;
    // The state also takes what the service filled in, which the inputs leave out.
    const read = Object.entries(found.inputs)
      .filter(([key]) => !getOwn(resource.inputs, key)?.traits.writeOnly)
      .map(([key, member]) => [key, member ?? getOwn(inputs, key) ?? null]);
    const returned = { ...declaredIn(resource.state, Object.fromEntries(read)), ...found.outputs };
    const outputs = mergeFound(resource.state, old?.state, returned, { ...options, fill: true });
    const { value, diagnostics } = this.#settle(old ? {} : inputs, outputs);
    const ofInputs = checked.diagnostics
      .filter(({ path }) => Object.hasOwn(found.inputs, `${path[0]}`))
      .map((diagnostic) => ({ ...diagnostic, path: ["inputs", ...diagnostic.path] }));
    // A stored value may predate a change of its type, and is not the handler's fault.
    const ofOutputs = diagnostics.filter(({ path }) => Object.hasOwn(returned, `${path[0]}`));
    // What cannot be read back, such as a password, is missing after an import.
    const invalid = [...ofInputs, ...ofOutputs].filter(({ code }) => code !== "input/missing");
    if (invalid.length > 0) throw new Error(invalidResult(resource.token, invalid));
    return {
      inputs,
      state: withHeader(resource, withSecretsOf(inputs, value), old),
    };
  }

  /** The same state, with whatever its types or its inputs now say is secret. */
  restated(state: object | undefined, inputs: Properties): Properties {
    return withSecretsOf(inputs, this.#settle({}, state).value);
  }

  /** The state after an update that touches nothing. */
  unchanged(old: Stored, inputs: Properties): Properties {
    const state = withSecretsOf(old.state, { ...old.state, ...repeatedBy(old, inputs) });
    return withHeader(this.resource, this.restated(state, inputs), { unshown: old.unshown });
  }

  /** The outputs that an update leaves alone, unless it returns others. */
  keptBy(old: Stored, inputs: Properties): Properties {
    const { outputs } = this.resource;
    const repeated = repeatedBy(old, inputs);
    return filterKeys(declaredIn(outputs, old.state), (key) => {
      if (Object.hasOwn(repeated, key)) return false;
      const input = getOwn(inputs, key);
      if (input === undefined && !outputs[key]?.traits.optional) return true;
      return equals(input, getOwn(old.inputs, key), { ignoreMarks: true });
    });
  }

  /** The inputs, with what the service filled in earlier: where they are `computed()`, or replace. */
  withComputed(old: Stored, inputs: Properties): Properties {
    return keepComputed(this.resource.inputs, old, inputs, { ...this.#options, replacing: "also" });
  }

  /** The inputs, with only those filled-in values that no update can change. */
  withFixed(old: Stored, inputs: Properties): Properties {
    return keepComputed(this.resource.inputs, old, inputs, { ...this.#options, replacing: "only" });
  }

  /** Outputs are unknown, apart from those that repeat an input or are known to stay. */
  preview(given: Properties, stable: Properties): Properties {
    const inputs = fillComputed(this.resource.inputs, given, () => unknown(), this.#options);
    const unknowns = (keys: readonly (string | number | undefined)[]): Properties =>
      Object.fromEntries(keys.map((key) => [key, unknown()]));
    const computed = Object.keys(this.resource.outputs).filter(
      (key) => !Object.hasOwn(inputs, key),
    );
    const outputs = { ...unknowns(computed), ...stable };
    const misfits = this.#settle(inputs, outputs).diagnostics.map(({ path }) => path[0]);
    return withHeader(
      this.resource,
      this.#settle(inputs, { ...outputs, ...unknowns(misfits) }).value,
    );
  }

  complete(inputs: Properties, outputs: object = {}): Properties {
    const { resource } = this;
    const isEcho = (key: string): boolean =>
      resource.handlers.respells === true &&
      Object.hasOwn(outputs, key) &&
      !Object.hasOwn(resource.outputs, key);
    const unshown = Object.keys(inputs).filter(
      (key) => isEcho(key) && (getOwn(outputs as Properties, key) ?? null) === null,
    );
    const shown = this.#spelledAs(inputs, withoutUnshown(outputs, unshown));
    const { value, diagnostics } = this.#settle(inputs, shown);
    // As in a read, the service may leave out a part of an input.
    const invalid = diagnostics.filter(
      ({ code, path }) => code !== "input/missing" || !isEcho(`${path[0]}`),
    );
    if (invalid.length > 0) throw new Error(invalidResult(resource.token, invalid));
    return withHeader(resource, value, { unshown });
  }

  /** The resource exists, so it is recorded with as much of its state as is valid. */
  partial(id: string, inputs: Properties, outputs?: object): PartialState {
    const valid = Object.entries(outputs ?? {}).flatMap(([key, value]) => {
      try {
        const { diagnostics } = this.#settle({}, { [key]: value });
        if (diagnostics.some(({ path }) => path[0] === key)) return [];
        return Object.entries(this.#spelledAs(inputs, { [key]: value }));
      } catch {
        // A value that contains itself, or that an author's `equals` throws on, must not cost the id.
        return [];
      }
    });
    const { value } = this.#settle(inputs, Object.fromEntries(valid));
    return { id, state: withHeader(this.resource, value, { incomplete: true }), inputs };
  }

  /** The live inputs, with the stored ones wherever the service still shows what the state has. */
  #unlessAsWritten(old: Pick<Stored, "inputs" | "state">, live: Properties): Properties {
    const { inputs: fields } = this.resource;
    const options = { ...this.#options, complete: true };
    const written = mergeFound(fields, old.inputs, declaredIn(fields, old.state), options);
    const drifted = new Set(findChanges(fields, written, live, options).map(({ path }) => path[0]));
    return {
      ...filterKeys(old.inputs, (key) => !drifted.has(key)),
      ...filterKeys(live, (key) => drifted.has(key)),
    };
  }

  /** Where a handler gives an input back, the user's spelling stays, and so does what it left out. */
  #spelledAs(inputs: Properties, outputs: object = {}): Properties {
    const { resource } = this;
    const isInput = (key: string): boolean =>
      Object.hasOwn(inputs, key) && !Object.hasOwn(resource.outputs, key);
    const echoed = filterKeys(outputs as Properties, isInput);
    const given = filterKeys(inputs, (key) => Object.hasOwn(echoed, key));
    const options = { ...this.#options, fill: true };
    return { ...outputs, ...mergeFound(resource.state, given, echoed, options) };
  }

  #settle(inputs: Properties, outputs: object = {}): Validated {
    const { state } = this.resource;
    const all = { ...declaredIn(state, inputs), ...(outputs as Properties) };
    return validate(state, all, this.#options);
  }
}

/** An input that the service did not show when it was written has not been lost since. */
function withoutUnshown(found: object = {}, unshown: readonly string[] = []): Properties {
  return filterKeys(
    found as Properties,
    (key, value) => (value ?? null) !== null || !unshown.includes(key),
  );
}

/** The inputs that the state only repeats. They are the better copy: old assets have no contents. */
function repeatedBy({ state }: Stored, inputs: Properties): Properties {
  return filterKeys(inputs, (key, input) =>
    equals(input, getOwn(state, key), { ignoreMarks: true }),
  );
}
