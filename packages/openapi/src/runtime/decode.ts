// From a reply to properties. As in the authoring API, a property that is left out stays as it is
// stored, and one that is null has no value. Whatever the document does not declare is dropped.
import type { Field, Operation, ValueType } from "../model.ts";
import { resolve, type Types } from "./descriptors.ts";
import { isMembers, isSet, isTooLong, type Members, pick } from "./json.ts";

/** What services show in place of a secret: nothing, or a mask with perhaps a few of its characters. */
const MASKED =
  /^[*•x]*$|[*•]{4}|^[\w-]{0,12}(\*{3}|…|\.{3})[\w-]{0,8}$|^\W*(redacted|hidden|masked|filtered)\W*$/i;

/** The object of fields in a reply's body, out of its envelope. */
export function objectIn(operation: Operation, body: unknown, fields: readonly Field[]): unknown {
  const content = operation.ignoreReply ? undefined : pick(body, operation.envelope);
  const whole = fields.find(({ property }) => property === operation.replyProperty);
  if (whole) return { [whole.key]: content };
  const beside = fields
    .filter(({ besideEnvelope, key }) => besideEnvelope && isSet(pick(body, [key])))
    .map(({ key }) => [key, pick(body, [key])]);
  return beside.length > 0 ? { ...Object.fromEntries(beside), ...(content as Members) } : content;
}

/** What a reply has for a field. */
export function rawValue({ key, readFrom = [key] }: Field, object: unknown): unknown {
  return pick(object, readFrom);
}

/** The fields as an object shows them. An optional one that it lacks has no value. */
export function decodeFields(
  types: Types,
  fields: readonly Field[],
  object: unknown,
  exact = false,
): Members {
  const entries = fields.flatMap((field) => {
    const raw = rawValue(field, object);
    const isShown = isSet(raw) && !((field.secret || field.writeOnly) && isMasked(raw));
    if (!isShown) {
      return field.secret || field.writeOnly || field.required ? [] : [[field.property, null]];
    }
    const value = decode(types, field.type, raw, exact);
    return value === undefined ? [] : [[field.property, value]];
  });
  return Object.fromEntries(entries);
}

function isMasked(raw: unknown): boolean {
  if (Array.isArray(raw)) return raw.every(isMasked);
  // A long text, such as a script, may well hold stars or dots of its own.
  return typeof raw === "string" && !raw.includes("\n") && MASKED.test(raw);
}

/**
 * `undefined` if the value is not of the type, and cannot be taken for one that is.
 * @param exact - The value goes back to the service, so a number that would be rounded is a bigint.
 */
export function decode(types: Types, declared: ValueType, raw: unknown, exact = false): unknown {
  const type = resolve(types, declared);
  switch (type.kind) {
    case "any":
      return raw;
    case "object":
      return isMembers(raw) ? decodeFields(types, type.fields, raw, exact) : undefined;
    case "array": {
      if (!Array.isArray(raw)) return undefined;
      const members = type.element.kind === "any" ? raw : raw.filter(isSet);
      const decoded = members.map((member) => decode(types, type.element, member, exact));
      return decoded.includes(undefined) ? undefined : decoded;
    }
    case "map": {
      if (!isMembers(raw)) return undefined;
      const entries = Object.entries(raw).map(([key, member]) => [
        key,
        decode(types, type.element, member, exact),
      ]);
      return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
    }
    case "union":
      return [memberFor(types, type.members, raw) ?? [], type.members]
        .flat()
        .map((member) => decode(types, member, raw, exact))
        .find(isSet);
    case "enum":
      return scalar(typeof type.values[0]?.value, raw);
    default: {
      const value = scalar(type.kind, raw);
      return exact && typeof value === "number" && isTooLong(`${raw}`) ? BigInt(`${raw}`) : value;
    }
  }
}

function scalar(kind: string, raw: unknown): unknown {
  if (typeof raw === "object" || raw === undefined) return undefined;
  const text = String(raw);
  if (kind === "string") return text;
  if (kind === "boolean") return /^(true|false|1|0)$/.test(text) ? /^[t1]/.test(text) : undefined;
  const number = text.trim() === "" ? Number.NaN : Number(text);
  return (kind === "integer" ? Number.isInteger : Number.isFinite)(number) ? number : undefined;
}

/** The member of a union that is the same kind of JSON as the value. */
export function memberFor(
  types: Types,
  members: readonly ValueType[],
  value: unknown,
): ValueType | undefined {
  const kind = Array.isArray(value) ? "array" : typeof value;
  return members.find((member) => {
    const type = resolve(types, member);
    if (type.kind === "enum") return typeof type.values[0]?.value === kind;
    return (({ integer: "number", map: "object" } as Members)[type.kind] ?? type.kind) === kind;
  });
}

/** The empty value of a type, which is what services leave out of their replies. */
export function zeroOf(types: Types, declared: ValueType): unknown {
  const type = resolve(types, declared);
  if (type.kind === "union") return zeroOf(types, type.members[0] as ValueType);
  const kind = type.kind === "enum" ? typeof type.values[0]?.value : type.kind;
  return { string: "", integer: 0, number: 0, boolean: false, array: [] }[kind as "string"] ?? {};
}

/** Outputs with the empty value for each required member that the service left out, at any depth. */
export function withRequired(
  types: Types,
  fields: readonly Field[],
  object: Members,
  filling: readonly Field[] = [],
): Members {
  const inside = (declared: ValueType, value: unknown, above: readonly Field[]): unknown => {
    const type = resolve(types, declared);
    if (type.kind === "union") {
      return inside(memberFor(types, type.members, value) ?? { kind: "any" }, value, above);
    }
    if (type.kind === "array" && Array.isArray(value)) {
      return value.map((member) => inside(type.element, member, above));
    }
    if (!isMembers(value)) return value;
    if (type.kind === "object") return withRequired(types, type.fields, value, above);
    if (type.kind !== "map") return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [key, inside(type.element, member, above)]),
    );
  };
  const completed = fields.flatMap((field) => {
    const value = pick(object, [field.property]);
    if (isSet(value)) return [[field.property, inside(field.type, value, filling)]];
    // A type that requires itself has no empty value.
    if (!field.required || filling.includes(field)) return [];
    return [[field.property, inside(field.type, zeroOf(types, field.type), [...filling, field])]];
  });
  return { ...object, ...Object.fromEntries(completed) };
}
