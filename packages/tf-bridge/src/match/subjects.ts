// Sets each of the provider's members and fields beside the schema's, with the overrides it needs.
import type { Path } from "@corbel/diagnostics";
import type { Package } from "@corbel/schema";
import { type Field, innermost, type ObjectMapping } from "@corbel/tf-values";
import type { MappedMember, MappedPackage } from "../mapped-package.ts";
import type { ResourceOverride } from "../overrides/types.ts";
import { sharesTypes } from "../schema/type-table.ts";
import { checkToken, makeToken, type Section } from "../tokens.ts";
import { type Options, optionsFor, type Position } from "./field-options.ts";
import { pairFields } from "./pair-fields.ts";
import type { MemberPair, Pairs } from "./pair-members.ts";
import { coreOf, fieldsOfMember, fieldsOfType, type TargetField } from "./target.ts";

/** A field, along one path. */
export interface Place {
  readonly field: Field;
  readonly parent: ObjectMapping;
  readonly theirs: TargetField | undefined;
  readonly isGuess: boolean;
  readonly options: Options;
  /** The options that the bridge has refused here. */
  readonly refused: string[];
  readonly children: readonly Place[];
}

/** A member, or the provider's settings. */
export interface Subject {
  readonly section: Section | "config";
  /** Its Terraform name. The settings have none. */
  readonly name: string;
  /** The token that it should have, if the schema has it. */
  readonly token: string | undefined;
  readonly isGuess: boolean;
  readonly options: { -readonly [Key in keyof ResourceOverride]: ResourceOverride[Key] };
  readonly places: readonly Place[];
}

/** The settings, and then every member, whether or not the schema has it. */
export function subjectsOf(
  { config, members, prefix }: MappedPackage,
  target: Package,
  pairs: Pairs,
): Subject[] {
  const spare = new Set(target.resources.map(({ token }) => token));
  for (const { theirs } of pairs.values()) spare.delete(theirs.token);

  const at = { section: "config", member: "", isNested: false, takesNothing: false };
  const places = placesOf(config, fieldsOfMember(target.provider), at, prefix);
  const subjects = members.map((member) => subjectOf(member, pairs.get(member), spare));
  hideIds(subjects.filter(({ section }) => section === "resources"));
  return [
    { section: "config", name: "", token: undefined, isGuess: false, options: {}, places },
    ...subjects,
  ];
}

/** A schema may have an `id` only as the resource's own ID. Resources that it lacks then do the same. */
function hideIds(resources: readonly Subject[]): void {
  const idsOf = (some: readonly Subject[]): Place[] =>
    some
      .flatMap(({ places }) => places)
      .filter(
        ({ field, theirs }) => field.key === "id" && field.computed && !field.omitted && !theirs,
      );
  if (idsOf(resources.filter(({ token }) => token)).length === 0) return;
  for (const { options } of idsOf(resources)) options.omit = true;
}

/** @param spare - The schema's resources that stand for none of the provider's. This may take some. */
function subjectOf(
  member: MappedMember,
  pair: MemberPair | undefined,
  spare: Set<string>,
): Subject {
  const { section, terraformName: name, mapping } = member;
  const fields = pair ? fieldsOfMember(pair.theirs, section === "ephemeralResources") : [];
  const takesNothing = pair?.theirs.kind === "function" && !fields.some(({ input }) => input);
  const at = { section, member: name, isNested: false, takesNothing };
  // A function's parameters take no overrides.
  const places = section === "functions" ? [] : placesOf(mapping, fields, at, name);
  if (!pair) return { section, name, token: undefined, isGuess: false, options: {}, places };

  followTwins(places);
  const { theirs, isGuess } = pair;
  const { name: pkg } = theirs.package;
  const isUsable = (token: string): boolean => checkToken(token, pkg, []).length === 0;
  const token = isUsable(theirs.token)
    ? theirs.token
    : makeToken(pkg, theirs.module || "index", theirs.name);
  const options: Subject["options"] = {};
  const given: ResourceOverride = member.override;
  if (theirs.kind === "resource") {
    const aliases = [...theirs.aliases, theirs.token].filter((alias) => alias !== token);
    const former = aliases.filter((alias) => isUsable(alias) && spare.delete(alias));
    for (const [option, tokens] of [
      ["aliases", aliases],
      ["deprecatedTokens", former],
    ] as const) {
      const all = [...new Set([...(given[option] ?? []), ...tokens])];
      if (all.length > (given[option]?.length ?? 0)) options[option] = all;
    }
  }
  if ((given.shareTypes ?? sharesTypes(mapping)) && hasTypeForEachPath(places)) {
    options.shareTypes = false;
  }
  return { section, name, token, isGuess, options, places };
}

function placesOf(
  parent: ObjectMapping,
  targets: readonly TargetField[],
  at: Omit<Position, "parent">,
  owner: string,
): Place[] {
  // What the author has hidden stays so. An `id` that is only the resource's ID shows once it is named.
  const shown = parent.fields.filter(({ omitted, key }) => !omitted || key === "id");
  const pairs = pairFields(shown, targets, owner);
  const names = new Set(Array.from(pairs.values(), ({ theirs }) => theirs.name));
  const below = { ...at, isNested: true };
  return parent.fields.map((field) => {
    const { theirs, isGuess = false } = pairs.get(field) ?? {};
    const options = theirs ? optionsFor(field, theirs, { ...at, parent }) : {};
    // A newcomer gives way to the field that had its name.
    if (!theirs && names.has(field.name)) options.name = `${field.name}V2`;
    const [inner, core] = [innermost(field.mapping), theirs && coreOf(theirs.type)];
    const nested = core?.kind === "object" ? fieldsOfType(core) : [];
    const children = inner.kind === "object" ? placesOf(inner, nested, below, field.key) : [];
    return { field, parent, theirs, isGuess, options, refused: [], children };
  });
}

/**
 * A schema may cut a recursive block short. Where it lacks a path to a block that it has elsewhere,
 * the block is shown alike, which keeps its type shared and its rules free of exceptions.
 */
function followTwins(places: readonly Place[]): void {
  const known = new Map(
    allPlaces(places)
      .filter(({ theirs }) => theirs)
      .map((one) => [one.field, one.options]),
  );
  const visit = (place: Place): void => {
    if (place.theirs) place.children.forEach(visit);
    else
      for (const { field, options } of allPlaces(place.children))
        Object.assign(options, known.get(field));
  };
  places.forEach(visit);
}

function hasTypeForEachPath(places: readonly Place[]): boolean {
  const types = allPlaces(places)
    .map(({ theirs }) => theirs && coreOf(theirs.type))
    .filter((type) => type?.kind === "object");
  return types.length > 0 && new Set(types).size === types.length;
}

/** These places, and all beneath them. */
export function allPlaces(places: readonly Place[], found: Place[] = []): Place[] {
  for (const place of places) {
    found.push(place);
    allPlaces(place.children, found);
  }
  return found;
}

/** Where a subject's fields are in the overrides. */
export function fieldsPath({ section, name }: Subject): Path {
  return section === "config" ? [section] : [section, name, "fields"];
}
