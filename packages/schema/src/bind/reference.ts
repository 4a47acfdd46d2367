import { type Diagnostic, didYouMean, type Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { BuiltInType } from "../model.ts";
import type { EnumTypeSpec, ObjectTypeSpec } from "../spec.ts";
import { sortedEntries } from "../support.ts";
import { parseVersion } from "../version.ts";
import { BUILT_INS } from "./primitives.ts";
import { PROVIDER_PREFIX } from "./tokens.ts";

/** `[/package/vVERSION/schema.json]#/section/rest`. */
export interface Reference {
  readonly package?: { readonly name: string; readonly version: string };
  readonly section: string;
  /** Still percent-encoded, since in a description a raw `/` ends the token. */
  readonly rest: string;
}

const DOCUMENT =
  /^(?:(?:[A-Za-z][\w+.-]*:)?\/\/[^/]*(?=\/))?\/?([\w-]+)\/(v[^/]*)\/schema\.json(?:\?.*)?$/;

/** Gives the reference, or else the reason why it is none. Its URL is never fetched. */
export function parseReference(text: string): Reference | string {
  const [, document, section = "", rest = ""] = /^([^#]*)#\/?([^/]*)\/?(.*)$/s.exec(text) ?? [];
  if (document === undefined) return 'it has no "#", as in "#/types/package:module:Name"';
  if (decode(text) === undefined) return 'a "%" in it does not start an escape';
  if (document === "") return { section, rest };
  const [, name, written] = DOCUMENT.exec(decode(document) ?? "") ?? [];
  if (!name || !written) return 'the part before "#" is not "/package/v1.2.3/schema.json"';
  // Pulumi reads `v4` and `v4.6` as `v4.0.0` and `v4.6.0`.
  const version = parseVersion(written.replace(/^v\d+$/, "$&.0").replace(/^v\d+\.\d+$/, "$&.0"));
  return version ? { package: { name, version }, section, rest } : "its version is not semver";
}

export function decode(text: string): string | undefined {
  if (!text.includes("%")) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

/** A type or resource that a `$ref` names, whether or not anything declares it. */
export interface MemberTarget {
  readonly kind: "type" | "resource";
  readonly token: string;
  /** Set where the reference names a package, even if that is its own. */
  readonly package?: { readonly name: string; readonly version: string };
  /** It names a provider as a resource, and not by `#/provider`. */
  readonly isDeprecated: boolean;
}

/** What a `$ref` in the package `ownName` stands for, or else its fault, at `path`. */
export function readReference(
  text: string,
  ownName: string,
  path: Path,
): BuiltInType | MemberTarget | Diagnostic {
  const refuse = (cause: string, hint?: string): Diagnostic =>
    catalogue("invalid-reference", path, { reference: text, cause, hint });
  if (text.startsWith("pulumi.json")) {
    return (
      BUILT_INS.get(text) ??
      refuse("there is no such built-in type", didYouMean(text, BUILT_INS.keys()))
    );
  }
  const reference = parseReference(text);
  if (typeof reference === "string") return refuse(reference);
  const { package: named, section, rest } = reference;
  if (section === "provider" ? rest !== "" : section !== "types" && section !== "resources") {
    const hint = didYouMean(section, ["types", "resources", "provider"]);
    return refuse('"#" must be followed by /types/TOKEN, /resources/TOKEN or /provider', hint);
  }
  const token =
    section === "provider" ? PROVIDER_PREFIX + (named?.name ?? ownName) : (decode(rest) ?? rest);
  const isDeprecated = section === "resources" && token.startsWith(PROVIDER_PREFIX);
  return { kind: section === "types" ? "type" : "resource", token, package: named, isDeprecated };
}

/**
 * From each value of a discriminator to its member, given a union's members with their tokens. As
 * in OpenAPI, an entry names a member by its reference, its token or its bare name. An entry that
 * names none is left out.
 */
export function readMapping<Member>(
  mapping: Readonly<Record<string, string>> | undefined,
  members: Iterable<readonly [token: string, member: Member]>,
): Map<string, Member> {
  const byName = new Map<string, Member>();
  for (const [token, member] of members) {
    byName.set(token.slice(token.lastIndexOf(":") + 1), member).set(token, member);
  }
  const mapped = new Map<string, Member>();
  for (const [value, target] of sortedEntries(mapping)) {
    const reference = parseReference(target);
    const member = byName.get(typeof reference === "string" ? target : `${decode(reference.rest)}`);
    if (member !== undefined) mapped.set(value, member);
  }
  return mapped;
}

/** Whether a declaration is only a name for hand-written code, and so means what none would. */
export function isBodilessOverlay(spec: ObjectTypeSpec | EnumTypeSpec): boolean {
  const { isOverlay, properties = {}, enum: values } = spec as ObjectTypeSpec & { enum?: [] };
  return isOverlay === true && !values?.length && Object.keys(properties).length === 0;
}
