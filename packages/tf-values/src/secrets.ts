import {
  isArray,
  isObject,
  isSecret,
  type Properties,
  secret,
  unmark,
  type Value,
  walk,
} from "@corbel/values";
import type { Mapping, ObjectMapping } from "./mapping.ts";
import { counterpart, membersOf, rewriteMembers } from "./traverse.ts";

/**
 * Marks the fields that the schema or an override calls secret. With `like`, it also marks what is
 * secret at the same place there, and each copy of a secret string, wherever the provider put it.
 */
export function markSecrets(
  mapping: ObjectMapping,
  properties: Properties,
  like?: Properties,
): Properties {
  return markValueSecrets(mapping, properties, like) as Properties;
}

export function markValueSecrets(mapping: Mapping, root: Value, like: Value | undefined): Value {
  const texts = secretTexts(like ?? null);

  function visit(type: Mapping, marked: Value, model: Value | undefined): Value {
    const { value } = unmark(marked);
    if (value === null || isSecret(marked)) return marked;
    if (isSecret(model) || texts.has(value)) return secret(marked);
    // A provider may move the members of an array, so one secret among them hides them all.
    const sameShape = isObject(value) && isObject(unmark(model ?? null).value);
    if (model !== undefined && !sameShape && hasUndeclaredSecret(type, model)) {
      return secret(marked);
    }
    return rewriteMembers(type, marked, (member) => {
      if (member.field?.secret && member.value !== null) return secret(member.value);
      const inner = isArray(value) ? undefined : counterpart(type, model, member);
      return visit(member.mapping, member.value, inner);
    });
  }

  return visit(mapping, root, like);
}

/** Whether the value holds a secret that the schema would not mark again by itself. */
function hasUndeclaredSecret(mapping: Mapping | undefined, marked: Value): boolean {
  return (
    isSecret(marked) ||
    membersOf(mapping ?? { kind: "dynamic" }, unmark(marked).value).some(
      (member) => !member.field?.secret && hasUndeclaredSecret(member.mapping, member.value),
    )
  );
}

function secretTexts(root: Value): ReadonlySet<Value> {
  const texts = new Set<Value>();
  let inside = 0;
  walk(root, (node, _path, descend) => {
    if (inside > 0 && typeof node === "string" && node !== "") texts.add(node.normalize());
    const step = Number(isSecret(node));
    inside += step;
    descend(node);
    inside -= step;
    return node;
  });
  return texts;
}
