import type { Schema } from "@corbel/cty";
import { type Diagnostic, didYouMean, type Path } from "@corbel/diagnostics";
import type { ProviderSchemas } from "@corbel/tf-client";
import { type FieldOverrides, innermost, mapBlock, type ObjectMapping } from "@corbel/tf-values";
import { getOwn } from "@corbel/values";
import { catalogue } from "../catalogue.ts";
import { SECTIONS, type Tokens } from "../tokens.ts";
import { isPattern, keysFor, matchesPattern, suits } from "./rules.ts";
import type { Overrides, ResourceOverride } from "./types.ts";

/** Reports the parts of rules that match no field. */
export function checkRules(
  schemas: ProviderSchemas,
  tokens: Tokens,
  overrides: Overrides,
): Diagnostic[] {
  return SECTIONS.filter((section) => section !== "functions").flatMap((section) =>
    Object.entries(overrides[section] ?? {}).flatMap(([key, entry]) => {
      const table = schemas[section];
      if (!table || (!isPattern(key) && !entry.anyDepth)) return [];
      const check = (names: readonly string[]): Diagnostic[] => {
        const objects = names.map((name) => mapBlock((table.get(name) as Schema).block));
        return names.length > 0 ? checkEntry(entry, objects, [section, key]) : [];
      };
      const members = table.names.filter((name) => matchesPattern(name, key));
      const idle = check(members.filter((name) => tokens[section].has(name)));
      if (idle.length === 0) return [];
      // A rule that only `include` or `exclude` has made idle is no mistake.
      const mistakes = check(members);
      return mistakes.length > 0
        ? mistakes
        : idle.map(({ path }) =>
            catalogue("excluded-member", path, { name: "All that it matches" }),
          );
    }),
  );
}

function checkEntry(
  { fields = {}, anyDepth, id }: ResourceOverride,
  objects: readonly ObjectMapping[],
  at: Path,
): Diagnostic[] {
  const found = anyDepth ? checkFields(anyDepth, withNested(objects), [...at, "anyDepth"]) : [];
  if (!isPattern(String(at.at(-1)))) return found;
  if (typeof id === "string" && !objects.some(({ byKey }) => byKey.has(id))) {
    found.push(noSuchField(id, objects, [...at, "id"]));
  }
  return [...found, ...checkFields(fields, objects, [...at, "fields"])];
}

function checkFields(
  rules: FieldOverrides,
  objects: readonly ObjectMapping[],
  at: Path,
): Diagnostic[] {
  return Object.entries(rules).flatMap(([key, rule]) => {
    const path = [...at, key];
    const fields = objects.flatMap(({ byKey }) => byKey.get(key) ?? []);
    if (fields.length === 0) return [noSuchField(key, objects, path)];
    const found = Object.keys(rule)
      .filter((option) => !fields.some((field) => suits(option, field)))
      .map((option) => {
        const cause = `${option} suits no field called ${JSON.stringify(key)}`;
        return catalogue("idle-rule", [...path, option], { cause, hint: undefined });
      });
    const inner = objectsIn(fields);
    if (!rule.fields || inner.length === 0) return found;
    return [...found, ...checkFields(rule.fields, inner, [...path, "fields"])];
  });
}

function noSuchField(key: string, objects: readonly ObjectMapping[], path: Path): Diagnostic {
  const meant = objects.find(({ byName }) => byName.has(key))?.byName.get(key)?.key;
  const hint = isPattern(key)
    ? "Only a member's key may hold *. Give each field by its name."
    : meant
      ? `Keys are Terraform names. Did you mean "${meant}"?`
      : didYouMean(key, new Set(objects.flatMap(({ byKey }) => [...byKey.keys()])));
  return catalogue("idle-rule", path, { cause: `there is no field ${JSON.stringify(key)}`, hint });
}

function objectsIn(fields: ObjectMapping["fields"]): ObjectMapping[] {
  return fields.map(({ mapping }) => innermost(mapping)).filter((one) => one.kind === "object");
}

function withNested(objects: readonly ObjectMapping[]): ObjectMapping[] {
  // A set visits what is added to it on the way.
  const all = new Set(objects);
  for (const { fields } of all) for (const inner of objectsIn(fields)) all.add(inner);
  return [...all];
}

/**
 * Moves each finding about a member to the rule that caused it, where a rule did. A rule that fails
 * in many places is reported once.
 */
export function blameRules(diagnostics: readonly Diagnostic[], overrides: Overrides): Diagnostic[] {
  const own: Diagnostic[] = [];
  const byRule = new Map<string, { first: Diagnostic; members: Set<unknown> }>();
  for (const found of diagnostics) {
    const [head, ...rest] = found.path;
    const section = SECTIONS.find((one) => one === head);
    const origin = section && originOf(overrides[section], rest);
    if (!origin || String(origin) === String(rest)) {
      own.push(found);
      continue;
    }
    const key = JSON.stringify([section, origin, found.code]);
    const first = { ...found, path: [section, ...origin] };
    const group = byRule.get(key) ?? { first, members: new Set() };
    group.members.add(rest[0]);
    byRule.set(key, group);
  }
  const blamed = Array.from(byRule.values(), ({ first, members: [name, ...others] }) => {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    return { ...first, message: `In ${name}${more}: ${first.message}` };
  });
  return [...own, ...blamed];
}

/**
 * Where a member's override was written, from its place in what `overridesOf` gave.
 * @param path - The member's name, and the keys beneath it.
 */
function originOf(
  entries: Readonly<Record<string, unknown>> | undefined,
  [name, ...rest]: Path,
): Path | undefined {
  // Keys alternate, as in `fields.rule.fields.port.type`, until the option.
  const option = rest.findIndex((step, at) => at % 2 === 0 && step !== "fields");
  const inside = option < 0 ? 0 : rest.length - option - 1;
  const anyDepth = rest.flatMap((step, at) =>
    step === "fields" && at % 2 === 0 ? [["anyDepth", ...rest.slice(at + 1)]] : [],
  );
  const isWritten = (path: Path): boolean =>
    path
      .slice(0, path.length - inside)
      .reduce<unknown>((node, step) => getOwn(Object(node), String(step)), entries) !== undefined;
  return keysFor(entries, String(name))
    .reverse()
    .flatMap((key) => [rest, ...anyDepth].map((tail): Path => [key, ...tail]))
    .find(isWritten);
}
