import { type Diagnostic, didYouMean, type Path } from "@corbel/diagnostics";
import { getOwn } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import type { Identity } from "./members.ts";
import type { Overrides } from "./overrides/types.ts";

export const SECTIONS = ["resources", "dataSources", "functions"] as const;

export type Section = (typeof SECTIONS)[number];

/** The Terraform names that a provider has. */
type MemberNames = Readonly<Record<Section, readonly string[]>>;

/** The token of each member that is bridged, by Terraform name, in the order of those names. */
export type Tokens = Readonly<Record<Section, ReadonlyMap<string, string>>>;

const NOUNS = { resources: "resource", dataSources: "data source", functions: "function" };
const DIGITS = "Zero One Two Three Four Five Six Seven Eight Nine".split(" ");

/** The first word that all resources share, or else all data sources. */
export function inferPrefix({ resources, dataSources }: MemberNames): string | undefined {
  const names = resources.length > 0 ? resources : dataSources;
  const words = new Set(
    names.filter((name) => name.includes("_")).map((name) => name.split("_")[0]),
  );
  return words.size === 1 ? [...words][0] : undefined;
}

export function assignTokens(
  names: MemberNames,
  identity: Identity,
  overrides: Overrides,
  diagnostics: Diagnostic[],
): Tokens {
  const isBridged = selection(names, overrides, diagnostics);
  const modules = moduleRules(names, identity, overrides, diagnostics);
  const tokens = { resources: new Map(), dataSources: new Map(), functions: new Map() };
  /** The schema's rule: tokens clash when they are equal but for case and the last path part. */
  const owners = new Map<string, string>();
  const claim = (token: string, name: string): string | undefined => {
    const key = `${moduleOf(token)}:${nameOf(token)}`.toLowerCase();
    const owner = owners.get(key);
    if (owner === undefined) owners.set(key, name);
    return owner;
  };

  for (const section of SECTIONS) {
    for (const [name, { token }] of Object.entries(overrides[section] ?? {})) {
      const path = [section, name];
      if (!names[section].includes(name)) diagnostics.push(unknownMember(names, section, name));
      else if (!isBridged(name)) diagnostics.push(catalogue("excluded-member", path, { name }));
      else if (token !== undefined) {
        diagnostics.push(...checkToken(token, identity.name, [...path, "token"]));
        const other = claim(token, name);
        if (other) diagnostics.push(catalogue("token-clash", [...path, "token"], { token, other }));
      }
    }
  }
  for (const section of SECTIONS) {
    for (const name of names[section].filter(isBridged).sort()) {
      let token = getOwn(overrides[section] ?? {}, name)?.token;
      const [module, member] = defaultName(section, name, identity, modules, overrides);
      for (let variant = 1; token === undefined; variant++) {
        const candidate = makeToken(
          identity.name,
          module,
          variant > 1 ? `${member}V${variant}` : member,
        );
        if (claim(candidate, name) === undefined) token = candidate;
      }
      tokens[section].set(name, token);
    }
  }
  return tokens;
}

export function nameOf(token: string): string {
  return token.slice(token.lastIndexOf(":") + 1);
}

/** `s3` for `aws:s3/bucket:Bucket`. */
export function moduleOf(token: string): string {
  return (token.split(":")[1] ?? "").replace(/\/[^/]*$/, "");
}

export function upperFirst(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

function pascalCase(name: string): string {
  return name
    .split(/[^A-Za-z0-9]+/)
    .map(upperFirst)
    .join("");
}

function makeToken(pkg: string, module: string, member: string): string {
  const name = member.replace(/^(\d)(.?)/, (_, digit, next) => DIGITS[digit] + upperFirst(next));
  return `${pkg}:${module}/${lowerFirst(name)}:${name}`;
}

/** Terraform's name without the provider's prefix, unless nothing else is left. */
export function withoutPrefix(name: string, prefix: string): string {
  return name.startsWith(`${prefix}_`) ? name.slice(prefix.length + 1) || name : name;
}

type ModuleRule = readonly [words: string, module: string];

function defaultName(
  section: Section,
  name: string,
  identity: Identity,
  modules: readonly ModuleRule[],
  { tokenPrefix = "" }: Overrides,
): [module: string, member: string] {
  if (section === "functions") return ["index", lowerFirst(pascalCase(name))];
  const rest = withoutPrefix(name, identity.prefix);
  const [words = "", module = "index"] =
    modules.find(([start]) => startsWithWords(rest, start)) ?? [];
  const member = pascalCase(rest.slice(words.length) || rest);
  if (section === "dataSources") return [module, `get${member}`];
  const isProvider = module === "index" && `${tokenPrefix}${member}`.toLowerCase() === "provider";
  return [module, (isProvider ? pascalCase(identity.name) : tokenPrefix) + member];
}

function startsWithWords(name: string, words: string): boolean {
  return name === words || name.startsWith(`${words}_`);
}

/** Longest first, so that `s3_control` is tried before `s3`. */
function moduleRules(
  names: MemberNames,
  { prefix }: Identity,
  { modules = [] }: Overrides,
  diagnostics: Diagnostic[],
): ModuleRule[] {
  const members = [...names.resources, ...names.dataSources].map((name) =>
    withoutPrefix(name, prefix),
  );
  const isList = Array.isArray(modules);
  const rules = Object.entries(modules).map(([key, value]): ModuleRule => {
    const words = (isList ? value : key).replace(/_$/, "");
    if (!members.some((member) => startsWithWords(member, words))) {
      const length = words.split("_").length;
      const starts = members.map((member) => member.split("_", length).join("_"));
      const bare = withoutPrefix(words, prefix);
      const hint = bare === words ? didYouMean(words, new Set(starts)) : `Did you mean "${bare}"?`;
      const details = { what: "names that start with", name: `${prefix}_${words}`, hint };
      diagnostics.push(
        catalogue("unknown-member", ["modules", isList ? Number(key) : key], details),
      );
    }
    return [words, isList ? lowerFirst(pascalCase(words)) : value];
  });
  return rules.sort(([a], [b]) => b.length - a.length);
}

function selection(
  names: MemberNames,
  overrides: Overrides,
  diagnostics: Diagnostic[],
): (name: string) => boolean {
  const all = SECTIONS.flatMap((section) => names[section]);
  const [included, excluded] = (["include", "exclude"] as const).map((key) => {
    const matched = overrides[key]?.flatMap((pattern, index) => {
      const matches = all.filter((name) => matchesPattern(name, pattern));
      if (matches.length > 0) return matches;
      const what = "resource, data source or function";
      const details = { what, name: pattern, hint: didYouMean(pattern, all) };
      diagnostics.push(catalogue("unknown-member", [key, index], details));
      return [];
    });
    return matched && new Set(matched);
  });
  return (name) => (included?.has(name) ?? true) && !excluded?.has(name);
}

function matchesPattern(name: string, pattern: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return name === pattern;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    at = found < 0 || at === Infinity ? Infinity : found + part.length;
  }
  return name.endsWith(last) && at <= name.length - last.length;
}

function unknownMember(names: MemberNames, section: Section, name: string): Diagnostic {
  const elsewhere = SECTIONS.find((other) => names[other].includes(name));
  const prefixed = names[section].find((known) => known.slice(known.indexOf("_") + 1) === name);
  const hint = elsewhere
    ? `It is a ${NOUNS[elsewhere]}, so put it under ${elsewhere}.`
    : prefixed
      ? `Did you mean "${prefixed}"?`
      : didYouMean(name, names[section]);
  return catalogue("unknown-member", [section, name], { what: NOUNS[section], name, hint });
}

export function checkToken(token: string, pkg: string, path: Path): Diagnostic[] {
  const [owner, middle = "", name = ""] = token.split(":");
  // Without a last path part, the schema's moduleFormat would put the member in the root module.
  const module =
    middle.includes("/") || middle === "index" ? middle : `${middle}/${lowerFirst(name)}`;
  if (owner === pkg && module === middle) return [];
  const expected = `a token of the form ${pkg}:module/name:Name`;
  const hint = `Did you mean "${pkg}:${module}:${name}"?`;
  return [catalogue("invalid-override", path, { expected, hint })];
}
