import { DiagnosticError, type Path } from "@corbel/diagnostics";
import {
  type Archive,
  type Asset,
  type ByteString,
  containsUnknown,
  dependenciesOf,
  getOwn,
  isArray,
  isMarked,
  isObject,
  isUnknown,
  mark,
  type Properties,
  type ResourceReference,
  type Unmarked,
  unmark,
  type Value,
} from "@corbel/values";
import { t } from "./builders.ts";
import { catalogue } from "./catalogue.ts";
import type { Descriptor, Fields } from "./descriptor.ts";
import type { InferArgs, Runtime } from "./infer.ts";
import type { Concrete } from "./kinds.ts";
import { resolveShape } from "./registry.ts";
import { createChecker, type ValidateOptions } from "./validate.ts";

/** What is neither data nor an Output. */
export type Special = Asset | Archive | ResourceReference | ByteString;

/** Tells `copyTo` how to make Outputs, and what the inputs depend on. */
export interface CopyOptions<Output, Converted> extends ValidateOptions {
  /** Makes one Output of a value, keeping every mark in it. */
  output(value: Value): Output;
  /** Makes what stands for an asset, archive or reference. By default they are kept as they are. */
  special?(value: Special): Converted;
  /** The URNs that were listed for each property, beside the values. */
  readonly dependencies?: Readonly<Record<string, readonly string[]>>;
}

/** What `copyTo` returns: the arguments, and the dependencies that they do not carry. */
export interface Copied<Args> {
  readonly args: Args;
  /** The URNs that no Output in `args` carries. Whatever is made from `args` must wait for them. */
  readonly dependencies: readonly string[];
}

interface Made<Output, Converted> extends Runtime {
  readonly output: Output;
  readonly asset: Converted;
  readonly archive: Converted;
  readonly resource: Converted;
}

const ANY = t.any();

/**
 * Fills typed arguments from inputs. Only a node that is unknown, secret or has dependencies becomes
 * an Output, as does a value whose interface is not registered.
 * @throws DiagnosticError with every failure.
 */
export function copyTo<F extends Fields, Output, Converted = Special>(
  fields: F,
  inputs: Properties,
  options: CopyOptions<Output, Converted>,
): Copied<InferArgs<F, Made<Output, Converted>>> {
  const checker = createChecker(options);
  const checked = checker.fields(fields, inputs);
  const { diagnostics, registry } = checker;
  const handedBack = new Set<string>();
  const handBack = (urns: readonly string[]): void => {
    for (const urn of urns) handedBack.add(urn);
  };

  function copy(type: Descriptor, node: Value, path: Path): unknown {
    const shape = resolveShape(type, registry);
    const { value, secret, dependencies } = unmark(node);
    if (!type.traits.plain) {
      const opaque = !shape && node !== null && !isSpecial(value);
      if (opaque || isMarked(node) || isUnknown(node)) return options.output(node);
    } else if (secret || isUnknown(value)) {
      diagnostics.push(catalogue(secret ? "secret-in-plain" : "unknown-in-plain", path));
      return undefined;
    }
    handBack(dependencies);
    return build(shape ?? ANY.shape, value, path);
  }

  function build(shape: Concrete, node: Unmarked, path: Path): unknown {
    if (shape.kind === "union") {
      const member = checker.memberFor(shape, node) ?? ANY;
      return build(resolveShape(member, registry) ?? ANY.shape, node, path);
    }
    const element = shape.kind === "array" || shape.kind === "map" ? shape.element : ANY;
    if (isArray(node)) return node.map((item, index) => copy(element, item, [...path, index]));
    if (!isObject(node)) return isSpecial(node) && options.special ? options.special(node) : node;
    const members = Object.entries(node).map(([key, member]) => {
      const type = shape.kind === "object" ? (getOwn(shape.fields, key) ?? ANY) : element;
      return [key, copy(type, member, [...path, key])] as const;
    });
    return Object.fromEntries(
      shape.kind === "object" ? members.filter(([, member]) => member !== null) : members,
    );
  }

  const listed = Object.entries(options.dependencies ?? {}).flatMap(([name, urns]) => {
    const value = getOwn(checked, name);
    const inside = new Set(value === undefined ? [] : dependenciesOf(value));
    const extra = urns.filter((urn) => !inside.has(urn));
    // One Output around an unknown member would hide the known ones.
    if (value === undefined || (containsUnknown(value) && !isUnknown(unmark(value).value))) {
      handBack(extra);
      return [];
    }
    return [[name, mark(value, { dependencies: extra })] as const];
  });

  const all = { ...checked, ...Object.fromEntries(listed) };
  const args = build({ kind: "object", name: "", fields }, all, []);
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
  return {
    args: args as InferArgs<F, Made<Output, Converted>>,
    dependencies: [...handedBack].sort(),
  };
}

function isSpecial(node: Unmarked): node is Special {
  return typeof node === "object" && node !== null && !isArray(node) && !isObject(node);
}
