import { parseVersion } from "../version.ts";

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
