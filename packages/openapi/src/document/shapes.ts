// JSON Schema in all its dialects, reduced to what a provider needs to know of a value.
import type { Scalar } from "../model.ts";
import { Nesting, unlessBroken } from "../unusable.ts";
import { type Document, isNode, listOf, type Node, nodeOf, textOf } from "./load.ts";

/** The kinds of JSON, but for null. */
export type Kind = "string" | "integer" | "number" | "boolean" | "array" | "object";

const KINDS: readonly unknown[] = ["string", "integer", "number", "boolean", "array", "object"];

/** The schemas that speak of one value. They are read on demand, since a schema may hold itself. */
export interface Slot {
  readonly nodes: readonly Node[];
  /** A value fits any one of them, and not all. */
  readonly either?: boolean;
}

/** One schema, with its references, `allOf`, `oneOf` and `anyOf` merged in. */
export interface Shape {
  /** It is empty if the value may be anything. */
  readonly kinds: readonly Kind[];
  /** Shapes of the same object share this map, however they were wrapped. */
  readonly properties: ReadonlyMap<string, Slot>;
  readonly required: readonly string[];
  /** The keys that only some of a choice between objects have, each with whether those require it. */
  readonly variantKeys?: ReadonlyMap<string, boolean> | undefined;
  readonly items?: Slot | undefined;
  /** The members of a map. */
  readonly values?: Slot | undefined;
  readonly choices?: readonly Scalar[] | undefined;
  /** The name that the document defines it under. */
  readonly name?: string | undefined;
  readonly description?: string | undefined;
  readonly format?: string | undefined;
  readonly default?: Scalar | undefined;
  readonly example?: Scalar | undefined;
  readonly minimum?: number | undefined;
  /** It cannot be 0, or an empty text or list. */
  readonly neverEmpty?: boolean;
  readonly nullable?: boolean;
  readonly readOnly?: boolean;
  readonly writeOnly?: boolean;
  readonly deprecated?: boolean;
  readonly unique?: boolean;
}

/** The shape of a value of which nothing is said. */
export const ANYTHING: Shape = { kinds: [], properties: new Map(), required: [] };

/** Whether it can only be a string, a number or a boolean. */
export function isScalar({ kinds }: Shape): boolean {
  return kinds.length > 0 && !kinds.includes("array") && !kinds.includes("object");
}

function isScalarValue(value: unknown): value is Scalar {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** Reads the schemas of one document. Each method throws `BrokenReference` where it meets one. */
export class Shapes {
  readonly #document: Document;
  readonly #nesting = new Nesting();
  readonly #ids = new Map<object, number>();
  readonly #ofNodes = new Map<Node, Shape>();
  readonly #ofSlots = new Map<unknown, Shape>();

  constructor(document: Document) {
    this.#document = document;
  }

  /** A number that stands for an object in the key of a cache. */
  idOf(object: object | undefined): number {
    if (object === undefined) return -1;
    if (!this.#ids.has(object)) this.#ids.set(object, this.#ids.size);
    return this.#ids.get(object) as number;
  }

  ofSchema(schema: unknown): Shape {
    return this.of({ nodes: [nodeOf(schema)] });
  }

  of(slot: Slot | undefined): Shape {
    if (!slot) return ANYTHING;
    const [first, second] = slot.nodes;
    const key = second
      ? `${slot.either} ${slot.nodes.map((node) => this.idOf(node)).sort()}`
      : first;
    let shape = this.#ofSlots.get(key);
    if (!shape) {
      const parts = slot.nodes.map((node) => this.#withSubtypes(node));
      shape = slot.either ? eitherOf(parts) : parts.reduce(both);
      this.#ofSlots.set(key, shape);
    }
    return shape;
  }

  /** The shape of an object's member, if it has one of that key. */
  member(shape: Shape | undefined, key: string): Shape | undefined {
    const slot = shape?.properties.get(key);
    return slot && this.of(slot);
  }

  /** The shape at the end of a path, in which `*` is a list's member. */
  at(shape: Shape | undefined, path: readonly string[]): Shape | undefined {
    return path.reduce(
      (outer, key) =>
        key === "*" ? outer?.items && this.of(outer.items) : this.member(outer, key),
      shape,
    );
  }

  /** A base type that has a discriminator stands for any of the types that extend it. */
  #withSubtypes(node: Node): Shape {
    const base = this.#read(node);
    const { discriminator, oneOf, anyOf } =
      typeof node.$ref === "string" ? this.#document.follow(node.$ref).node : node;
    const subtypes = oneOf || anyOf ? [] : Object.values(nodeOf(nodeOf(discriminator).mapping));
    if (subtypes.length === 0) return base;
    const shapes = subtypes.flatMap((one) => unlessBroken(() => this.#read(nodeOf(one))) ?? []);
    return { ...eitherOf([base, ...shapes]), name: base.name };
  }

  #read(node: Node): Shape {
    const known = this.#ofNodes.get(node);
    if (known) return known;
    // A schema that is a part of itself adds nothing to itself.
    this.#ofNodes.set(node, ANYTHING);
    try {
      const shape = this.#nesting.deeper(() => this.#merge(node));
      this.#ofNodes.set(node, shape);
      return shape;
    } catch (error) {
      this.#ofNodes.delete(node);
      throw error;
    }
  }

  #merge(node: Node): Shape {
    const read = (list: unknown): Shape[] => listOf(list).map((part) => this.#read(nodeOf(part)));
    const parts = [ownShape(node)];
    if (typeof node.$ref === "string") {
      const { node: target, name } = this.#document.follow(node.$ref);
      const shape = this.#read(target);
      parts.push({ ...shape, name: name ?? shape.name });
    }
    // A schema's `$ref` may lead to a whole response, by a mistake that other tools forgive.
    const media = Object.values(nodeOf(node.content)).map((one) => nodeOf(one).schema);
    parts.push(...read(node.allOf), ...read(media.slice(0, 1)));
    for (const members of [read(node.oneOf), read(node.anyOf)]) {
      if (members.length > 0) parts.push(eitherOf(members));
    }
    return parts.reduce(both);
  }
}

function ownShape(node: Node): Shape {
  const types = [node.type].flat().map((type) => (type === "file" ? "string" : type));
  const slot = (schema: unknown): Slot => ({ nodes: [nodeOf(schema)] });
  const members = Object.entries(nodeOf(node.properties));
  const listed = "const" in node ? [node.const] : listOf(node.enum);
  const choices = listed.filter(isScalarValue);
  const values = [node.additionalProperties, ...Object.values(nodeOf(node.patternProperties))];
  const kinds = types.filter((type): type is Kind => KINDS.includes(type));
  if (kinds.length === 0) {
    if (members.length > 0 || values.some(isNode)) kinds.push("object");
    else if (node.items) kinds.push("array");
    else kinds.push(...new Set(choices.map(kindOf)));
  }
  return {
    kinds,
    properties:
      members.length > 0
        ? new Map(members.map(([key, schema]) => [key, slot(schema)]))
        : ANYTHING.properties,
    required: [
      ...listOf(node.required).map(String),
      ...members.filter(([, schema]) => nodeOf(schema).required === true).map(([key]) => key),
    ],
    items: isNode(node.items) ? slot(node.items) : undefined,
    values: values.some(isNode) ? { nodes: values.filter(isNode), either: true } : undefined,
    choices: choices.length > 0 ? choices : undefined,
    description: textOf(node.description),
    format: textOf(node.format),
    default: isScalarValue(node.default) ? node.default : undefined,
    example: [node.example, ...listOf(node.examples)].find(isScalarValue),
    minimum: typeof node.minimum === "number" ? node.minimum : undefined,
    neverEmpty:
      [node.minimum, node.minLength, node.minItems].some((least) => Number(least) > 0) ||
      /^(?:date|date-time|uuid)$/.test(`${node.format}`),
    nullable:
      [node.nullable, node["x-nullable"]].includes(true) ||
      [...types, ...listed].includes(null) ||
      types.includes("null"),
    readOnly: node.readOnly === true,
    writeOnly: node.writeOnly === true,
    deprecated: node.deprecated === true,
    unique: node.uniqueItems === true,
  };
}

function kindOf(value: Scalar): Kind {
  return Number.isInteger(value) ? "integer" : (typeof value as Kind);
}

function join(slots: readonly (Slot | undefined)[], either: boolean): Slot | undefined {
  const given = slots.filter((slot) => slot !== undefined);
  if (given.length <= 1) return given[0];
  const nodes = [...new Set(given.flatMap((slot) => slot.nodes))];
  return { nodes, either: either || given.some((slot) => slot.either) };
}

/** What shapes hold inside, as one. The name stays if only one shape has fields. */
function contents(
  shapes: readonly Shape[],
  either: boolean,
): Pick<Shape, "properties" | "items" | "values" | "name"> {
  const objects = shapes.filter(({ properties }) => properties.size > 0);
  const maps = [...new Set(objects.map(({ properties }) => properties))];
  const joined = (pick: (shape: Shape) => Slot | undefined): Slot | undefined =>
    join(shapes.map(pick), either);
  const keys = maps.length > 1 ? new Set(maps.flatMap((map) => [...map.keys()])) : undefined;
  return {
    properties: keys
      ? new Map([...keys].map((key) => [key, joined((one) => one.properties.get(key)) as Slot]))
      : (maps[0] ?? ANYTHING.properties),
    items: joined(({ items }) => items),
    values: joined(({ values }) => values),
    name: keys ? undefined : (objects[0] ?? shapes.find(({ name }) => name))?.name,
  };
}

function both(a: Shape, b: Shape): Shape {
  const common = a.kinds.filter((kind) => b.kinds.includes(kind));
  return {
    ...contents([a, b], false),
    // Documents say `type: object` beside an `allOf` of a list, and mean the list.
    kinds: common.length > 0 ? common : b.kinds.length > 0 ? b.kinds : a.kinds,
    required: b.required.length > 0 ? [...new Set([...a.required, ...b.required])] : a.required,
    variantKeys: b.variantKeys ?? a.variantKeys,
    choices: b.choices ?? a.choices,
    description: a.description ?? b.description,
    format: a.format ?? b.format,
    default: a.default ?? b.default,
    example: a.example ?? b.example,
    minimum: a.minimum ?? b.minimum,
    neverEmpty: a.neverEmpty || b.neverEmpty,
    nullable: a.nullable || b.nullable,
    readOnly: a.readOnly || b.readOnly,
    writeOnly: a.writeOnly || b.writeOnly,
    deprecated: a.deprecated || b.deprecated,
    unique: a.unique || b.unique,
  };
}

/** A choice between objects has the fields of all, and requires those that all require. */
function eitherOf(all: readonly Shape[]): Shape {
  const nullable = all.some((shape) => shape.nullable);
  const shapes = all.filter((shape) => shape.kinds.length > 0 || !shape.nullable);
  const [first] = shapes;
  if (!first || shapes.length === 1) return { ...(first ?? ANYTHING), nullable };
  const objects = shapes.filter(({ kinds }) => kinds.length === 0 || kinds.includes("object"));
  const isListed = shapes.every(({ choices }) => choices);
  return {
    ...contents(shapes, true),
    kinds: [...new Set(shapes.flatMap(({ kinds }) => kinds))],
    required: (objects[0]?.required ?? []).filter((key) =>
      objects.every(({ required }) => required.includes(key)),
    ),
    variantKeys: variantKeysOf(objects),
    choices: isListed ? [...new Set(shapes.flatMap(({ choices = [] }) => choices))] : undefined,
    description: shapes.find(({ description }) => description)?.description,
    format: shapes.find(({ format }) => format === "password")?.format,
    nullable,
    readOnly: shapes.every(({ readOnly }) => readOnly),
    writeOnly: shapes.some(({ writeOnly }) => writeOnly),
    deprecated: shapes.every(({ deprecated }) => deprecated),
  };
}

function variantKeysOf(objects: readonly Shape[]): Shape["variantKeys"] {
  const keys = new Set(objects.flatMap((one) => [...one.properties.keys(), ...one.required]));
  return new Map(
    [...keys].flatMap((key) => {
      const having = objects.filter((one) => one.properties.has(key) || one.required.includes(key));
      const isRequired = having.every(({ required }) => required.includes(key));
      return having.length < objects.length ? [[key, isRequired]] : [];
    }),
  );
}
