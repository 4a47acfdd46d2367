import { enumMemberText, upperFirst } from "@corbel/codegen";
import type { EnumValueSpec, PackageInfo } from "@corbel/schema";

/** Python 3's keywords, and the two of Python 2 that published SDKs still avoid. */
const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally
   for from global if import in is lambda nonlocal not or pass raise return try while with yield
   exec print`.split(/\s+/),
);

/** Published before the rule took its present form. */
const FROZEN = new Map([
  ["openXJsonSerDe", "open_x_json_ser_de"],
  ["GetPublicIPs", "get_public_i_ps"],
  ["GetUptimeCheckIPs", "get_uptime_check_i_ps"],
]);

/** The generated files of a module, which no submodule or member may be named after. */
export const SUPPORT_FILES: ReadonlySet<string> = new Set([
  "outputs",
  "_inputs",
  "_corbel",
  "_enums",
  "_utilities",
  "_typing",
]);

const ILLEGAL = /[^\p{L}\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}]|\P{XID_Continue}/gu;
const WORD_BREAK = /(?<=\P{Lu})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}[^\p{Lu}\p{Nd}s])/gu;
const CAMEL_CASE = /^[a-z][a-z\d]*(?:[A-Z][a-z\d]+)*$/;

/** Python compares identifiers in NFKC, so names that differ otherwise must be seen to clash. */
function legalCharacters(text: string): string {
  return text.normalize("NFKC").replace(ILLEGAL, "_");
}

function identifier(text: string): string {
  if (KEYWORDS.has(text)) return `${text}_`;
  if (/^[A-Za-z]/.test(text) || text === "__proto__") return text;
  // Inside a class Python rewrites `__x`, and it keeps `__x__` for its own methods.
  return /^[_\p{XID_Start}]/u.test(text) ? text.replace(/^_+/, "_") : `_${text}`;
}

export function isIdentifier(text: string): boolean {
  return identifier(legalCharacters(text)) === text;
}

export function snakeCase(name: string): string {
  const frozen = FROZEN.get(name);
  if (frozen) return frozen;
  // Nearly every name is simple, and the full rule is several times slower.
  if (CAMEL_CASE.test(name)) return identifier(name.replace(/[A-Z]/g, "_$&").toLowerCase());
  return identifier(legalCharacters(name).replace(WORD_BREAK, "_").toLowerCase().normalize("NFKC"));
}

export function className(name: string): string {
  if (/^[A-Z][A-Za-z\d]*$/.test(name)) return identifier(name);
  return identifier(legalCharacters(name.split("-").map(upperFirst).join("")));
}

/** Also the name of a resource's file. */
export function functionName(name: string): string {
  return snakeCase(upperFirst(name));
}

/** The name that published SDKs have, and then the readable one: `TAG_S_ONLY` and `TAGS_ONLY`. */
export function enumMemberNames(enumName: string, member: EnumValueSpec): [string, string] {
  const text = enumMemberText(member) || "empty";
  // A run of capitals that ends a word has no new word in it.
  const readable = text.replace(/(?<=\p{Lu})\p{Lu}{1,99}(?=[^\p{L}\p{Nd}])/gu, (rest) =>
    rest.toLowerCase(),
  );
  return [constantName(enumName, text), constantName(enumName, readable)];
}

function constantName(enumName: string, text: string): string {
  const own = snakeCase(text);
  const full = own.startsWith("_") ? snakeCase(enumName) + own : own;
  // `enum` keeps names with a leading underscore for itself.
  return legalCharacters(full.replace(/^_/, "value_").toUpperCase()).replace(/_+/g, "_");
}

export function packageName({ language, namespace, name }: PackageInfo): string {
  return language.python.packageName || `${namespace || "pulumi"}_${name}`.replaceAll("-", "_");
}

/** The folder of a schema's module, inside the package's own. */
export function modulePath({ language }: PackageInfo, module: string): string {
  const { moduleNameOverrides = {} } = language.python;
  const override = Object.hasOwn(moduleNameOverrides, module)
    ? moduleNameOverrides[module]
    : undefined;
  return (override ?? module.toLowerCase())
    .split("/")
    .filter((part) => part !== "")
    .map((part) => identifier(legalCharacters(part)))
    .map((part) => (SUPPORT_FILES.has(part) ? `${part}_` : part))
    .join("/");
}

/** Joins folders and names with dots. The root's empty path is left out. */
export function dotted(...parts: string[]): string {
  return parts
    .filter((part) => part !== "")
    .join(".")
    .replaceAll("/", ".");
}
