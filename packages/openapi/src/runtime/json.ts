import { randomUUID } from "node:crypto";
import { getOwn } from "@corbel/values";
import type { KeyPath } from "../model.ts";

/** An object's members, under either Pulumi's names or the service's. */
export type Members = Readonly<Record<string, unknown>>;

/** Whether a value is an object of JSON, and not a list. */
export function isMembers(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a value is neither null nor absent. */
export function isSet(value: unknown): boolean {
  return value !== undefined && value !== null;
}

/** The value at a path. It is null if a step on the way is, and `undefined` if one is absent. */
export function pick(value: unknown, [step, ...rest]: KeyPath = []): unknown {
  if (step === undefined || value === null) return value;
  if (step === "*" && Array.isArray(value)) return value.map((member) => pick(member, rest));
  return typeof value === "object" ? pick(getOwn(value as Members, step), rest) : undefined;
}

/** Whether a text is a whole number that JavaScript would round. */
export function isTooLong(text: string): boolean {
  return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text));
}

/** As `JSON.stringify`, but a bigint is written as a number. */
export function jsonOf(value: unknown): string | undefined {
  const mark = randomUUID();
  const text: string | undefined = JSON.stringify(value, (_, member) =>
    typeof member === "bigint" ? `${mark}${member}${mark}` : member,
  );
  return text?.replaceAll(`"${mark}`, "").replaceAll(`${mark}"`, "");
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * A reply's data, or its text if it is not JSON. A whole number that JavaScript would round becomes
 * a string: as an id, the rounded one would name another object.
 */
export function parseBody(text: string): unknown {
  if (text.trim() === "") return undefined;
  try {
    return JSON.parse(
      /\d{16}/.test(text)
        ? text.replace(STRING_OR_NUMBER, (token) => (isTooLong(token) ? `"${token}"` : token))
        : text,
    );
  } catch {
    return text;
  }
}
