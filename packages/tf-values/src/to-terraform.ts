import {
  type CtyMapping,
  type CtyValue,
  cty,
  impliedType,
  isWhollyKnown,
  mapMembers,
  typeToJson,
} from "@corbel/cty";
import { type Diagnostic, DiagnosticError, didYouMean, type Path } from "@corbel/diagnostics";
import {
  type Archive,
  type Asset,
  containsSecret,
  containsUnknown,
  getOwn,
  isArchive,
  isArray,
  isAsset,
  isObject,
  isUnknown,
  MAX_DEPTH,
  type Properties,
  removeMarks,
  type Unmarked,
  unknown,
  unmark,
  type Value,
} from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import { DEFAULTS_KEY } from "./former.ts";
import {
  type AssetMapping,
  type Field,
  type Mapping,
  type ObjectMapping,
  type SequenceMapping,
  shown,
  showsArray,
  storedMember,
} from "./mapping.ts";
import { describeMapping, describeValue, primitiveToTerraform } from "./primitives.ts";

/** How strictly `toTerraform` reads its input, and how it reads assets. */
export interface ToTerraformOptions {
  /**
   * `config`, the default, holds users' inputs to the schema. `state` reads stored outputs: it
   * passes over unknown and missing properties, and takes either shape of a max-items-one field.
   * `earlier` is as lenient, for inputs that were stored under another schema or other overrides:
   * unlike outputs, they are still transformed.
   */
  readonly as?: "config" | "state" | "earlier";
  /** Gives the path or the contents of an asset, for a field that takes one. */
  readonly readAsset?: (asset: Asset | Archive, as: "file" | "bytes") => string;
}

/**
 * Converts Pulumi properties to a value of the block's exact type. Marks are left behind.
 * @throws DiagnosticError with every mistake, each at its Pulumi path.
 */
export function toTerraform(
  mapping: ObjectMapping,
  properties: Properties,
  options?: ToTerraformOptions,
): CtyMapping {
  return toTerraformValue(mapping, properties, options) as CtyMapping;
}

/** The same for a value of any type. */
export function toTerraformValue(
  mapping: Mapping,
  value: Value,
  options: ToTerraformOptions = {},
): CtyValue {
  const converter = new Converter(options);
  const result = converter.value(mapping, value);
  if (converter.diagnostics.length > 0) throw new DiagnosticError(converter.diagnostics);
  return result;
}

const DYNAMIC: Mapping = { kind: "dynamic" };

class Converter {
  readonly diagnostics: Diagnostic[] = [];
  readonly #path: (string | number)[] = [];
  readonly #options: ToTerraformOptions;
  readonly #strict: boolean;
  /** The keys inside a secret are secret too, so reported paths stop at this length. */
  #secretDepth = Infinity;

  constructor(options: ToTerraformOptions) {
    this.#options = options;
    this.#strict = (options.as ?? "config") === "config";
  }

  value(mapping: Mapping, marked: Value): CtyValue {
    const { value, secret } = unmark(marked);
    if (value === null) return cty.null;
    if (isUnknown(value)) return cty.unknown;
    const outer = this.#secretDepth;
    if (secret) this.#secretDepth = Math.min(outer, this.#path.length);
    const result = this.#known(mapping, value) ?? this.#mismatch(mapping, value);
    this.#secretDepth = outer;
    return result;
  }

  #known(mapping: Mapping, value: Unmarked): CtyValue | undefined {
    switch (mapping.kind) {
      case "primitive": {
        // What is stored may hold the provider's fraction, or one from before the override.
        const takesFraction = !this.#strict && mapping.pulumi === "integer";
        return primitiveToTerraform(
          takesFraction ? { ...mapping, pulumi: "number" } : mapping,
          value,
        );
      }
      case "asset":
        return this.#asset(mapping, value);
      case "dynamic":
        return this.#dynamic(value);
      case "list":
      case "set":
        return this.#sequence(mapping, value);
      case "tuple":
        if (!isArray(value) || value.length !== mapping.elements.length) return undefined;
        return cty.tuple(mapping.elements.map((type, at) => this.#member(type, value[at], at)));
      case "map":
        return isObject(value)
          ? this.#entries("map", mapping.element, value, mapping.ofBlocks)
          : undefined;
      case "object":
        return isObject(value) ? this.#object(mapping, value) : undefined;
    }
  }

  #member(mapping: Mapping, value: Value | undefined, step: Path[number], block = false): CtyValue {
    this.#path.push(step);
    let result = this.value(mapping, value ?? null);
    if (block && result.kind === "null") result = this.#mismatch(mapping, null);
    this.#path.pop();
    return result;
  }

  #sequence(mapping: SequenceMapping, value: Unmarked): CtyValue | undefined {
    const { kind, element, flat, ofBlocks, minItems = 0, maxItems = 0 } = mapping;
    const ambiguous = showsArray(element) || shown(element).kind === "dynamic";
    if (this.#strict || ambiguous ? flat : !isArray(value)) {
      return cty[kind]([this.value(element, value)]);
    }
    if (!isArray(value)) return undefined;
    const result = cty[kind](value.map((item, at) => this.#member(element, item, at, ofBlocks)));
    const count = result.elements.length;
    const report = (bound: string): void => {
      this.diagnostics.push(catalogue("item-count", this.#place(), { bound, count }));
    };
    if (!this.#strict) return result;
    if (count < minItems) report(`at least ${items(minItems)}`);
    // Unknown members of a set may turn out to be one and the same.
    if (maxItems > 0 && count > maxItems && (kind === "list" || isWhollyKnown(result))) {
      report(`at most ${items(maxItems)}`);
    }
    return result;
  }

  #entries(kind: "map" | "object", element: Mapping, value: Properties, block = false): CtyValue {
    const keys = Object.keys(value);
    const result = cty[kind](
      keys.map((key) => [key, this.#member(element, value[key], key, block)]),
    );
    if (result.entries.size < keys.length) {
      this.diagnostics.push(catalogue("same-key", this.#place()));
    }
    return result;
  }

  #object(mapping: ObjectMapping, value: Properties): CtyValue {
    const entries = new Map<string, CtyValue>();
    for (const field of mapping.fields) {
      const given = this.#strict ? getOwn(value, field.name) : storedMember(mapping, field, value);
      this.#path.push(field.name);
      entries.set(field.key, this.#field(field, given ?? null));
      this.#path.pop();
    }
    for (const { name, override } of mapping.fields) {
      const key = override.asset?.hashField;
      if (key === undefined || entries.get(key)?.kind !== "null") continue;
      entries.set(key, hashOf(getOwn(value, name) ?? null));
    }
    if (this.#strict) this.#reportStrangers(mapping, value);
    return cty.object(entries);
  }

  #field(field: Field, given: Value): CtyValue {
    if (field.override.ignoreInput && this.#options.as !== "state") return field.absent;
    const isSet = unmark(given).value !== null;
    const result = isSet ? this.value(field.mapping, this.#transform(field, given)) : cty.null;
    if (this.#strict && isSet && !field.input) {
      this.diagnostics.push(catalogue("output-only", this.#place()));
    }
    if (result.kind !== "null") return result;
    if (this.#strict && field.required) {
      this.diagnostics.push(catalogue("missing-property", this.#place()));
    }
    return field.absent;
  }

  #transform(field: Field, given: Value): Value {
    const { transform } = field.override;
    if (!transform || this.#options.as === "state") return given;
    if (containsUnknown(given)) return unknown();
    try {
      return transform(removeMarks(given).value) ?? null;
    } catch (error) {
      const hidden = field.secret || this.#secretDepth < Infinity || containsSecret(given);
      const cause = hidden ? "the cause is hidden, as the value is secret." : String(error);
      this.diagnostics.push(catalogue("hook-failed", this.#place(), { hook: "transform", cause }));
      return unknown();
    }
  }

  #reportStrangers({ byName, byKey }: ObjectMapping, value: Properties): void {
    for (const name of Object.keys(value)) {
      const field = byName.get(name);
      if (field && (!field.omitted || field.override.default)) continue;
      if (name === DEFAULTS_KEY || unmark(value[name] ?? null).value === null) continue;
      const settable = [...byName.values()].filter(({ input, omitted }) => input && !omitted);
      const meant = settable.find((other) => other === byKey.get(name));
      const names = settable.map((other) => other.name);
      const hint = meant ? `Did you mean "${meant.name}"?` : didYouMean(name, names);
      this.diagnostics.push(catalogue("unknown-property", this.#place(name), { hint }));
    }
  }

  #asset({ archive, as }: AssetMapping, value: Unmarked): CtyValue | undefined {
    if (typeof value === "string") return cty.string(value);
    if (!isArchive(value) && (archive || !isAsset(value))) return undefined;
    const { readAsset } = this.#options;
    if (!readAsset) throw new TypeError("A field takes an asset, so pass the readAsset option.");
    return cty.string(readAsset(value, as));
  }

  /** Arrays become lists where their members are of one type, and tuples elsewhere. */
  #dynamic(value: Unmarked): CtyValue | undefined {
    let result: CtyValue | undefined;
    if (this.#path.length > MAX_DEPTH) return undefined;
    if (isArray(value)) {
      const elements = value.map((item, at) => bare(this.#member(DYNAMIC, item, at)));
      const types = new Set(elements.map((item) => JSON.stringify(typeToJson(impliedType(item)))));
      const uniform = types.size === 1 && ![...types].some((type) => type.includes('"dynamic"'));
      result = uniform ? cty.list(elements) : cty.tuple(elements);
    } else if (isObject(value)) {
      result = mapMembers(this.#entries("object", DYNAMIC, value), bare);
    } else {
      const terraform =
        typeof value === "number" ? "number" : typeof value === "boolean" ? "bool" : "string";
      result = primitiveToTerraform({ kind: "primitive", terraform, pulumi: "string" }, value);
    }
    return result && cty.dynamic(impliedType(result), result);
  }

  #mismatch(mapping: Mapping, value: Unmarked): CtyValue {
    const details = { expected: describeMapping(mapping), found: describeValue(value) };
    this.diagnostics.push(catalogue("wrong-type", this.#place(), details));
    return cty.unknown;
  }

  #place(...steps: Path): Path {
    return [...this.#path, ...steps].slice(0, this.#secretDepth);
  }
}

function bare(value: CtyValue): CtyValue {
  return value.kind === "dynamic" ? value.value : value;
}

function hashOf(marked: Value): CtyValue {
  const { value } = unmark(marked);
  if (isUnknown(value)) return cty.unknown;
  return (isAsset(value) || isArchive(value)) && value.hash ? cty.string(value.hash) : cty.null;
}

function items(count: number): string {
  return count === 1 ? "1 item" : `${count} items`;
}
