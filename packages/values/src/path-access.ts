import type { Path } from "@corbel/diagnostics";
import { mark, unmark } from "./marked.ts";
import { getOwn } from "./own.ts";
import {
  isArray,
  isObject,
  isUnknown,
  MAX_DEPTH,
  type Properties,
  type Unmarked,
  type Value,
} from "./value.ts";
import { tooDeep } from "./walk.ts";

type Step = Path[number];

export function memberAt(container: Unmarked, step: Step): Value | undefined {
  if (typeof step === "number") return isArray(container) ? container[step] : undefined;
  return isObject(container) ? getOwn(container, step) : undefined;
}

/**
 * The value at a path, or `undefined`. It carries the marks of every node above it, so a part of a
 * secret is secret; and a part of an unknown is unknown. `"*"` is an ordinary key here.
 */
export function getAt(value: Value, path: Path): Value | undefined {
  let node = value;
  for (const step of path) {
    const parent = unmark(node);
    if (isUnknown(parent.value)) return node;
    const member = memberAt(parent.value, step);
    if (member === undefined) return undefined;
    node = mark(member, parent);
  }
  return node;
}

/**
 * A copy with `member` at the path, keeping the marks above it and making missing containers.
 * An `undefined` member removes a key, or leaves null in an array. The result is `undefined` when
 * the path does not fit: it crosses another kind of value, or would leave a gap in an array.
 */
export function setAt(
  value: Properties,
  path: Path,
  member: Value | undefined,
): Properties | undefined;
export function setAt(value: Value, path: Path, member: Value | undefined): Value | undefined;
export function setAt(value: Value, path: Path, member: Value | undefined): Value | undefined {
  if (path.length > MAX_DEPTH) throw tooDeep(path);
  if (member === undefined && getAt(value, path) === undefined) return value;

  function rebuild(node: Value, depth: number): Value | undefined {
    const step = path[depth] as Step;
    const marks = unmark(node);
    const container = marks.value ?? (typeof step === "number" ? [] : {});
    if (depth === path.length - 1) return remark(withMember(container, step, member), marks);
    const child = rebuild(memberAt(container, step) ?? null, depth + 1);
    return child === undefined ? undefined : remark(withMember(container, step, child), marks);
  }

  return path.length === 0 ? undefined : rebuild(value, 0);
}

function remark(value: Value | undefined, marks: ReturnType<typeof unmark>): Value | undefined {
  return value === undefined ? undefined : mark(value, marks);
}

function withMember(container: Unmarked, step: Step, member: Value | undefined): Value | undefined {
  if (typeof step === "number") {
    if (!isArray(container) || step < 0 || step > container.length) return undefined;
    return container.toSpliced(step, 1, member ?? null);
  }
  if (!isObject(container)) return undefined;
  if (member !== undefined) return { ...container, [step]: member };
  const { [step]: _removed, ...rest } = container;
  return rest;
}

/** Whether `path` is at or beneath `pattern`, in which `"*"` stands for any one key or index. */
export function matchesPath(pattern: Path, path: Path): boolean {
  return (
    pattern.length <= path.length &&
    pattern.every((step, index) => step === "*" || step === path[index])
  );
}

/** Every path in the value that `pattern` names exactly, with each `"*"` filled in. */
export function expandPath(value: Value, pattern: Path): Path[] {
  let found: { node: Value; path: Path }[] = [{ node: value, path: [] }];
  for (const wanted of pattern) {
    found = found.flatMap(({ node, path }) => {
      const container = unmark(node).value;
      return (wanted === "*" ? stepsOf(container) : [wanted]).flatMap((step) => {
        const member = memberAt(container, step);
        return member === undefined ? [] : [{ node: member, path: [...path, step] }];
      });
    });
  }
  return found.map(({ path }) => path);
}

function stepsOf(container: Unmarked): Step[] {
  if (isArray(container)) return [...container.keys()];
  return isObject(container) ? Object.keys(container) : [];
}
