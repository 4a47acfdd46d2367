import { DiagnosticError } from "@corbel/diagnostics";
import { mergeFound, type Registry, validate } from "@corbel/input-types";
import {
  containsSecret,
  equals,
  getAt,
  getOwn,
  isObject,
  type Properties,
  removeMarks,
  restoreMarks,
  secret,
  unmark,
  type Value,
} from "@corbel/values";
import { catalogue } from "../../catalogue.ts";
import { BOOKKEEPING_KEY } from "../../host/read-purpose.ts";
import type { Migration } from "../api/resource.ts";
import type { ResourceModel } from "../model.ts";
import { declaredIn, filterKeys, withoutInternal } from "./properties.ts";
import { currentInputs, withoutUndeclared } from "./undeclared.ts";

/** Stored beside the outputs. State without it, as another implementation wrote it, is version 0. */
const HEADER = BOOKKEEPING_KEY;

/** The layout of the stored state. `version`, in the header, counts the author's migrations. */
const FORMAT = 1;

export interface Stored {
  readonly inputs: Properties;
  readonly state: Properties;
  /** The last create or update failed halfway. */
  readonly incomplete: boolean;
  /** The inputs are as an import found them: no program has given any yet. */
  readonly imported: boolean;
  /** A migration or a new default has changed it since it was stored. */
  readonly outdated: boolean;
  /** Under `respells`: the inputs that the service did not show after the last write. */
  readonly unshown?: readonly string[];
}

/** Whether the last create or update failed halfway. */
export function isIncomplete(state: Properties): boolean {
  return unmark(getAt(state, [HEADER, "incomplete"]) ?? null).value === true;
}

export function withoutHeader(state: Properties): Properties {
  return filterKeys(state, (key) => key !== HEADER);
}

export function withHeader(
  resource: ResourceModel,
  state: Properties,
  { incomplete, unshown = [] }: Partial<Pick<Stored, "incomplete" | "unshown">> = {},
): Properties {
  const version = resource.handlers.migrations?.length ?? 0;
  const notes = { ...(incomplete && { incomplete }), ...(unshown.length > 0 && { unshown }) };
  return { ...state, [HEADER]: { format: FORMAT, version, ...notes } };
}

/**
 * Marks inputs that an import found. The mark is in the inputs since the engine replaces those, and
 * not the state, as soon as a program gives its own. The state's `format` covers its layout.
 */
export function asImported(inputs: Properties): Properties {
  return { ...inputs, [HEADER]: { imported: true } };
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
  const {
    format = FORMAT,
    version = 0,
    incomplete,
    unshown,
  }: Properties = isObject(header) ? header : {};
  refuseNewer("format", format, FORMAT);
  refuseNewer("version", version, migrations.length);

  // After a failed update the engine keeps the earlier inputs, which a migration may have outdated.
  const repeated = filterKeys(state, (key) => !Object.hasOwn(resource.outputs, key));
  const given = withoutHeader(stored.oldInputs ?? state);
  const oldInputs = { ...given, ...(incomplete ? repeated : {}) };
  const pending = migrations.slice(version);
  const before = { ...oldInputs, ...state };
  const after = pending.length > 0 ? await migrate(before, pending) : before;
  // An input comes from the state only where a migration changed it: an output may have its name.
  const changed = filterKeys(after, (key, value) => !equals(value, getOwn(before, key), SAME));
  const kept = filterKeys(oldInputs, (key) => Object.hasOwn(after, key));
  // A default that a newer provider added is not a change.
  const inputs = currentInputs(resource.inputs, { ...kept, ...changed }, registry);
  const all = {
    ...filterKeys(inputs, (key) => !Object.hasOwn(resource.outputs, key)),
    ...filterKeys(after, (key) => Object.hasOwn(state, key)),
    ...changed,
  };
  const current = withoutUndeclared(resource.state, all, registry);
  const outdated =
    pending.length > 0 || Object.keys(current).some((key) => !Object.hasOwn(state, key));
  const imported = getAt(stored.oldInputs ?? {}, [HEADER, "imported"]) !== undefined;
  return {
    inputs: incomplete ? await withoutFilledIn(resource, inputs, given, registry) : inputs,
    state: current,
    incomplete: incomplete === true,
    imported,
    outdated,
    unshown: Array.isArray(unshown) ? unshown.map(String) : [],
  };
}

/**
 * Inputs that were taken from the state, less what the service filled in there. The inputs that were
 * `given` tell which those are, after the fewest of the last migrations that make them fit.
 */
async function withoutFilledIn(
  { inputs: fields, handlers: { migrations = [] } }: ResourceModel,
  inputs: Properties,
  given: Properties,
  registry: Registry,
): Promise<Properties> {
  const fits = (candidate: Properties): boolean =>
    validate(fields, withoutInternal(fields, candidate), {
      registry,
      env: {},
      source: "service",
    }).diagnostics.every(({ code }) => code !== "input/unknown-field");
  let own = given;
  for (let count = 1; count <= migrations.length && !fits(own); count++) {
    // A migration may well throw on another version than its own.
    const migrated = await migrate(given, migrations.slice(-count)).catch(() => given);
    if (fits(migrated)) own = migrated;
  }
  return mergeFound(fields, declaredIn(fields, own), inputs, { registry, complete: true });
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
