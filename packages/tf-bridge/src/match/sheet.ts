// Writes the decided options as overrides, with rules in place of repetition.
import { type FieldOverrides, innermost } from "@corbel/tf-values";
import { getOwn, setOwn } from "@corbel/values";
import { suits } from "../overrides/rules.ts";
import type { Overrides } from "../overrides/types.ts";
import { isRequiredOutput } from "../schema/properties.ts";
import { isAutoNamed, type Options } from "./field-options.ts";
import { groupBy } from "./likeness.ts";
import { allPlaces, type Place, type Subject } from "./subjects.ts";

type Values = Record<string, unknown>;

/** How many places a rule must save. One for any depth reaches further, so it must save more. */
const WORTHWHILE = { fields: 3, anyDepth: 5 };

/** Every option, written out under its own member and field. */
export function writeOut(subjects: readonly Subject[]): Overrides {
  return new Sheet().write(subjects);
}

/** Overrides with the same effect as `writeOut` gives. What `base` already decides gets no rule. */
export function condense(subjects: readonly Subject[], base: Overrides): Overrides {
  const sheet = new Sheet();
  if (base.autoName === undefined) sheet.liftAutoNames(subjects);
  if (base.numbers === undefined)
    sheet.liftIntegers(subjects.flatMap(({ places }) => allPlaces(places)));
  for (const section of new Set(subjects.map((subject) => subject.section))) {
    // The author's exact keys would win over a rule.
    if (section === "config" || Object.keys(base[section] ?? {}).length > 0) continue;
    const members = subjects.filter((subject) => subject.section === section);
    // Weakest first, as they apply. Nested fields of one name are alike only within one member.
    for (const [key, group] of byKey(members.flatMap(({ places }) => places))) {
      sheet.lift(group, [section, "*", "fields", key], WORTHWHILE.fields);
    }
    for (const { name, places } of members) {
      const [groups, at] = [byKey(allPlaces(places)), [section, name, "anyDepth"]];
      for (const [key, group] of groups) sheet.lift(group, [...at, key], WORTHWHILE.anyDepth);
      // What a field is may depend on the block that holds it.
      for (const [key, group] of groups) {
        for (const [inner, nested] of byKey(group.flatMap(({ children }) => children))) {
          sheet.lift(nested, [...at, key, "fields", inner], WORTHWHILE.anyDepth);
        }
      }
    }
  }
  return sheet.write(subjects);
}

function byKey(places: readonly Place[]): Map<string, Place[]> {
  return groupBy(places, ({ field }) => field.key);
}

class Sheet {
  readonly #rules: Values = {};
  /** What is left to write at a place, where rules have changed that. */
  readonly #left = new Map<Place, Values>();
  /** What rules give a place. */
  readonly #given = new Map<Place, Values>();

  /** Turns auto-naming off for the package, where the schema shows it off and never on. */
  liftAutoNames(subjects: readonly Subject[]): void {
    const named = subjects
      .flatMap(({ places }) => places)
      .filter(
        ({ field, options }) => (options.default ?? field.override.default)?.autoName !== undefined,
      );
    const off = named.filter(({ options }) => options.default?.autoName === false);
    const isOn = ({ field, theirs }: Place): boolean =>
      Boolean(theirs && isAutoNamed(field, theirs));
    if (off.length < 2 || named.some(isOn)) return;
    this.#rules.autoName = false;
    for (const place of off) this.#set(place, "default", undefined);
  }

  /** A number that the schema lacks stays a float, unless its namesakes there are all integers. */
  liftIntegers(places: readonly Place[]): void {
    const numbers = places.filter(({ field }) => {
      const inner = innermost(field.mapping);
      return (
        inner.kind === "primitive" && inner.terraform === "number" && inner.pulumi === "number"
      );
    });
    const integers = numbers.filter(({ options }) => options.type === "integer");
    const whole = new Set(integers.map(({ field }) => field.key));
    const plain = numbers.filter(({ options }) => options.type === undefined);
    for (const { field, theirs } of plain) if (theirs) whole.delete(field.key);
    const floats = plain.filter(({ field }) => !whole.has(field.key));
    if (integers.length - floats.length < WORTHWHILE.fields) return;
    this.#rules.numbers = "integer";
    for (const place of integers) this.#set(place, "type", undefined);
    for (const place of floats) this.#set(place, "type", "number");
  }

  /** Makes a rule at `at` of each option that at least `least` of these namesakes share. */
  lift(namesakes: readonly Place[], at: readonly string[], least: number): void {
    const options = new Set(namesakes.flatMap((place) => Object.keys(this.#leftAt(place))));
    // The bridge may refuse a type's name, which must then be withdrawn from one place.
    options.delete("typeName");
    for (const option of options) {
      const reached = namesakes.filter(({ field }) => suits(option, field));
      const saved = this.#commonest(reached, option);
      const [first] = saved;
      if (!first || saved.length < least) continue;
      const value = this.#leftAt(first)[option];
      // A field that the schema lacks may as well be named as its namesakes are.
      const follows = ({ theirs, parent, field }: Place): boolean =>
        option === "name" && !theirs && field.key !== "id" && !parent.byName.has(value as string);
      const exceptions = reached
        .filter((place) => !(option in this.#leftAt(place)) && !follows(place))
        .filter((place) => !isSame(this.#shown(place, option), value));
      const canUndo = (place: Place): boolean => this.#shown(place, option) !== undefined;
      if (4 * exceptions.length > saved.length || !exceptions.every(canUndo)) continue;
      for (const place of exceptions) this.#set(place, option, this.#shown(place, option));
      for (const place of saved) this.#set(place, option, undefined);
      for (const place of reached) this.#note(place, option, value);
      put(this.#rules, [...at, option], value);
    }
  }

  write(subjects: readonly Subject[]): Overrides {
    const { autoName, numbers, ...sections } = this.#rules;
    const result: Values = {
      ...(autoName !== undefined && { autoName }),
      ...(numbers !== undefined && { numbers }),
    };
    for (const { section, name, options, places } of subjects) {
      const fields = this.#fields(places);
      if (section === "config") {
        if (fields) result.config = fields;
        continue;
      }
      const rules = (sections[section] ?? {}) as Record<string, Values>;
      if (rules["*"]) put(result, [section, "*"], rules["*"]);
      const entry = { ...options, ...getOwn(rules, name), ...(fields && { fields }) };
      if (Object.keys(entry).length > 0) put(result, [section, name], entry);
    }
    return result;
  }

  #fields(places: readonly Place[]): FieldOverrides | undefined {
    const entries = places.flatMap((place) => {
      const fields = this.#fields(place.children);
      const entry = { ...this.#leftAt(place), ...(fields && { fields }) };
      return Object.keys(entry).length > 0 ? [[place.field.key, entry] as const] : [];
    });
    return entries.length > 0
      ? Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)))
      : undefined;
  }

  /** The places that want an option's most common value. */
  #commonest(places: readonly Place[], option: string): Place[] {
    const wanting = places.filter((place) => option in this.#leftAt(place));
    const byValue = groupBy(wanting, (place) => JSON.stringify(this.#leftAt(place)[option]));
    return [...byValue.values()].reduce((a, b) => (b.length > a.length ? b : a), []);
  }

  /** The value that an option has in effect at a place which does not set it, where that is known. */
  #shown(place: Place, option: string): unknown {
    const { field, parent, theirs, options } = place;
    const changed = { ...field, override: { ...field.override, ...options } };
    const own: Options = {
      // Any name at all makes an `id` a property.
      name: field.key === "id" ? undefined : (theirs?.name ?? field.name),
      maxItemsOne: "flat" in field.mapping && field.mapping.flat,
      secret: field.secret,
      omit: field.omitted,
      computedOnly: !field.input,
      optionalOutput: !isRequiredOutput(changed, parent),
    };
    return this.#given.get(place)?.[option] ?? (own as Values)[option];
  }

  #leftAt(place: Place): Values {
    return this.#left.get(place) ?? place.options;
  }

  #set(place: Place, option: string, value: unknown): void {
    const { [option]: _, ...others } = this.#leftAt(place);
    this.#left.set(place, value === undefined ? others : { ...others, [option]: value });
  }

  #note(place: Place, option: string, value: unknown): void {
    this.#given.set(place, { ...this.#given.get(place), [option]: value });
  }
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function put(root: Values, [key = "", ...rest]: readonly string[], value: unknown): void {
  if (rest.length === 0) setOwn<unknown>(root, key, value);
  else {
    if (!Object.hasOwn(root, key)) setOwn<unknown>(root, key, {});
    put(root[key] as Values, rest, value);
  }
}
