import { type Diagnostic, didYouMean } from "@corbel/diagnostics";
import { absentBlock, type Block, type NestedBlock } from "./block.ts";
import { catalogue } from "./catalogue.ts";
import { aKind, at, type Trail } from "./errors.ts";
import { impliedType } from "./plain.ts";
import { type CtyType, memberType } from "./type.ts";
import { type CtyMapping, type CtyValue, cty, ownMapping, parseNumber } from "./value.ts";

/** The result of `convertValue` or `convertConfig`. Check `diagnostics` before using `value`. */
export interface Conversion {
  /** Fits the type even when there are errors: what could not be converted is unknown. */
  readonly value: CtyValue;
  readonly diagnostics: readonly Diagnostic[];
}

/** Converts as Terraform does: between primitives, and from tuples and objects to collections. */
export function convertValue(value: CtyValue, type: CtyType): Conversion {
  const converter = new Converter();
  return { value: converter.value(value, type), diagnostics: converter.diagnostics };
}

/**
 * Converts a configuration to its block's type and fills in what is absent. Reports unknown names,
 * missing and read-only attributes, and blocks given too few or too many times.
 */
export function convertConfig(config: CtyValue, block: Block): Conversion {
  const converter = new Converter();
  return { value: converter.block(config, block), diagnostics: converter.diagnostics };
}

type Member = (member: CtyValue, step: string | number) => CtyValue;

class Converter {
  readonly diagnostics: Diagnostic[] = [];
  readonly #trail: Trail = [];

  value(value: CtyValue, type: CtyType): CtyValue {
    if (value.kind === "null" || value.kind === "unknown") return value;
    if (value.kind === "dynamic") {
      return type.kind === "dynamic" ? value : this.value(value.value, type);
    }
    switch (type.kind) {
      case "dynamic": {
        const implied = impliedType(value);
        return cty.dynamic(implied, this.value(value, implied));
      }
      case "string":
      case "number":
      case "bool":
        return convertPrimitive(value, type.kind) ?? this.#mismatch(aKind(type), value);
      case "object":
        if (!("entries" in value)) return this.#mismatch("an object", value);
        return this.#object(value, [...type.attributes.keys()], (member, name) => {
          if (!value.entries.has(name) && !type.optional?.has(name)) this.#missing();
          return this.value(member, memberType(type, name) as CtyType);
        });
      case "tuple":
        if (!("elements" in value) || value.elements.length !== type.elements.length) {
          return this.#mismatch(`a tuple of ${type.elements.length}`, value);
        }
    }
    return this.#collection(value, type.kind, (member, step) =>
      this.value(member, memberType(type, step) as CtyType),
    );
  }

  block(value: CtyValue, block: Block): CtyValue {
    if (value.kind === "unknown") return value;
    if (!("entries" in value)) return this.#mismatch("an object", value);
    const names = [...block.attributes.keys(), ...block.blocks.keys()];
    return this.#object(value, names, (member, name) => {
      const attribute = block.attributes.get(name);
      if (!attribute) return this.#childBlock(member, block.blocks.get(name) as NestedBlock);
      if (member.kind === "null") {
        if (attribute.required) this.#missing();
        return member;
      }
      if (attribute.computed && !attribute.optional) {
        this.diagnostics.push(catalogue("read-only-attribute", this.#trail));
      }
      return attribute.nested
        ? this.#nested(member, attribute.nested, true)
        : this.value(member, attribute.type);
    });
  }

  #childBlock(given: CtyValue, child: NestedBlock): CtyValue {
    const { minItems = 0, maxItems = 0 } = child;
    const value = given.kind === "null" ? absentBlock(child) : this.#nested(given, child, false);
    const count = "elements" in value ? value.elements.length : undefined;
    const report = (bound: string): void => {
      this.diagnostics.push(catalogue("item-count", this.#trail, { bound, count: count ?? 0 }));
    };
    if (minItems > 0 && (value.kind === "null" || count === 0)) this.#missing();
    else if (count === undefined) return value;
    else if (count < minItems) report(`at least ${minItems} items`);
    else if (maxItems > 0 && count > maxItems) report(`at most ${maxItems}`);
    return value;
  }

  #nested(value: CtyValue, { nesting, block }: NestedBlock, allowsNull: boolean): CtyValue {
    if (value.kind === "unknown") return value;
    if (nesting === "single" || nesting === "group") return this.block(value, block);
    return this.#collection(value, nesting, (member) => {
      if (member.kind === "unknown") return unknownItem(block);
      return allowsNull && member.kind === "null" ? member : this.block(member, block);
    });
  }

  #collection(value: CtyValue, kind: "list" | "set" | "tuple" | "map", convert: Member): CtyValue {
    const child: Member = (member, step) => at(this.#trail, step, () => convert(member, step));
    if (kind !== "map" && "elements" in value) return cty[kind](value.elements.map(child));
    if (kind === "map" && "entries" in value) {
      return cty.map(Array.from(value.entries, ([key, member]) => [key, child(member, key)]));
    }
    return this.#mismatch(aKind({ kind }), value);
  }

  #object(
    given: CtyMapping,
    names: readonly string[],
    convert: (member: CtyValue, name: string) => CtyValue,
  ): CtyValue {
    const entries = new Map<string, CtyValue>();
    for (const name of names) {
      const member = given.entries.get(name) ?? cty.null;
      const converted = at(this.#trail, name, () => convert(member, name));
      entries.set(name, converted);
    }
    for (const name of given.entries.keys()) {
      if (entries.has(name)) continue;
      const hint = didYouMean(name, names);
      this.diagnostics.push(catalogue("unknown-attribute", [...this.#trail, name], { hint }));
    }
    return ownMapping("object", entries);
  }

  #missing(): void {
    this.diagnostics.push(catalogue("missing-attribute", this.#trail));
  }

  #mismatch(expected: string, value: CtyValue): CtyValue {
    this.diagnostics.push(catalogue("wrong-type", this.#trail, { expected, found: aKind(value) }));
    return cty.unknown;
  }
}

/** Terraform never makes one item of a block unknown, and providers fail on it. Its fields may be. */
function unknownItem({ attributes, blocks }: Block): CtyValue {
  return cty.object([
    ...Array.from(
      attributes,
      ([name, { required, optional }]) =>
        [name, required || optional ? cty.unknown : cty.null] as const,
    ),
    ...Array.from(blocks.keys(), (name) => [name, cty.unknown] as const),
  ]);
}

export function convertPrimitive(
  value: CtyValue,
  kind: "string" | "number" | "bool",
): CtyValue | undefined {
  if (value.kind === kind) return value;
  if (value.kind === "string") {
    if (kind === "number") return parseNumber(value.value);
    return /^(true|false|1|0)$/.test(value.value) ? cty.bool(/^[t1]/.test(value.value)) : undefined;
  }
  if (kind !== "string") return undefined;
  if (value.kind === "number") return cty.string(value.decimal);
  return value.kind === "bool" ? cty.string(String(value.value)) : undefined;
}
