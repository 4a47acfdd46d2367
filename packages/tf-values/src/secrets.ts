import { isObject, isSecret, type Properties, secret, unmark, type Value } from "@corbel/values";
import type { Mapping, ObjectMapping } from "./mapping.ts";
import { counterpart, membersOf, rewriteMembers } from "./traverse.ts";

/**
 * Marks the fields that the schema or an override calls secret. With `like`, it also marks what is
 * secret at the same place there.
 */
export function markSecrets(
  mapping: ObjectMapping,
  properties: Properties,
  like?: Properties,
): Properties {
  return markValueSecrets(mapping, properties, like) as Properties;
}

export function markValueSecrets(mapping: Mapping, marked: Value, like: Value | undefined): Value {
  const { value } = unmark(marked);
  if (value === null || isSecret(marked)) return marked;
  if (isSecret(like)) return secret(marked);
  // A provider may move the members of an array, so one secret among them hides them all.
  const byKey = isObject(value) && isObject(unmark(like ?? null).value);
  if (like !== undefined && !byKey && hasUndeclaredSecret(mapping, like)) return secret(marked);
  return rewriteMembers(mapping, marked, (member) => {
    if (member.field?.secret && member.value !== null) return secret(member.value);
    const inner = byKey ? counterpart(mapping, like, member) : undefined;
    return markValueSecrets(member.mapping, member.value, inner);
  });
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
