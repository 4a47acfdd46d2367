const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;
const INFINITY = /^([+-]?)(?:[iI]nf|Infinity)$/;

/** Three times float64's range. Without a limit, a few bytes could ask for gigabytes of zeros. */
const MAX_EXPONENT = 1000;

/** The one spelling of a number: plain digits with no exponent and no needless sign or zero. */
export function canonicalDecimal(text: string): string | undefined {
  const match = DECIMAL.exec(text);
  if (!match) {
    const infinite = INFINITY.exec(text);
    return infinite ? `${infinite[1] === "-" ? "-" : ""}Infinity` : undefined;
  }
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const digits = whole + fraction;
  if (digits === "" || Math.abs(Number(exponent)) > MAX_EXPONENT) return undefined;
  const start = digits.search(/[1-9]/);
  if (start < 0) return "0";
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  const point = whole.length + Number(exponent) - start;
  return (sign === "-" ? "-" : "") + placePoint(digits.slice(start, end), point);
}

function placePoint(digits: string, point: number): string {
  if (point <= 0) return `0.${"0".repeat(-point)}${digits}`;
  if (point >= digits.length) return digits.padEnd(point, "0");
  return `${digits.slice(0, point)}.${digits.slice(point)}`;
}
