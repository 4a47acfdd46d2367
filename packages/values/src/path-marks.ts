import type { Path } from "@corbel/diagnostics";
import { equals } from "./equals.ts";
import { mark, secret, unmark } from "./marked.ts";
import { memberAt } from "./path-access.ts";
import {
  isMarked,
  isObject,
  type Marked,
  type Marks,
  type Properties,
  type Value,
} from "./value.ts";
import { walk } from "./walk.ts";

/** The marks that one node had. */
export interface PathMarks extends Marks {
  readonly path: Path;
  /** The node itself, by which `restoreMarks` notices that it has moved. */
  readonly original?: Marked;
}

/** Takes every mark off a value, and hands them back with their paths, outermost first. */
export function removeMarks(value: Properties): { value: Properties; marks: PathMarks[] };
export function removeMarks(value: Value): { value: Value; marks: PathMarks[] };
export function removeMarks(value: Value): { value: Value; marks: PathMarks[] } {
  const marks: PathMarks[] = [];
  const bare = walk(value, (node, path, descend) => {
    if (!isMarked(node)) return descend(node);
    const { secret, dependencies } = node;
    marks.push({ path: [...path], secret, dependencies, original: node });
    return descend(node.value);
  });
  return { value: bare, marks };
}

/**
 * Puts marks back, on a value that may have changed. It errs towards hiding too much:
 * - Where a path no longer exists, the deepest node on it takes the marks. A root object never does.
 * - Where a marked member of an array has changed or moved, the whole array takes them.
 * - Where a secret is no longer at its path, its strings and numbers are secret wherever they are.
 */
export function restoreMarks(value: Properties, marks: readonly PathMarks[]): Properties;
export function restoreMarks(value: Value, marks: readonly PathMarks[]): Value;
export function restoreMarks(value: Value, marks: readonly PathMarks[]): Value {
  if (marks.length === 0) return value;
  const root = newTarget();
  const strays = new Set<Value>();
  for (const entry of marks) {
    const { depth, inPlace } = locate(value, entry);
    if (!inPlace && entry.original?.secret) collectLeaves(entry.original, strays);
    if (depth === 0 && entry.path.length > 0 && isObject(value)) continue;
    addTarget(root, entry.path.slice(0, depth), entry);
  }

  const targets: (Target | undefined)[] = [root];
  return walk(value, (node, path, descend) => {
    const step = path.at(-1);
    const target = step === undefined ? root : targets[path.length - 1]?.members.get(step);
    targets[path.length] = target;
    if (!target && strays.size === 0) return node;
    const result = strays.has(node) ? secret(node) : descend(node);
    return target ? mark(result, target) : result;
  });
}

/** How much of an entry's path leads to the node that should take its marks. */
function locate(value: Value, { path, original }: PathMarks): { depth: number; inPlace: boolean } {
  let node = value;
  let depth = 0;
  for (const step of path) {
    const member = memberAt(unmark(node).value, step);
    if (member === undefined) break;
    node = member;
    depth++;
  }
  const inPlace =
    depth === path.length && (!original || equals(node, original, { ignoreMarks: true }));
  const firstArray = path.findIndex((step) => typeof step === "number");
  return { depth: inPlace || firstArray < 0 ? depth : Math.min(depth, firstArray), inPlace };
}

function collectLeaves(value: Value, leaves: Set<Value>): void {
  walk(value, (node, _path, descend) => {
    if (typeof node === "number" || (typeof node === "string" && node !== "")) leaves.add(node);
    return descend(node);
  });
}

/** The marks to add, as a tree in the value's shape, so that one walk places them all. */
interface Target {
  secret: boolean;
  readonly dependencies: string[];
  readonly members: Map<string | number, Target>;
}

function newTarget(): Target {
  return { secret: false, dependencies: [], members: new Map() };
}

function addTarget(root: Target, path: Path, marks: Marks): void {
  let target = root;
  for (const step of path) {
    const member = target.members.get(step) ?? newTarget();
    target.members.set(step, member);
    target = member;
  }
  target.secret ||= marks.secret ?? false;
  for (const urn of marks.dependencies ?? []) target.dependencies.push(urn);
}
