import { isArray, type Value } from "@corbel/values";
import { type Mapping, type PrimitiveMapping, shown } from "./mapping.ts";
import { exactNumber, parseBoolean } from "./primitives.ts";
import { parseText } from "./text.ts";

/**
 * An environment variable's text as the mapping's Pulumi type, or `undefined` if it does not parse.
 * Scalars and lists of them are read as the generated SDKs read them, and the rest as JSON.
 */
export function readVariable(mapping: Mapping, text: string): Value | undefined {
  const visible = shown(mapping);
  if (visible.kind === "primitive") return readScalar(visible, text);
  const item = "flat" in visible ? shown(visible.element) : undefined;
  if (item?.kind !== "primitive") return parseText(mapping, text) ?? undefined;
  const json = parseText(mapping, text) ?? null;
  const items = isArray(json) ? json : text.split(";").map((part) => readScalar(item, part));
  const fits = (member: Value | undefined): member is Value =>
    item.pulumi === "integer" ? Number.isInteger(member) : typeof member === item.pulumi;
  return items.every(fits) ? items : undefined;
}

function readScalar({ pulumi }: PrimitiveMapping, text: string): Value | undefined {
  if (pulumi === "string") return text;
  if (pulumi === "boolean") return parseBoolean(text.trim());
  const digits = text.trim().replace(/(?<=\d)_(?=\d)/g, "");
  const number = Number(digits);
  if (digits === "" || !Number.isFinite(number)) return undefined;
  if (pulumi === "integer" && !Number.isInteger(number)) return undefined;
  const decimal = /^0[xob]/i.test(digits) ? String(BigInt(digits)) : digits;
  // A number that a double would round stays text, which converts exactly.
  return exactNumber(decimal) ?? decimal;
}
