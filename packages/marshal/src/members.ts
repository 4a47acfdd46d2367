import { MAX_DEPTH, setOwn } from "@corbel/values";
import { inMember, tooDeep } from "./fault.ts";
import { checkWellFormed } from "./wire.ts";

/** Converts each item, holes included, and gives a fault its index. */
export function mapItems<From, To>(
  list: readonly From[],
  depth: number,
  convert: (item: From) => To,
): To[] {
  if (depth >= MAX_DEPTH) throw tooDeep();
  const results: To[] = [];
  try {
    for (const item of list) results.push(convert(item));
  } catch (error) {
    throw inMember(error, results.length, list);
  }
  return results;
}

/** Converts each member that is not `undefined`, and gives a fault its key. */
export function mapMembers<From, To>(
  object: Readonly<Record<string, From>>,
  depth: number,
  convert: (member: From, key: string) => To,
): Record<string, To> {
  if (depth >= MAX_DEPTH) throw tooDeep();
  const results: Record<string, To> = {};
  for (const [key, member] of Object.entries(object)) {
    try {
      if (member !== undefined) setOwn(results, checkWellFormed(key), convert(member, key));
    } catch (error) {
      throw inMember(error, key, object);
    }
  }
  return results;
}
