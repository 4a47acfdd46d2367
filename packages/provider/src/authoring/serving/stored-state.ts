import { DiagnosticError } from "@corbel/diagnostics";
import { type Registry, validate } from "@corbel/input-types";
import {
  containsSecret,
  equals,
  getOwn,
  isObject,
  type Properties,
  removeMarks,
  restoreMarks,
  secret,
  type Value,
} from "@corbel/values";
import { catalogue } from "../../catalogue.ts";
import type { Migration } from "../api/resource.ts";
import type { ResourceModel } from "../model.ts";
import { declaredIn, filterKeys } from "./properties.ts";

/** Stored beside the outputs. State without it, as another implementation wrote it, is version 0. */
const HEADER = "__corbel";

/** The layout of the stored state. `version`, in the header, counts the author's migrations. */
const FORMAT = 1;

export interface Stored {
  readonly inputs: Properties;
  readonly state: Properties;
  /** The last create or update failed halfway. */
  readonly incomplete: boolean;
  /** A migration or a new default has changed it since it was stored. */
  readonly outdated: boolean;
}

export function hasHeader(state: Properties): boolean {
  return Object.hasOwn(state, HEADER);
}

export function withoutHeader(state: Properties): Properties {
  return filterKeys(state, (key) => key !== HEADER);
}

export function withHeader(
  resource: ResourceModel,
  state: Properties,
  incomplete = false,
): Properties {
  const version = resource.handlers.migrations?.length ?? 0;
  return { ...state, [HEADER]: { format: FORMAT, version, ...(incomplete && { incomplete }) } };
}

/** What the engine stored, in the shape that the resource has today. */
export async function openState(
  resource: ResourceModel,
  stored: { readonly state: Properties; readonly oldInputs?: Properties },
  registry: Registry,
): Promise<Stored> {
  const { migrations = [] } = resource.handlers;
  const { [HEADER]: marked = {}, ...state } = stored.state;
  const header = removeMarks(marked).value;
  const { format = FORMAT, version = 0, incomplete }: Properties = isObject(header) ? header : {};
  refuseNewer("format", format, FORMAT);
  refuseNewer("version", version, migrations.length);

  // After a failed update the engine keeps the earlier inputs, which a migration may have outdated.
  const repeated = filterKeys(state, (key) => !Object.hasOwn(resource.outputs, key));
  const oldInputs = { ...(stored.oldInputs ?? state), ...(incomplete ? repeated : {}) };
  const pending = migrations.slice(version);
  const before = { ...oldInputs, ...state };
  const after = pending.length > 0 ? await migrate(before, pending) : before;
  // An input comes from the state only where a migration changed it: an output may have its name.
  const changed = filterKeys(after, (key, value) => !equals(value, getOwn(before, key), SAME));
  const kept = filterKeys(oldInputs, (key) => Object.hasOwn(after, key));
  // A default that a newer provider added is not a change.
  const options = { registry, env: {} };
  const inputs = validate(
    resource.inputs,
    declaredIn(resource.inputs, { ...kept, ...changed }),
    options,
  ).value;
  const current = declaredIn(resource.state, {
    ...filterKeys(inputs, (key) => !Object.hasOwn(resource.outputs, key)),
    ...filterKeys(after, (key) => Object.hasOwn(state, key)),
    ...changed,
  });
  const outdated =
    pending.length > 0 || Object.keys(current).some((key) => !Object.hasOwn(state, key));
  return { inputs, state: current, incomplete: incomplete === true, outdated };
}

const SAME = { ignoreMarks: true };

function refuseNewer(what: string, found: Value, known: number): asserts found is number {
  if (typeof found === "number" && found <= known) return;
  throw new DiagnosticError(catalogue("newer-state", [], { what, found, known }));
}

export async function migrate(
  before: Properties,
  migrations: readonly Migration[],
): Promise<Properties> {
  const { value, marks } = removeMarks(before);
  let state: Record<string, unknown> = copyOf(value) as Properties;
  for (const migration of migrations) {
    state = await migration(state);
    if (!isObject(state)) throw new Error("A migration must return the new state.");
  }
  const after = filterKeys(state as Properties, (_key, member) => member !== undefined);
  const differs = (key: string): boolean => !equals(getOwn(before, key), getOwn(after, key), SAME);
  // Nothing says where a reshaped secret went, so everything that the migration wrote may hold it.
  const tainted = Object.entries(before).some(
    ([key, member]) => containsSecret(member) && differs(key),
  );
  return Object.fromEntries(
    Object.entries(restoreMarks(after, marks)).map(([key, member]) => [
      key,
      tainted && differs(key) ? secret(member) : member,
    ]),
  );
}

/** A migration may change its argument in place. */
function copyOf(value: Value): Value {
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copyOf(member)]));
}
