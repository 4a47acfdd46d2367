import { type CtyValue, cty, parseNumber } from "@corbel/cty";
import { isResourceReference, kindOf, type Unmarked } from "@corbel/values";
import { type Mapping, type PrimitiveMapping, shown } from "./mapping.ts";

/** The spellings that Go accepts, and so Terraform's providers and Pulumi's SDKs. */
export function parseBoolean(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

/** Decimal text as a number, where that rounds nothing. */
export function exactNumber(text: string): number | undefined {
  const decimal = parseNumber(text)?.decimal;
  if (decimal === undefined) return undefined;
  const number = Number(decimal);
  return cty.number(number).decimal === decimal ? number : undefined;
}

/** Gives `undefined` when the value does not fit. */
export function primitiveToTerraform(
  { terraform, pulumi }: PrimitiveMapping,
  value: Unmarked,
): CtyValue | undefined {
  if (typeof value === "string") {
    if (terraform === "string") return cty.string(value);
    if (terraform === "number") {
      const number = value === "" ? cty.null : parseNumber(value);
      const isFraction = number?.kind === "number" && number.decimal.includes(".");
      return pulumi === "integer" && isFraction ? undefined : number;
    }
    return value === "true" || value === "false" ? cty.bool(value === "true") : undefined;
  }
  if (typeof value === "boolean") {
    if (terraform === "bool") return cty.bool(value);
    return terraform === "string" ? cty.string(String(value)) : undefined;
  }
  if (typeof value === "number") {
    if (terraform === "bool" || Number.isNaN(value)) return undefined;
    if (pulumi === "integer" && !Number.isInteger(value)) return undefined;
    const number = cty.number(value);
    return terraform === "number" ? number : cty.string(number.decimal);
  }
  if (terraform !== "string" || !isResourceReference(value)) return undefined;
  const id = value.id ?? value.urn;
  return typeof id === "string" ? cty.string(id) : cty.unknown;
}

/** Text that cannot be read as the overridden type stays text, so that nothing is lost. */
export function textToPulumi({ pulumi }: PrimitiveMapping, text: string): Unmarked {
  if (pulumi === "string") return text;
  if (text === "") return null;
  if (pulumi === "boolean") return parseBoolean(text) ?? text;
  const number = exactNumber(text);
  return number === undefined || (pulumi === "integer" && !Number.isInteger(number))
    ? text
    : number;
}

/** Names a mapping's Pulumi type in a sentence. */
export function describeMapping(mapping: Mapping): string {
  const visible = shown(mapping);
  switch (visible.kind) {
    case "primitive":
      return withArticle(visible.pulumi);
    case "asset":
      return visible.archive ? "an archive" : "an asset";
    case "dynamic":
      return "plain data";
    case "list":
    case "set":
      return "an array";
    case "tuple":
      return `an array of ${visible.elements.length}`;
    default:
      return withArticle(visible.kind);
  }
}

export function describeValue(value: unknown): string {
  const kind = kindOf(value);
  if (kind === undefined) return "something that is no Pulumi value";
  if (kind === "null" || Number.isNaN(value)) return String(value);
  if (kind === "number" && !Number.isInteger(value)) return "a fraction";
  if (kind === "bytes") return "text that is not UTF-8";
  return withArticle(kind === "resource" ? "resource reference" : kind);
}

function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}
