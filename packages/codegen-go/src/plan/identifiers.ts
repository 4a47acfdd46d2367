import { enumMemberText, upperFirst } from "@corbel/codegen";
import type { EnumValueSpec } from "@corbel/schema";

const words = (list: string): string[] => list.trim().split(/\s+/);

export const KEYWORDS: ReadonlySet<string> = new Set(
  words(`break case chan const continue default defer else fallthrough for func go goto if import
    interface map package range return select struct switch type var`),
);

export const PREDECLARED: readonly string[] = words(`any append bool byte cap clear close
  comparable complex complex128 complex64 copy delete error false float32 float64 imag init int
  int16 int32 int64 int8 iota len make max min new nil panic print println real recover rune string
  true uint uint16 uint32 uint64 uint8 uintptr`);

/** Letters outside the basic plane are left out, as Node may know newer ones than Go does. */
const ILLEGAL = /[^\p{L}\p{Nd}_]|[\u{10000}-\u{10ffff}]/gu;

/** The Go name of a member or property, before any clash is resolved. */
export function exportedName(name: string): string {
  if (/^[A-Za-z]\w*$/.test(name)) return name.charAt(0).toUpperCase() + name.slice(1);
  const title = name.replace(/^\$+/, "").split("-").map(upperFirst).join("").replace(ILLEGAL, "_");
  // Reflection cannot reach a field that does not begin with a capital.
  return /^\p{Lu}/u.test(title) ? title : `X${title}`;
}

/** The name of a parameter, which must not hide anything that the SDK declares. */
export function parameterName(name: string): string {
  return exportedName(name).replace(/^./, (first) =>
    /[A-Z]/.test(first) ? first.toLowerCase() : `x${first}`,
  );
}

/** What only the SDK uses is named after an exported name that it owns, so it cannot clash. */
export function hiddenName(exported: string): string {
  return `_${exported}`;
}

export function enumConstantName(typeName: string, value: Readonly<EnumValueSpec>): string {
  const text = enumMemberText(value);
  const parts = text.replace(/^\$+/, "").replace(/-$/, "").split("-").map(upperFirst);
  const member = parts
    .join(text.startsWith("$") ? "" : "_")
    .replace(ILLEGAL, "_")
    .replace(/^(?=\p{Nd})/u, "_")
    .replace(/_+/g, "_");
  return typeName + (/^[^_]+_/.test(member) ? "_" : "") + member;
}

/** The name in a package clause. */
export function packageName(folder: string): string {
  const name = folder.replaceAll("-", "").replace(/\W/g, "_");
  if (!/^_*[A-Za-z]/.test(name)) return `pkg${name}`;
  // The go command takes `main` for a program, and skips `documentation`.
  const special = name === "main" || name === "documentation" || name.endsWith("_test");
  return special || KEYWORDS.has(name) ? `${name}_` : name;
}
