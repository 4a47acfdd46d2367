// Some names depend on the whole package, so they are corrected from what the bridge really gives.
import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { ObjectTypeSpec, PackageSpec, TypeSpec } from "@corbel/schema";
import { getOwn } from "@corbel/values";
import type { Draft } from "../draft-package.ts";
import { nameOf } from "../tokens.ts";
import { fieldsPath, type Place, type Subject } from "./subjects.ts";
import { coreOf } from "./target.ts";

/** Takes back the derived option that an error is about, and says whether there was one. */
export function withdraw(subjects: readonly Subject[], { path }: Diagnostic): boolean {
  const subject = subjects.find(
    ({ section, name }) => section === path[0] && (section === "config" || name === path[1]),
  );
  if (!subject) return false;
  const start = fieldsPath(subject);
  return path[start.length - 1] === start.at(-1)
    ? withdrawAt(subject.places, path.slice(start.length))
    : remove(subject.options, String(path[2]));
}

function withdrawAt(places: readonly Place[], [key, option, ...rest]: Path): boolean {
  const place = places.find(({ field }) => field.key === key);
  if (!place) return false;
  if (option === "fields") return withdrawAt(place.children, rest);
  place.refused.push(String(option));
  return remove(place.options, String(option));
}

function remove(options: object, option: string): boolean {
  return Object.hasOwn(options, option) && Reflect.deleteProperty(options, option);
}

/** Gives its `token` to each member that the rules name otherwise, and says whether any was. */
export function pinTokens(subjects: readonly Subject[], tokens: Draft["tokens"]): boolean {
  const wrong = subjects.filter(
    ({ section, name, token, options }) =>
      section !== "config" && token && !options.token && tokens[section].get(name) !== token,
  );
  for (const { options, token } of wrong) options.token = token;
  return wrong.length > 0;
}

/** The same for the names of nested types, and of fields that a sibling's rename has changed. */
export function pinNames(subjects: readonly Subject[], spec: PackageSpec): boolean {
  let changed = false;
  const pin = (place: Place, option: "name" | "typeName", value: string): void => {
    if (place.options[option] !== undefined || place.refused.includes(option)) return;
    place.options[option] = value;
    changed = true;
  };
  function visit(places: readonly Place[], holder: object | undefined): void {
    const { properties = {} }: ObjectTypeSpec = holder ?? {};
    for (const place of places) {
      const { theirs, children } = place;
      if (!holder || !theirs) continue;
      const property = getOwn(properties, theirs.name);
      if (!property) pin(place, "name", theirs.name);
      const [token, core] = [property && tokenIn(property), coreOf(theirs.type)];
      if (!token || core.kind !== "object" || children.length === 0) continue;
      // The names beneath a type follow its own, so they wait for the next round.
      if (nameOf(token) === core.name) visit(children, spec.types?.[token]);
      else pin(place, "typeName", core.name);
    }
  }
  for (const { token, places } of subjects) {
    if (token) visit(places, spec.resources?.[token] ?? spec.functions?.[token]?.outputs);
  }
  return changed;
}

function tokenIn({ $ref, items, additionalProperties }: TypeSpec): string | undefined {
  const element = items ?? additionalProperties;
  return element ? tokenIn(element) : $ref?.replace("#/types/", "");
}
