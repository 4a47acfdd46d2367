import {
  type Diagnostic,
  DiagnosticError,
  isDiagnosticError,
  type Path,
} from "@corbel/diagnostics";
import { getOwn, isObject, mark, type Properties, unmark, type Value } from "@corbel/values";
import { isEmpty } from "./align.ts";
import { autoName, type NamingContext } from "./auto-name.ts";
import { catalogue } from "./catalogue.ts";
import { readVariable } from "./environment.ts";
import { formerMember, formerValue } from "./former.ts";
import { type Field, type Mapping, type ObjectMapping, shown } from "./mapping.ts";
import { membersOf } from "./traverse.ts";

/** What `applyDefaults` may draw on: the environment, the configuration and earlier inputs. */
export interface DefaultsContext extends NamingContext {
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** The provider's checked configuration. */
  readonly config?: Properties | undefined;
  readonly oldInputs?: Properties | undefined;
  /** Fields to leave alone, such as those whose default the provider has refused. */
  readonly skip?: readonly Path[] | undefined;
}

/** What `applyDefaults` returns: the inputs, with their defaults filled in. */
export interface DefaultsResult {
  readonly inputs: Properties;
  /** Where a default was put. */
  readonly defaulted: readonly Path[];
}

/**
 * Fills in absent fields, at the top level and inside objects that are present. A default is a
 * Pulumi value among the inputs, so that it cannot be converted differently from a user's own.
 * @throws DiagnosticError for every default that cannot be made.
 */
export async function applyDefaults(
  mapping: ObjectMapping,
  given: Properties,
  context: DefaultsContext = {},
): Promise<DefaultsResult> {
  const skipped = new Set(context.skip?.map((path) => JSON.stringify(path)));
  const diagnostics: Diagnostic[] = [];
  const defaulted: Path[] = [];

  async function fillObject(
    type: ObjectMapping,
    object: Properties,
    old: Value | undefined,
    at: Path,
  ): Promise<Properties> {
    let filled = object;
    for (const field of type.fields) {
      if (!field.override.default || unmark(getOwn(object, field.name) ?? null).value !== null) {
        continue;
      }
      const path = [...at, field.name];
      if (skipped.has(JSON.stringify(path))) continue;
      try {
        const value = await defaultOf(field, { type, inputs: filled, old }, path, context);
        if (value === undefined) continue;
        filled = { ...filled, [field.name]: value };
        defaulted.push(path);
      } catch (error) {
        if (!isDiagnosticError(error)) throw error;
        diagnostics.push(...error.diagnostics);
      }
    }
    return filled;
  }

  async function fill(
    type: Mapping,
    marked: Value,
    old: Value | undefined,
    at: Path,
  ): Promise<Value> {
    const marks = unmark(marked);
    const visible = shown(type);
    const own =
      visible.kind === "object" && isObject(marks.value)
        ? await fillObject(visible, marks.value, old, at)
        : marks.value;
    const members = membersOf(type, own);
    const results: Value[] = [];
    for (const { step, value, mapping: inner, field } of members) {
      // Defaults come only from overrides, so there are none beneath a field without `fields`.
      const leads = inner && (!field || field.override.fields);
      const before = leads && formerMember(type, old, { step, field });
      results.push(leads ? await fill(inner, value, before, [...at, step]) : value);
    }
    if (members.every(({ value }, index) => value === results[index])) return mark(own, marks);
    const entries = members.map(({ step }, index) => [step, results[index]]);
    return mark(isObject(own) ? Object.fromEntries(entries) : results, marks);
  }

  const inputs = (await fill(mapping, given, context.oldInputs, [])) as Properties;
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
  return { inputs, defaulted };
}

/** The object that lacks a field, as it is and as it was last deployed. */
interface Parent {
  readonly type: ObjectMapping;
  readonly inputs: Properties;
  readonly old: Value | undefined;
}

async function defaultOf(
  field: Field,
  { type, inputs, old }: Parent,
  path: Path,
  context: DefaultsContext,
): Promise<Value | undefined> {
  const {
    env = [],
    config: setting,
    value,
    compute,
    autoName: naming,
  } = field.override.default ?? {};
  const { urn, config = {} } = context;

  for (const variable of env) {
    const text = getOwn(context.env ?? {}, variable);
    const parsed = text ? readVariable(field.mapping, text) : undefined;
    if (parsed !== undefined) return parsed;
  }
  const fixed = (setting === undefined ? undefined : getOwn(config, setting)) ?? value;
  if (fixed !== undefined && fixed !== null) return fixed;

  const previous = formerValue(type, old, field);
  try {
    const computed = await compute?.({ urn, inputs, previous, config });
    if (computed !== undefined && computed !== null) return computed;
  } catch (error) {
    throw new DiagnosticError(
      catalogue("hook-failed", path, { hook: "compute", cause: String(error) }),
    );
  }
  if (!naming) return undefined;
  // Naming an object that was deployed without a name would rename or replace it.
  const staysUnnamed = !field.required && old !== undefined && !isEmpty(old);
  if (previous !== undefined || staysUnnamed) return previous;
  return autoName(naming === true ? {} : naming, context, path);
}
