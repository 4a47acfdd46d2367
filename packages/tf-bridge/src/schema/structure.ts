import type { Mapping, ObjectMapping } from "@corbel/tf-values";

interface Structure {
  /** Equal for objects that SDKs would show alike, descriptions aside. */
  readonly id: number;
  /** How many object types lie beneath it, with one for each path. */
  readonly nested: number;
}

/** Tells which object types are identical, looking at each mapping once however often it recurs. */
export class Structures {
  readonly #known = new Map<ObjectMapping, Structure>();
  readonly #ids = new Map<string, number>();

  of(object: ObjectMapping): Structure {
    let structure = this.#known.get(object);
    if (structure) return structure;
    let nested = 0;
    const describe = (mapping: Mapping): string => {
      if ("element" in mapping) {
        const wrapper = mapping.kind === "map" ? "{" : mapping.flat ? "" : "[";
        return wrapper + describe(mapping.element);
      }
      if (mapping.kind === "primitive") return mapping.pulumi;
      if (mapping.kind !== "object") return JSON.stringify(mapping, ["kind", "archive"]);
      const inner = this.of(mapping);
      nested += 1 + inner.nested;
      return String(inner.id);
    };
    const parts = object.fields
      .filter(({ omitted }) => !omitted)
      .map(({ name, mapping, input, required, computed, secret, deprecationMessage, override }) => {
        const flags = [input, required, computed, secret, deprecationMessage].map((on) =>
          on ? 1 : 0,
        );
        const custom = Object.keys(override).length > 0 ? JSON.stringify(override) : "";
        return `${name} ${flags.join("")} ${describe(mapping)}${custom}`;
      });
    const key = `${object.block ? "block" : "type"} ${parts.sort()}`;
    const id = this.#ids.get(key) ?? this.#ids.size;
    this.#ids.set(key, id);
    structure = { id, nested };
    this.#known.set(object, structure);
    return structure;
  }
}
