import { DiagnosticError, type Path } from "@corbel/diagnostics";
import {
  containsUnknown,
  equals,
  getOwn,
  isArray,
  isObject,
  isUnknown,
  MAX_DEPTH,
  type Properties,
  type Unmarked,
  unmark,
  type Value,
} from "@corbel/values";
import { t } from "./builders.ts";
import { catalogue } from "./catalogue.ts";
import { Checker } from "./checker.ts";
import type { Descriptor, Fields } from "./descriptor.ts";
import { sameJson } from "./json-text.ts";
import type { Concrete } from "./kinds.ts";
import { createRegistry, type Registry, reaches, resolveShape } from "./registry.ts";

export type Step = Path[number];

/** A node without its marks, and the type that it turned out to have. */
export interface Typed {
  readonly node: Unmarked;
  /** A union only where the node is null, is unknown or fits none of its members. */
  readonly shape: Concrete;
  /** The declared type, and then each member of a union that was chosen on the way to `shape`. */
  readonly layers: readonly Descriptor[];
}

const ANY = t.any();

/** Follows a value and its type down together, for the code that compares and merges values. */
export class Typing {
  readonly #checker: Checker;

  constructor(
    registry: Registry = createRegistry(),
    private readonly unknownsMatch = false,
  ) {
    this.#checker = new Checker(registry, {}, "service");
  }

  shapeOf(type: Descriptor): Concrete {
    return resolveShape(type, this.#checker.registry) ?? ANY.shape;
  }

  of(type: Descriptor, value: Value): Typed {
    const node = unmark(value).value;
    const shape = this.shapeOf(type);
    const known = node !== null && !isUnknown(node);
    const member = shape.kind === "union" && known && this.#checker.memberFor(shape, node);
    if (!member) return { node, shape, layers: [type] };
    const inner = this.of(member, node);
    return { ...inner, layers: [type, ...inner.layers] };
  }

  /** Whether any type in this one, at any depth, passes the test. */
  reaches(type: Descriptor, test: (type: Descriptor) => boolean | undefined): boolean {
    return reaches(type, test, this.#checker.registry);
  }

  /** Whether a type is write-only, or is a list or map of nothing else. */
  isWriteOnly(type: Descriptor): boolean {
    const levels = new Set([type]);
    for (const level of levels) {
      if (level.traits.writeOnly) return true;
      const shape = this.shapeOf(level);
      if (shape.kind === "array" || shape.kind === "map") levels.add(shape.element);
    }
    return false;
  }

  /** Whether a node that has no members, or is of another kind than `old`, is the same as it. */
  sameLeaf(old: Typed, next: Unmarked): boolean {
    if (isUnknown(next)) return this.unknownsMatch && isUnknown(old.node);
    if (equals(old.node, next, { ignoreMarks: true })) return true;
    const isJson = old.shape.kind === "string" && old.shape.json === true;
    return (
      isJson && typeof old.node === "string" && typeof next === "string" && sameJson(old.node, next)
    );
  }

  /** Whether an `equals()` of the old node's type takes the new one for the same. */
  declaredSame(old: Typed, next: Value): boolean {
    return old.layers.some((type) => {
      const same = type.traits.equals;
      if (!same) return false;
      const [a, b] = [old.node, unmark(next).value].map((node) =>
        node === null || containsUnknown(node) ? undefined : this.#checker.toPlain(type, node),
      );
      return a !== undefined && b !== undefined && same(a as never, b as never);
    });
  }
}

/** The type of the object whose members are these fields. */
export function objectOf(fields: Fields): Descriptor {
  return { shape: { kind: "object", name: "", fields }, traits: {} };
}

/** Whether a field that the user leaves out has no value but the one that a service may give it. */
export function mayBeFilledIn({ traits }: Descriptor): boolean {
  return traits.optional === true && traits.default === undefined;
}

/** The type that a shape declares for one member. */
export function memberType(shape: Concrete, step: Step): Descriptor {
  if (shape.kind === "array" || shape.kind === "map") return shape.element;
  return (shape.kind === "object" && getOwn(shape.fields, `${step}`)) || ANY;
}

/** The indices or keys of a node's members. */
export function stepsOf(node: Unmarked): Step[] {
  if (isArray(node)) return [...node.keys()];
  return isObject(node) ? Object.keys(node) : [];
}

/** One member of a node, or null. */
export function memberOf(node: Unmarked, step: Step): Value {
  if (isArray(node)) return node[step as number] ?? null;
  return (isObject(node) ? getOwn(node as Properties, `${step}`) : null) ?? null;
}

/** The path of a member. A value that contains itself ends here. */
export function beneath(path: Path, step: Step): Path {
  if (path.length >= MAX_DEPTH) throw new DiagnosticError(catalogue("too-deep", path.slice(0, 1)));
  return [...path, step];
}
