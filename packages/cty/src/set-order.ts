// The order in which Terraform sends a set. The plugin framework pairs the members of a plan, a
// configuration and a prior state by index, so in any other order it mixes up their computed values.
import type { CtySequence, CtyValue } from "./value.ts";

/** Each level of nested sets asks for the order of the sets beneath it. */
const orders = new WeakMap<CtySequence, readonly CtyValue[]>();

/** A set's members as go-cty sorts them: the known ones, then the unknown ones, then null. */
export function sortedMembers(set: CtySequence): readonly CtyValue[] {
  if (set.elements.length < 2) return set.elements;
  let sorted = orders.get(set);
  if (!sorted) {
    sorted = set.elements
      .map((member) => ({ member, key: sortKey(member) }))
      .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
      .map(({ member }) => member);
    orders.set(set, sorted);
  }
  return sorted;
}

function sortKey(member: CtyValue): string {
  switch (member.kind) {
    case "null":
      return "2";
    case "unknown":
      return "1";
    case "dynamic":
      return sortKey(member.value);
    case "string":
      return `0${utf8(member.value)}`;
    case "number":
      return `0${numberKey(member.decimal)}`;
    default:
      return `0${utf8(hashText(member))}`;
  }
}

/** One character for each byte. JavaScript compares UTF-16, which puts emoji elsewhere than Go does. */
function utf8(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** Text that sorts as the numbers do, however many digits they have. */
function numberKey(decimal: string): string {
  const [whole = "", fraction = ""] = decimal.replace("-", "").split(".");
  const length = whole === "Infinity" ? "9".repeat(10) : String(whole.length).padStart(10, "0");
  const size = length + whole + fraction;
  if (!decimal.startsWith("-")) return `+${size}`;
  // The larger a negative number's size, the earlier it comes, and "~" is after every digit.
  return `*${size.replace(/\d/g, (digit) => String(9 - Number(digit)))}~`;
}

/** The text by which go-cty hashes a value, and orders all but strings and numbers. */
function hashText(value: CtyValue): string {
  const all = (members: readonly CtyValue[]): string =>
    members.map((member) => `${hashText(member)};`).join("");
  switch (value.kind) {
    case "null":
      return "~";
    case "unknown":
      return "?";
    case "bool":
      return value.value ? "T" : "F";
    case "string":
      return goQuoted(value.value);
    case "number":
      return tenDigits(value.decimal);
    case "dynamic":
      return hashText(value.value);
    case "list":
      return `[${all(value.elements)}]`;
    case "set":
      return `[${all(sortedMembers(value))}]`;
    case "tuple":
      return `<${all(value.elements)}>`;
    default: {
      const entries = Array.from(value.entries, ([key, member]) => ({
        key,
        member,
        at: utf8(key),
      }));
      entries.sort((a, b) => (a.at < b.at ? -1 : 1));
      if (value.kind === "object") return `<${all(entries.map(({ member }) => member))}>`;
      return `{${entries.map(({ key, member }) => `${goQuoted(key)}:${hashText(member)};`).join("")}}`;
    }
  }
}

const ESCAPED = '\x07\b\f\n\r\t\v"\\';
const ESCAPES = 'abfnrtv"\\';

/** Go's `%q`. */
function goQuoted(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const short = ESCAPES[ESCAPED.indexOf(character)];
    if (short) return `\\${short}`;
    const code = character.codePointAt(0) as number;
    const [mark, width] = code < 0x80 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
    return `\\${mark}${code.toString(16).padStart(width, "0")}`;
  });
  return `"${escaped}"`;
}

/** Go's `%.10g`, which rounds a tie to an even digit. */
function tenDigits(decimal: string): string {
  const sign = decimal.startsWith("-") ? "-" : "";
  if (decimal.endsWith("Infinity")) return `${sign || "+"}Inf`;
  if (decimal === "0") return decimal;
  const [whole = "", fraction = ""] = decimal.slice(sign.length).split(".");
  const first = (whole + fraction).search(/[1-9]/);
  const significant = (whole + fraction).slice(first);
  const kept = Number(significant.slice(0, 10).padEnd(10, "0"));
  const rest = significant.slice(10);
  const roundsUp = /^50*$/.test(rest) ? kept % 2 === 1 : rest > "5";
  const digits = String(kept + Number(roundsUp));
  const exponent = whole.length - first - 1 + (digits.length - 10);
  if (exponent >= -4 && exponent < 10) {
    return sign + Number(`${digits}e${exponent - digits.length + 1}`);
  }
  const mantissa = Number(`${digits}e${1 - digits.length}`);
  const power = String(Math.abs(exponent)).padStart(2, "0");
  return `${sign}${mantissa}e${exponent < 0 ? "-" : "+"}${power}`;
}
