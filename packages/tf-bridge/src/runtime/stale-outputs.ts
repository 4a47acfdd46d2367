import type { Change } from "@corbel/provider/host";
import { getOwn, isArray, isMarked, isObject, kindOf, type Properties, walk } from "@corbel/values";
import { UPSTREAM_KEYS } from "./adoption.ts";
import { leavesOf } from "./leaves.ts";
import { RECORD_KEY } from "./stored-state.ts";

const NOT_OUTPUTS = new Set(["id", RECORD_KEY, ...UPSTREAM_KEYS]);

/**
 * The engine keeps an unchanged resource's stored outputs. These changes ask for an update that
 * only rewrites them: where one has become secret, or overrides have given it a new name or shape.
 */
export function staleOutputs(stored: Properties, current: Properties): Change[] {
  const names = Object.keys(current).filter((name) => {
    const now = leavesOf(current[name] ?? null);
    if (now.secret.size === 0) return false;
    const { plain } = leavesOf(getOwn(stored, name) ?? null);
    return [...now.secret].some((text) => plain.has(text) && !now.plain.has(text));
  });
  // A provider's upgrade may add outputs or drop some. Only a move does both.
  const [before, after] = [shapeOf(stored), shapeOf(current)];
  if ([...before.keys()].some((place) => !after.has(place))) {
    for (const [place, name] of after) if (!before.has(place)) names.push(name);
  }
  return Array.from(new Set(names), (name) => ({ path: [name], kind: "update" }));
}

/** The place and kind of each leaf, whatever its index, with the output that it lies in. */
function shapeOf(outputs: Properties): Map<string, string> {
  const places = new Map<string, string>();
  walk(outputs, (node, path, descend) => {
    const name = path[0] as string;
    if (NOT_OUTPUTS.has(name) || node === null) return node;
    if (isMarked(node) || isArray(node) || isObject(node)) return descend(node);
    const steps = path.map((step) => (typeof step === "number" ? 0 : step));
    places.set(JSON.stringify([...steps, kindOf(node)]), name);
    return node;
  });
  return places;
}
