import { isDiagnosticError } from "@corbel/diagnostics";
import { type Fields, type Registry, type Validated, validate } from "@corbel/input-types";
import { equals, getOwn, type Properties, unknown } from "@corbel/values";
import { messageOf, PartialStateError } from "../../host/errors.ts";
import type { Found } from "../api/resource.ts";
import type { ResourceModel } from "../model.ts";
import { declaredIn, filterKeys, invalidResult, withSecretsOf } from "./properties.ts";
import { type Stored, withHeader } from "./stored-state.ts";

/** Makes a resource's next state from its inputs and what a handler returned. */
export class NewStates {
  constructor(
    private readonly resource: ResourceModel,
    private readonly registry: Registry,
  ) {}

  /** What `read` found, over what was stored. */
  found(
    old: Stored | undefined,
    found: Found<Fields, Fields>,
  ): { inputs: Properties; state: Properties } {
    const { resource, registry } = this;
    const merged = { ...old?.inputs, ...(found.inputs as Properties) };
    const checked = validate(resource.inputs, merged, { registry, env: {} });
    const inputs = withSecretsOf(old?.inputs, checked.value);
    const read = Object.keys(found.inputs ?? {}).map((key) => [key, getOwn(inputs, key) ?? null]);
    const repeated = declaredIn(resource.state, Object.fromEntries(read));
    const outputs = { ...old?.state, ...repeated, ...found.outputs };
    const { value, diagnostics } = this.#settle(old ? {} : inputs, outputs);
    const ofInputs = checked.diagnostics
      .filter(({ path }) => Object.hasOwn(found.inputs ?? {}, `${path[0]}`))
      .map((diagnostic) => ({ ...diagnostic, path: ["inputs", ...diagnostic.path] }));
    // What cannot be read back, such as a password, is missing after an import.
    const invalid = [...ofInputs, ...diagnostics].filter(({ code }) => code !== "input/missing");
    if (invalid.length > 0) throw new Error(invalidResult(resource.token, invalid));
    return {
      inputs,
      state: withHeader(resource, withSecretsOf(old?.state, value), old?.incomplete),
    };
  }

  /** The same state, with whatever its types or its inputs now say is secret. */
  restated(state: object | undefined, inputs: Properties): Properties {
    return withSecretsOf(inputs, this.#settle({}, state).value);
  }

  /** The state after an update that touches nothing. */
  unchanged(old: Stored, inputs: Properties): Properties {
    const state = withSecretsOf(old.state, { ...old.state, ...repeatedBy(old, inputs) });
    return withHeader(this.resource, this.restated(state, inputs));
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

  /** Outputs are unknown, apart from those that repeat an input or are known to stay. */
  preview(inputs: Properties, stable: Properties): Properties {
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

  complete(inputs: Properties, outputs: object | undefined): Properties {
    const { value, diagnostics } = this.#settle(inputs, outputs);
    if (diagnostics.length > 0) throw new Error(invalidResult(this.resource.token, diagnostics));
    return withHeader(this.resource, value);
  }

  /** The resource exists, so it is recorded with as much of its state as is valid. */
  partial(error: unknown, id: string, inputs: Properties, outputs: object = {}): Error {
    const valid = filterKeys(outputs as Properties, (key, value) => {
      try {
        return this.#settle({}, { [key]: value }).diagnostics.every(({ path }) => path[0] !== key);
      } catch (thrown) {
        if (isDiagnosticError(thrown)) return false;
        throw thrown;
      }
    });
    const state = withHeader(this.resource, this.#settle(inputs, valid).value, true);
    return new PartialStateError(messageOf(error), { id, state, inputs });
  }

  #settle(inputs: Properties, outputs: object = {}): Validated {
    const { state } = this.resource;
    const all = { ...declaredIn(state, inputs), ...(outputs as Properties) };
    return validate(state, all, { registry: this.registry, env: {} });
  }
}

/** The inputs that the state only repeats. They are the better copy: old assets have no contents. */
function repeatedBy({ state }: Stored, inputs: Properties): Properties {
  return filterKeys(inputs, (key, input) =>
    equals(input, getOwn(state, key), { ignoreMarks: true }),
  );
}
