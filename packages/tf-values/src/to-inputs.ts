import { type CtyValue, valuesEqual } from "@corbel/cty";
import { isArray, isObject, mark, type Properties, unmark, type Value } from "@corbel/values";
import { isEmpty, pairSetMembers } from "./align.ts";
import { type Field, type Mapping, type ObjectMapping, shown } from "./mapping.ts";
import { primitiveToTerraform } from "./primitives.ts";
import { markSecrets } from "./secrets.ts";
import { convert } from "./to-pulumi.ts";
import { counterpart, rewriteMembers } from "./traverse.ts";

/**
 * The inputs that would give a state. For an import, these are the settable fields that hold
 * something. For a refresh they are the fields of `oldInputs`, changed only where the state differs.
 */
export function toInputs(
  mapping: ObjectMapping,
  state: CtyValue,
  oldInputs?: Properties,
): Properties {
  const current = convert(mapping, state, true) as Properties;
  if (oldInputs) {
    return markSecrets(mapping, refreshed(mapping, current, oldInputs) as Properties, oldInputs);
  }
  // Terraform's older SDK shows itself by an optional `id`, which it then refuses as an input.
  const id = mapping.byKey.get("id");
  const isOlderSdk = id?.computed === true && id.input;
  const inputs = rewriteMembers(
    mapping,
    imported(mapping, current, !isOlderSdk),
    ({ field, value }) => (isOlderSdk && field === id ? undefined : value),
  );
  return markSecrets(mapping, inputs as Properties);
}

/** The older SDK puts zero values in place of nulls. For other providers, they were meant. */
function imported(mapping: Mapping, value: Value, keepsZeros = false): Value {
  return rewriteMembers(mapping, value, (member) =>
    !member.field || isWorthImporting(member.field, member.value, keepsZeros)
      ? imported(member.mapping, member.value, keepsZeros)
      : undefined,
  );
}

function isWorthImporting(field: Field, value: Value, keepsZeros: boolean): boolean {
  if (!field.input) return false;
  if (field.required || field.override.alwaysImport) return true;
  if (field.deprecationMessage) return false;
  // A block that sets nothing is still there.
  if (!isEmpty(value) || shown(field.mapping).kind === "object") return true;
  if (keepsZeros) return field.absent.kind === "null";
  return field.computed && (value === false || value === 0);
}

function refreshed(mapping: Mapping, current: Value, old: Value): Value | undefined {
  const marks = unmark(old);
  if (current === null) return isEmpty(old) ? old : undefined;
  if (marks.value === null || isSamePrimitive(shown(mapping), current, old)) return old;
  const member = (type: Mapping, value: Value, partner: Value | undefined): Value =>
    partner === undefined ? imported(type, value) : (refreshed(type, value, partner) ?? null);

  if (shown(mapping).kind === "object" && isObject(current) && isObject(marks.value)) {
    return rewriteMembers(mapping, old, (given) =>
      given.field && isUnreadable(given.field)
        ? given.value
        : refreshed(given.mapping, counterpart(mapping, current, given) ?? null, given.value),
    );
  }
  if (isArray(current) !== isArray(marks.value)) return mark(imported(mapping, current), marks);
  const pairs = pairSetMembers(mapping, current, marks.value);
  const result = pairs
    ? pairs.map((pair) => member(pair.mapping, pair.value, pair.partner))
    : rewriteMembers(mapping, current, (now) =>
        member(now.mapping, now.value, counterpart(mapping, old, now)),
      );
  return mark(result, marks);
}

/** Whether the state cannot tell what the input was. */
function isUnreadable({ writeOnly, omitted, override }: Field): boolean {
  return writeOnly || omitted || override.asset !== undefined || override.transform !== undefined;
}

function isSamePrimitive(mapping: Mapping, current: Value, old: Value): boolean {
  if (mapping.kind !== "primitive") return false;
  const [a, b] = [current, old].map((value) => primitiveToTerraform(mapping, unmark(value).value));
  return a !== undefined && b !== undefined && valuesEqual(a, b);
}
