import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import {
  containsSecret,
  containsUnknown,
  getOwn,
  isArray,
  isObject,
  isUnknown,
  MAX_DEPTH,
  mark,
  type Properties,
  setOwn,
  type Unmarked,
  unmark,
  type Value,
} from "@corbel/values";
import { t } from "./builders.ts";
import { catalogue } from "./catalogue.ts";
import type { Descriptor, Fields, Scalar, Traits, UnionShape } from "./descriptor.ts";
import { type Environment, readVariable } from "./environment.ts";
import { isJsonText } from "./json-text.ts";
import { type Concrete, describeNode, describeShape, hasKind } from "./kinds.ts";
import { type Registry, resolveShape } from "./registry.ts";
import { brokenRule } from "./rules.ts";
import { readingsOf, textOf } from "./text.ts";
import { discriminated, isAddedMember, memberNamed, withSecretsOfMembers } from "./union.ts";

export type Source = "program" | "config" | "service";

const ANY = t.any();

/** One pass over a value: it collects failures, fills in defaults and marks secrets. */
export class Checker {
  diagnostics: Diagnostic[] = [];
  readonly #path: (string | number)[] = [];
  /** Inside a secret, neither values nor the keys that a user chose may reach a message. */
  #hidden = false;
  /** While a type is only tried, rules do not run, and a `strict` trial allows the source nothing. */
  #trial: "strict" | "lenient" | undefined;
  /** Without these, nested unions would take exponential time. */
  readonly #choices = new WeakMap<object, Map<UnionShape, Descriptor | undefined>>();

  constructor(
    readonly registry: Registry,
    readonly env: Environment,
    readonly source: Source,
    /** Leaves out marks and the null members of maps, as `Infer` has it. */
    readonly plain = false,
  ) {}

  fields(fields: Fields, given: Properties): Properties {
    const result: Record<string, Value> = {};
    for (const [name, field] of Object.entries(fields)) {
      const value = this.#at(name, () => this.#field(field, getOwn(given, name) ?? null));
      if (value !== null) setOwn(result, name, value);
    }
    for (const [name, value] of Object.entries(given)) {
      if (Object.hasOwn(fields, name) || value === undefined || value === null) continue;
      const details = { name, known: this.#hidden ? [] : Object.keys(fields) };
      this.#at(this.#shown(name), () => {
        this.diagnostics.push(catalogue("unknown-field", this.#path, details));
        setOwn(result, name, this.#value(ANY, value));
      });
    }
    return result;
  }

  /** The first thing that the text may stand for that has the type or, if none has, the first. */
  read(type: Descriptor, text: string): Value {
    const shape = resolveShape(type, this.registry) ?? ANY.shape;
    if (shape.kind === "string" || ("base" in shape && shape.base === "string")) return text;
    const readings = readingsOf(text);
    return readings.find((reading) => this.#fits(type, reading)) ?? (readings[0] as Value);
  }

  /** The member of a union that a known node is or, if it fits none, was surely meant to be. */
  memberFor(union: UnionShape, node: Unmarked): Descriptor | undefined {
    if (typeof node !== "object" || node === null) return this.#choose(union, node);
    const choices = this.#choices.get(node) ?? new Map();
    this.#choices.set(node, choices);
    if (!choices.has(union)) choices.set(union, this.#choose(union, node));
    return choices.get(union);
  }

  /** A known value as ordinary data, or `undefined` if it does not have the type. */
  toPlain(type: Descriptor, node: Value): Value | undefined {
    const checker = new Checker(this.registry, {}, "service", true);
    const plain = checker.#value(type, node);
    return checker.diagnostics.length === 0 ? plain : undefined;
  }

  #field(field: Descriptor, given: Value): Value {
    const marks = unmark(given);
    const value = marks.value ?? this.#fallback(field);
    if (value === null || value === undefined) {
      if (value === null && !field.traits.optional) {
        this.diagnostics.push(catalogue("missing", this.#path, { env: field.traits.env }));
      }
      return this.plain ? null : given;
    }
    return this.#value(field, mark(value, marks));
  }

  /** Null when there is none, and `undefined` when a failure has been reported. */
  #fallback(field: Descriptor): Value | undefined {
    const variables = field.traits.env?.filter((name) => getOwn(this.env, name)) ?? [];
    for (const variable of variables) {
      const text = this.env[variable] as string;
      const value = readVariable(field, text, this.registry, () => this.read(field, text));
      if (value !== undefined && value !== null && this.#fits(field, value)) return value;
    }
    if (field.shape.kind === "literal" && !field.traits.optional) return field.shape.value;
    const fallback = (field.traits.default as Value | undefined) ?? null;
    const [variable] = variables;
    if (fallback !== null || field.traits.optional || variable === undefined) return fallback;
    this.diagnostics.push(catalogue("invalid-environment", this.#path, { variable }));
    return undefined;
  }

  #value(type: Descriptor, given: Value): Value {
    const { value, dependencies, ...marks } = unmark(given);
    const secret = marks.secret || type.traits.secret === true;
    const outer = this.#hidden;
    this.#hidden ||= secret;
    const shape = resolveShape(type, this.registry) ?? ANY.shape;
    const failures = this.diagnostics.length;
    const checked = isUnknown(value) ? value : this.#known(shape, value, type.traits);
    if (type.traits.validators && this.diagnostics.length === failures) this.#rules(type, checked);
    this.#hidden = outer;
    return this.plain ? checked : mark(checked, { secret, dependencies });
  }

  #rules(type: Descriptor, checked: Value): void {
    if (this.#trial || this.source === "service" || containsUnknown(checked)) return;
    const hidden = this.#hidden || containsSecret(checked);
    const broken = brokenRule(type.traits, this.toPlain(type, checked), hidden);
    if (broken) this.diagnostics.push(catalogue("invalid-value", this.#path, broken));
  }

  #allows(source: Source): boolean {
    return this.source === source && this.#trial !== "strict";
  }

  #known(shape: Concrete, given: Unmarked, { secretMembers }: Traits): Value {
    if (shape.kind === "union") return this.#union(shape, given);
    const node =
      this.#allows("config") && hasKind(shape, "") && !hasKind(shape, given)
        ? textOf(given)
        : given;
    if (!hasKind(shape, node)) return this.#mismatch(shape, node);
    switch (shape.kind) {
      case "string":
        if (shape.json && !this.#allows("service") && !isJsonText(node as string)) {
          const marked = (node as string).startsWith("\uFEFF");
          this.diagnostics.push(catalogue("not-json", this.#path, { marked }));
        }
        return node;
      case "literal":
        return this.#oneOf([shape.value], node);
      case "enum":
        if (this.#allows("service")) return node;
        return this.#oneOf(
          shape.members.map(({ value }) => value),
          node,
        );
      case "object":
        return this.fields(shape.fields, node as Properties);
      case "array":
      case "map":
        return this.#members(shape.element, node, secretMembers);
      default:
        return this.#members({ shape, traits: { secretMembers } }, node, secretMembers);
    }
  }

  #members(element: Descriptor, node: Unmarked, isSecret: Traits["secretMembers"]): Value {
    if (isArray(node)) {
      return Array.from(node, (item, index) =>
        this.#at(index, () => this.#value(element, item ?? null)),
      );
    }
    if (!isObject(node)) return node;
    const takesNull = ["any", "json"].includes(resolveShape(element, this.registry)?.kind ?? "any");
    const result: Record<string, Value> = {};
    for (const [key, member] of Object.entries(node)) {
      if (member === undefined) continue;
      // SDKs send null for a member that has no value, whatever the map's type.
      if (!takesNull && unmark(member).value === null) {
        if (!this.plain) setOwn(result, key, member);
        continue;
      }
      const { value } = unmark(member);
      const marked = mark(member, { secret: value !== null && isSecret?.(key, value) === true });
      this.#at(this.#shown(key), () => setOwn(result, key, this.#value(element, marked)));
    }
    return result;
  }

  #union(union: UnionShape, node: Unmarked): Value {
    const member = this.memberFor(union, node);
    if (member) return this.#value(member, node);
    if (this.#allows("service") && isAddedMember(union, node, this.registry)) {
      return withSecretsOfMembers(union, this.#value(ANY, node), this.registry);
    }
    const allowed = [...discriminated(union, this.registry).keys()];
    if (union.discriminator === undefined || !isObject(node) || allowed.length === 0) {
      return this.#mismatch(union, node);
    }
    const tag = unmark(getOwn(node, union.discriminator) ?? null);
    const given = this.#hidden || tag.secret || isObject(tag.value) ? undefined : tag.value;
    const path = [...this.#path, union.discriminator];
    this.diagnostics.push(catalogue("not-allowed", path, { allowed, given }));
    return node;
  }

  #choose(union: UnionShape, node: Unmarked): Descriptor | undefined {
    if (union.discriminator !== undefined && isObject(node)) {
      const tag = unmark(getOwn(node, union.discriminator) ?? null).value;
      const tagged = discriminated(union, this.registry);
      const member = typeof tag === "object" ? undefined : tagged.get(`${tag}`);
      if (member) return member;
      if (!isUnknown(tag) && new Set(tagged.values()).size >= union.members.length)
        return undefined;
      const named = memberNamed(union, tag, this.registry);
      if (named && this.#fits(named, node)) return named;
    }
    const candidates = union.members.filter((member) => {
      const shape = resolveShape(member, this.registry) ?? ANY.shape;
      return shape.kind === "union" ? this.memberFor(shape, node) : hasKind(shape, node);
    });
    if (candidates.length === 1) return candidates[0];
    const exact = candidates.find((member) => this.#fits(member, node));
    if (exact || this.source === "program") return exact;
    return union.members.find((member) => this.#fits(member, node, "lenient"));
  }

  #fits(type: Descriptor, node: Value, trial: "strict" | "lenient" = "strict"): boolean {
    const earlier = { diagnostics: this.diagnostics, trial: this.#trial };
    [this.diagnostics, this.#trial] = [[], trial];
    this.#value(type, node);
    // A service leaves out what it cannot read back.
    const fits = this.diagnostics.every(
      ({ code }) => code === "input/missing" && this.#allows("service"),
    );
    [this.diagnostics, this.#trial] = [earlier.diagnostics, earlier.trial];
    return fits;
  }

  #oneOf(allowed: readonly Scalar[], node: Unmarked): Value {
    if (!allowed.includes(node as Scalar)) {
      const given = this.#hidden ? undefined : node;
      this.diagnostics.push(catalogue("not-allowed", this.#path, { allowed, given }));
    }
    return node;
  }

  #mismatch(shape: Concrete, node: Unmarked): Value {
    const details = { expected: describeShape(shape), found: describeNode(node) };
    this.diagnostics.push(catalogue("wrong-type", this.#path, details));
    return node;
  }

  #shown(key: string): string {
    return this.#hidden ? "*" : key;
  }

  #at<T>(step: string | number, work: () => T): T {
    if (this.#path.push(step) > MAX_DEPTH) {
      throw new DiagnosticError(catalogue("too-deep", this.#path.slice(0, 1)));
    }
    const result = work();
    this.#path.pop();
    return result;
  }
}
