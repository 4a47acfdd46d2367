import { type Diagnostic, didYouMean, type Path } from "@corbel/diagnostics";
import { getOwn } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import type { Identity } from "./members.ts";
import { memberHint, type Named, patternHint } from "./overrides/hints.ts";
import { isPattern, matchesPattern } from "./overrides/rules.ts";
import type { Overrides, ResourceOverride } from "./overrides/types.ts";

/** Where two members would get one token, that of the earlier section keeps it. */
export const SECTIONS = ["resources", "dataSources", "functions", "ephemeralResources"] as const;

export type Section = (typeof SECTIONS)[number];

/** The Terraform names that a provider has. */
export type MemberNames = Readonly<Record<Section, readonly string[]>>;

/** The token of each member that is bridged, by Terraform name, in the order of those names. */
export type Tokens = Readonly<Record<Section, ReadonlyMap<string, string>>>;

/** What a key that matches no member of these sections may have been meant as. */
type HintFor = (key: string, sections: readonly Section[]) => string | undefined;

const NOUNS = {
  resources: "resource",
  dataSources: "data source",
  functions: "function",
  ephemeralResources: "ephemeral resource",
};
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
  const modules = moduleRules(names, identity, overrides, diagnostics);
  const namedIn = (section: Section): Named[] =>
    names[section].map((terraformName) => {
      const token = getOwn(overrides[section] ?? {}, terraformName)?.token;
      const [module, name] = token
        ? [moduleOf(token), nameOf(token)]
        : defaultName(section, terraformName, identity, modules, overrides);
      return { terraformName, module, name };
    });
  const hintFor: HintFor = (key, sections) =>
    isPattern(key)
      ? patternHint(
          key,
          sections.flatMap((section) => names[section]),
          identity.prefix,
        )
      : memberHint(key, sections.flatMap(namedIn));
  const isBridged = selection(names, overrides, hintFor, diagnostics);
  const tokens = {
    resources: new Map(),
    dataSources: new Map(),
    functions: new Map(),
    ephemeralResources: new Map(),
  };
  /** The schema's rule: tokens clash when they are equal but for case and the last path part. */
  const owners = new Map<string, string>();
  const claim = (token: string, name: string): string | undefined => {
    const key = `${moduleOf(token)}:${nameOf(token)}`.toLowerCase();
    const owner = owners.get(key);
    if (owner === undefined) owners.set(key, name);
    return owner;
  };
  const claimGiven = (token: string, name: string, path: Path): void => {
    diagnostics.push(...checkToken(token, identity.name, path));
    const other = claim(token, name);
    if (other) diagnostics.push(catalogue("token-clash", path, { token, other }));
  };

  for (const section of SECTIONS) {
    for (const [name, entry] of Object.entries<ResourceOverride>(overrides[section] ?? {})) {
      const path = [section, name] as const;
      const matches = membersMatching(names[section], name);
      if (isPattern(name)) diagnostics.push(...tokensInRule(entry, path));
      if (matches.length === 0) diagnostics.push(noSuchMember(names, path, hintFor));
      else if (!matches.some(isBridged))
        diagnostics.push(catalogue("excluded-member", path, { name }));
      else if (!isPattern(name)) {
        if (entry.token !== undefined) claimGiven(entry.token, name, [...path, "token"]);
        entry.deprecatedTokens?.forEach((token, index) => {
          claimGiven(token, name, [...path, "deprecatedTokens", index]);
        });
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

export function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

/** `s3_bucket` gives `S3Bucket`. */
export function pascalCase(name: string): string {
  return name
    .split(/[^A-Za-z0-9]+/)
    .map(upperFirst)
    .join("");
}

/** A token in the form that the schema's `moduleFormat` asks for. */
export function makeToken(pkg: string, module: string, member: string): string {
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
  if (section === "ephemeralResources") return [module, `ephemeral${member}`];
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
  const members = [...names.resources, ...names.dataSources, ...names.ephemeralResources].map(
    (name) => withoutPrefix(name, prefix),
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
  hintFor: HintFor,
  diagnostics: Diagnostic[],
): (name: string) => boolean {
  const all = SECTIONS.flatMap((section) => names[section]);
  const [included, excluded] = (["include", "exclude"] as const).map((key) => {
    const matched = overrides[key]?.flatMap((pattern, index) => {
      const matches = membersMatching(all, pattern);
      if (matches.length > 0) return matches;
      const what = "resource, data source or function";
      const details = { what, name: pattern, hint: hintFor(pattern, SECTIONS) };
      diagnostics.push(catalogue("unknown-member", [key, index], details));
      return [];
    });
    return matched && new Set(matched);
  });
  return (name) => (included?.has(name) ?? true) && !excluded?.has(name);
}

function membersMatching(names: readonly string[], key: string): string[] {
  if (isPattern(key)) return names.filter((name) => matchesPattern(name, key));
  return names.includes(key) ? [key] : [];
}

function tokensInRule(entry: ResourceOverride, path: Path): Diagnostic[] {
  return (["token", "aliases", "deprecatedTokens"] as const)
    .filter((option) => entry[option] !== undefined)
    .map((option) => catalogue("token-in-rule", [...path, option]));
}

function noSuchMember(
  names: MemberNames,
  path: readonly [Section, string],
  hintFor: HintFor,
): Diagnostic {
  const [section, key] = path;
  const other = SECTIONS.find((one) => membersMatching(names[one], key).length > 0);
  const verb = isPattern(key) ? "matches" : "is";
  const hint = other
    ? `It ${verb} ${other === "ephemeralResources" ? "an" : "a"} ${NOUNS[other]}, so put it under ${other}.`
    : hintFor(key, [section]);
  const what = NOUNS[section];
  if (!isPattern(key)) return catalogue("unknown-member", path, { what, name: key, hint });
  const cause = `the provider has no ${what} like ${JSON.stringify(key)}`;
  return catalogue("idle-rule", path, { cause, hint });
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
