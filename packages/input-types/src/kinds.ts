import { type Kind, kindOf } from "@corbel/values";
import type { Shape } from "./descriptor.ts";

export type Concrete = Exclude<Shape, { kind: "ref" }>;

const JSON_KINDS: readonly Kind[] = ["null", "boolean", "number", "string", "array", "object"];

/** Whether a known node is the right kind of thing for a shape, whatever it holds. */
export function hasKind(shape: Exclude<Concrete, { kind: "union" }>, node: unknown): boolean {
  const kind = kindOf(node);
  switch (shape.kind) {
    case "any":
      return kind !== undefined;
    case "json":
      return JSON_KINDS.includes(kind as Kind);
    case "integer":
      return Number.isInteger(node);
    case "literal":
      return kind === typeof shape.value;
    case "enum":
      return kind === (shape.base === "integer" ? "number" : shape.base);
    case "map":
      return kind === "object";
    case "asset":
      return kind === "asset" || kind === "archive";
    default:
      return kind === shape.kind;
  }
}

const WORDS: Readonly<Record<string, string>> = {
  null: "null",
  any: "a Pulumi value",
  json: "a JSON value",
  resource: "a resource reference",
  bytes: "text that is not valid UTF-8",
};

function inWords(kind: string): string {
  return WORDS[kind] ?? `${/^[aeiou]/i.test(kind) ? "an" : "a"} ${kind}`;
}

export function describeShape(shape: Shape): string {
  switch (shape.kind) {
    case "union":
      return shape.members.map((member) => describeShape(member.shape)).join(" or ");
    case "literal":
      return JSON.stringify(shape.value);
    case "enum":
      return inWords(shape.base);
    case "object":
      return `an object (${shape.name})`;
    case "ref":
      return shape.name;
    default:
      return inWords(shape.kind);
  }
}

/** Says what kind of thing a node is, and never what it holds. */
export function describeNode(node: unknown): string {
  if (typeof node === "number" && !Number.isInteger(node)) return "a number that is not whole";
  if (node === undefined) return "undefined";
  return inWords(kindOf(node) ?? (node as object).constructor?.name ?? typeof node);
}
