// From properties to what a request carries.
import type { Field, Operation, ValueType } from "../model.ts";
import { memberFor, zeroOf } from "./decode.ts";
import { resolve, type Types } from "./descriptors.ts";
import { isMembers, isSet, pick } from "./json.ts";

/** What a request is for. */
interface Use {
  /** The members of object types that it does not take. */
  readonly omits?: "createOnly" | "updateOnly";
  /** An earlier update left out some removed members, and the service has kept them. */
  readonly insists?: boolean;
}

/** Gives values the service's names, and says what clears those that a program has removed. */
export class Encoder {
  readonly #isMergePatch: boolean;
  readonly #isPut: boolean;

  constructor(
    private readonly types: Types,
    { method, body }: Operation,
    private readonly use: Use = {},
  ) {
    this.#isMergePatch = body?.mediaType.includes("merge-patch") === true;
    this.#isPut = method === "PUT";
  }

  /**
   * What to send for a field that had the value `old`. It is `undefined` if nothing is to be sent.
   * @param kept - What the object has, and is to keep wherever neither of the others sets anything.
   */
  field(field: Field, value: unknown, old?: unknown, kept?: unknown): unknown {
    if (isSet(value)) return this.#value(field.type, value, old, kept);
    if (isSet(old)) return this.#cleared(field, old);
    if (isSet(kept) && !field.writeOnly) return this.#value(field.type, kept, undefined);
    return field.alwaysSent ? null : undefined;
  }

  #value(declared: ValueType, value: unknown, old: unknown, kept?: unknown): unknown {
    const type = resolve(this.types, declared);
    if (type.kind === "union") {
      return this.#value(
        memberFor(this.types, type.members, value) ?? { kind: "any" },
        value,
        old,
        kept,
      );
    }
    // A list is replaced as a whole, so there is nothing to clear in it.
    if (type.kind === "array" && Array.isArray(value)) {
      return value.map((member) => this.#value(type.element, member, undefined));
    }
    if (!isMembers(value)) return value;
    if (type.kind === "object") {
      const { omits } = this.use;
      const sent = type.fields.filter((field) => !(omits && field[omits]));
      const live = stillKept(type.fields, value, old, kept);
      const members = sent.map((field) => {
        const path = [field.property];
        return [field.key, this.field(field, pick(value, path), pick(old, path), pick(live, path))];
      });
      return Object.fromEntries(members.filter(([, member]) => member !== undefined));
    }
    const element = type.kind === "map" ? type.element : ({ kind: "any" } as const);
    const removed =
      (this.#isMergePatch || this.use.insists) && isMembers(old) ? Object.keys(old) : [];
    return Object.fromEntries([
      ...removed.map((key) => [key, null]),
      ...Object.keys(value).map((key) => [key, this.#value(element, value[key], pick(old, [key]))]),
    ]);
  }

  /** Leaving a key out clears nothing where the service merges, and many ignore a null. */
  #cleared(field: Field, old: unknown): unknown {
    if (this.#isMergePatch) return null;
    // The object may now be another of its variants, which would refuse the key.
    const mayBeForeign = field.variant === "required" || (field.variant && !field.writeOnly);
    if (mayBeForeign && !this.use.insists) return undefined;
    if (isSet(field.default)) return field.default;
    if (field.nullable) return null;
    const { kind } = resolve(this.types, field.type);
    if (kind === "map") return this.#value(field.type, {}, old);
    if (kind === "object" && !this.#isPut) return this.#emptied(field.type, old);
    const hasEmpty = ["string", "boolean", "array"].includes(kind) && !field.compare?.time;
    // A zero may well be out of range, and a PUT clears what it leaves out.
    const takesZero = ["integer", "number"].includes(kind) && !this.#isPut;
    if ((hasEmpty || takesZero) && !field.neverEmpty) return zeroOf(this.types, field.type);
    return this.#isPut ? undefined : null;
  }

  /** An object with each member cleared. One that needs some member can only be null. */
  #emptied(declared: ValueType, old: unknown): unknown {
    const type = resolve(this.types, declared);
    const needsMember = type.kind === "object" && type.fields.some(({ required }) => required);
    return needsMember ? null : this.#value(declared, {}, old);
  }
}

/** The live values of an object, without those of a variant that the program has left for another. */
export function stillKept(
  fields: readonly Field[],
  value: unknown,
  old: unknown,
  kept: unknown,
): unknown {
  const hasLeft = fields.some(
    ({ variant, property }) =>
      variant === "required" && isSet(pick(old, [property])) && !isSet(pick(value, [property])),
  );
  if (!hasLeft || !isMembers(kept)) return kept;
  const isShared = (name: string): boolean =>
    !fields.some(({ property, variant }) => property === name && variant);
  return Object.fromEntries(Object.entries(kept).filter(([name]) => isShared(name)));
}
