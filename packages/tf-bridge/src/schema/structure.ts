import type { FieldOverride, FieldOverrides, Mapping, ObjectMapping } from "@corbel/tf-values";

/** Whether more than `limit` object types lie beneath an object, counting one for each path. */
export function hasMoreTypesThan(limit: number, root: ObjectMapping): boolean {
  let count = 0;
  const exceeds = (mapping: Mapping): boolean =>
    "element" in mapping
      ? exceeds(mapping.element)
      : mapping.kind === "object" && (++count > limit || anyExceeds(mapping));
  const anyExceeds = ({ fields }: ObjectMapping): boolean =>
    fields.some(({ omitted, mapping }) => !omitted && exceeds(mapping));
  return anyExceeds(root);
}

/** Tells which object types are identical, looking at each mapping once however often it recurs. */
export class Structures {
  readonly #known = new Map<object, number>();
  readonly #ids = new Map<string, number>();

  /** Equal for objects that SDKs would show alike, descriptions aside. */
  idOf(object: ObjectMapping): number {
    const id = this.#known.get(object);
    if (id !== undefined) return id;
    const parts = object.fields
      .filter(({ omitted }) => !omitted)
      .map(({ name, mapping, input, required, computed, secret, deprecationMessage, override }) => {
        const flags = [input, required, computed, secret, deprecationMessage !== undefined];
        return `${name} ${flags} ${this.#describe(mapping)} ${this.#describeOverride(override)}`;
      });
    const key = `${object.block ? "block" : "type"} ${parts.sort()}`;
    return this.#remember(object, key);
  }

  #describeOverride(override: FieldOverride): string {
    return JSON.stringify(
      override.fields ? { ...override, fields: this.#idOfFields(override.fields) } : override,
    );
  }

  /** Rules give thousands of paths the same overrides, which would be too long to spell out for each. */
  #idOfFields(fields: FieldOverrides): number {
    const id = this.#known.get(fields);
    if (id !== undefined) return id;
    const parts = Object.entries(fields).map(([key, one]) => key + this.#describeOverride(one));
    return this.#remember(fields, `fields ${parts}`);
  }

  #remember(object: object, key: string): number {
    const id = this.#ids.get(key) ?? this.#ids.size;
    this.#ids.set(key, id);
    this.#known.set(object, id);
    return id;
  }

  #describe(mapping: Mapping): string {
    if ("element" in mapping) {
      const wrapper = mapping.kind === "map" ? "{" : mapping.flat ? "" : "[";
      return wrapper + this.#describe(mapping.element);
    }
    if (mapping.kind === "object") return String(this.idOf(mapping));
    return mapping.kind === "primitive" ? mapping.pulumi : mapping.kind;
  }
}
