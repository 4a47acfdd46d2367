import { equals, type Value } from "@corbel/values";

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?)(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?/g;

/** Whether `JSON.parse` takes the text. */
export function isJsonText(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Whether two texts are JSON with one meaning. Numbers compare exactly, however long they are. */
export function sameJson(a: string, b: string): boolean {
  if (!isJsonText(a) || !isJsonText(b)) return false;
  try {
    return equals(exactly(a), exactly(b));
  } catch {
    // Too deep to compare, so reported as a change.
    return false;
  }
}

/** A double would round a long id, so each number becomes a string that no real string can equal. */
function exactly(text: string): Value {
  const tagged = text.replace(TOKENS, (token, sign, whole, fraction = "", exponent = "0") => {
    if (whole === undefined) return `"s${token.slice(1)}`;
    const digits = `${whole}${fraction}`.replace(/^0+/, "");
    const length = digits.search(/[1-9]0*$/) + 1;
    if (length === 0) return '"n0"';
    const power = BigInt(exponent) + BigInt(digits.length - length - fraction.length);
    return `"n${sign}${digits.slice(0, length)}e${power}"`;
  });
  return JSON.parse(tagged);
}
