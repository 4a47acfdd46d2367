import { equals } from "@corbel/values";
import type { ReadRequest } from "./contract.ts";

/** The output in which each front end keeps its bookkeeping. */
export const BOOKKEEPING_KEY = "__corbel";

/**
 * Why the engine reads a resource, which it does not say. "import" also covers a `get` by id alone.
 * "get" comes with state from the user's program, which nothing has checked.
 *
 * Only the output `__corbel` proves a refresh. State that another implementation wrote lacks it, and
 * is told from a `get` by having outputs that differ from its inputs.
 */
export function purposeOfRead({
  state,
  inputs = {},
}: Pick<ReadRequest, "state" | "inputs">): "import" | "get" | "refresh" {
  if (Object.hasOwn(state, BOOKKEEPING_KEY)) return "refresh";
  if (!equals(state, inputs, { ignoreMarks: true })) return "refresh";
  return Object.keys(state).length === 0 ? "import" : "get";
}
