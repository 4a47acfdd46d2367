import { type CtyValue, valuesEqual } from "@corbel/cty";
import {
  equals,
  isArray,
  isObject,
  mark,
  type Properties,
  unmark,
  type Value,
} from "@corbel/values";
import { isEmpty, pairSetMembers } from "./align.ts";
import { importInputs, settable } from "./import-inputs.ts";
import { type Field, type Mapping, type ObjectMapping, shown } from "./mapping.ts";
import { primitiveToTerraform } from "./primitives.ts";
import { markSecrets } from "./secrets.ts";
import { convert } from "./to-pulumi.ts";
import { counterpart, rewriteMembers } from "./traverse.ts";

/**
 * The inputs that would give a state. For an import, these are the settable fields that hold
 * something. For a refresh they are the fields of `oldInputs`, changed only where the state differs.
 *
 * Give a refresh the `prior` state too. An input then changes only where the state has drifted, and
 * not where the provider stores it in another form, such as a hash.
 */
export function toInputs(
  mapping: ObjectMapping,
  state: CtyValue,
  oldInputs?: Properties,
  prior?: CtyValue,
): Properties {
  if (!oldInputs) return importInputs(mapping, state);
  const [current, before] = [state, prior].map((value) => value && convert(mapping, value, true));
  const inputs = refreshed(mapping, current as Value, oldInputs, before);
  return markSecrets(mapping, inputs as Properties, oldInputs);
}

function refreshed(
  mapping: Mapping,
  current: Value,
  old: Value,
  before: Value | undefined,
): Value | undefined {
  if (equals(current, before)) return old;
  const marks = unmark(old);
  if (current === null) return isEmpty(old) ? old : undefined;
  if (marks.value === null || isSamePrimitive(shown(mapping), current, old)) return old;
  const earlier = (member: Parameters<typeof counterpart>[2]): Value | undefined =>
    before === undefined ? undefined : (counterpart(mapping, before, member) ?? null);
  const member = (type: Mapping, value: Value, partner: Value | undefined, was?: Value): Value =>
    partner === undefined ? settable(type, value) : (refreshed(type, value, partner, was) ?? null);

  if (shown(mapping).kind === "object" && isObject(current) && isObject(marks.value)) {
    return rewriteMembers(mapping, old, (given) => {
      if (given.field && isUnreadable(given.field)) return given.value;
      const now = counterpart(mapping, current, given) ?? null;
      return refreshed(given.mapping, now, given.value, earlier(given));
    });
  }
  if (isArray(current) !== isArray(marks.value)) return mark(settable(mapping, current), marks);
  const pairs = pairSetMembers(mapping, current, marks.value, { drifted: true });
  const earlierPairs =
    pairs && pairSetMembers(mapping, before ?? null, marks.value, { drifted: true });
  const stored = new Map(earlierPairs?.map(({ partner, value }) => [partner, value]));
  const result = pairs
    ? pairs.map((pair) => member(pair.mapping, pair.value, pair.partner, stored.get(pair.partner)))
    : rewriteMembers(mapping, current, (now) =>
        member(now.mapping, now.value, counterpart(mapping, old, now), earlier(now)),
      );
  return mark(result, marks);
}

/** Whether the state cannot tell what the input was. */
function isUnreadable({ writeOnly, omitted, override }: Field): boolean {
  const { asset, transform, ignoreInput } = override;
  return writeOnly || omitted || Boolean(asset || transform || ignoreInput);
}

function isSamePrimitive(mapping: Mapping, current: Value, old: Value): boolean {
  if (mapping.kind !== "primitive") return false;
  const [a, b] = [current, old].map((value) => primitiveToTerraform(mapping, unmark(value).value));
  return a !== undefined && b !== undefined && valuesEqual(a, b);
}
