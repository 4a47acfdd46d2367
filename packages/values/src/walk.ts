import { DiagnosticError, type Path } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";
import { mark } from "./marked.ts";
import { setOwn } from "./own.ts";
import {
  isArray,
  isMarked,
  isObject,
  isResourceReference,
  isSecret,
  isUnknown,
  MAX_DEPTH,
  type Value,
} from "./value.ts";

/**
 * Returns a node's replacement. `descend(node)` gives the node with everything directly inside it
 * visited; leave it uncalled to skip them. `path` is reused, so copy it to keep it.
 */
export type Visitor = (node: Value, path: Path, descend: (node: Value) => Value) => Value;

/**
 * The one walker, for searching and for rewriting. A marked node is visited, and then its value at
 * the same path. Assets, archives and references are leaves. Unchanged parts are shared.
 */
export function walk(value: Value, visit: Visitor): Value {
  const path: (string | number)[] = [];

  function visitMember(member: Value, step: string | number): Value {
    if (path.push(step) > MAX_DEPTH) throw tooDeep(path);
    const result = visit(member, path, descend);
    path.pop();
    return result;
  }

  function descend(node: Value): Value {
    if (typeof node !== "object") return node;
    if (isMarked(node)) {
      const result = visit(node.value, path, descend);
      return Object.is(result, node.value) ? node : mark(result, node);
    }
    if (isArray(node)) {
      const results = node.map(visitMember);
      return results.every((result, index) => Object.is(result, node[index])) ? node : results;
    }
    if (!isObject(node)) return node;
    let copy: Record<string, Value> | undefined;
    for (const key of Object.keys(node)) {
      const member = node[key] as Value;
      const result = visitMember(member, key);
      if (Object.is(result, member)) continue;
      copy ??= { ...node };
      setOwn(copy, key, result);
    }
    return copy ?? node;
  }

  return visit(value, path, descend);
}

/** Names only the top-level property: the rest is too long to read, and may lie inside a secret. */
export function tooDeep(path: Path): DiagnosticError {
  return new DiagnosticError(catalogue("too-deep", path.slice(0, 1)));
}

/** Whether the value, or anything inside it, is unknown. A reference's unknown id does not count. */
export function containsUnknown(value: Value): boolean {
  return contains(value, isUnknown);
}

/** Whether the value, or anything inside it, is secret. */
export function containsSecret(value: Value): boolean {
  return contains(value, isSecret);
}

function contains(value: Value, test: (node: Value) => boolean): boolean {
  let found = false;
  walk(value, (node, _path, descend) => {
    found ||= test(node);
    return found ? node : descend(node);
  });
  return found;
}

/**
 * The URNs that a node and everything inside it depend on, sorted. A resource reference depends on
 * its resource, unless `references` is false.
 */
export function dependenciesOf(
  value: Value,
  { references = true }: { readonly references?: boolean } = {},
): string[] {
  const urns = new Set<string>();
  walk(value, (node, _path, descend) => {
    if (isMarked(node)) for (const urn of node.dependencies) urns.add(urn);
    else if (references && isResourceReference(node)) urns.add(node.urn);
    return descend(node);
  });
  return [...urns].sort();
}
