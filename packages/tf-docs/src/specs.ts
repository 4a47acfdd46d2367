import type { ObjectTypeSpec, PackageSpec, PropertySpec } from "@corbel/schema";
import type { Properties, Scope } from "./match/scopes.ts";
import type { MemberDocs, Text } from "./member.ts";

export function withText<Spec extends Text>(spec: Spec, text: Text | undefined): Spec {
  if (!text) return spec;
  return { ...spec, description: text.description, deprecationMessage: text.deprecationMessage };
}

/** Describes a member's top-level properties. */
export function withTexts(
  properties: Properties | undefined,
  docs: MemberDocs,
  side: "input" | "output",
): Record<string, PropertySpec> | undefined {
  const root = docs.scopes[0] as Scope;
  return mapProperties(properties, (name) => {
    const field = root.mapping.byName.get(name);
    return field && docs.field(root, field, side);
  });
}

/**
 * Gathers the text of nested types. Several blocks may have one type, and what is true of one
 * need not be of another, so a property keeps the schema's own text unless they all agree.
 */
export class SharedTypes {
  readonly #texts = new Map<string, Map<string, Text | undefined>>();
  readonly #hasPage = new Set<string>();

  add(docs: MemberDocs, hasPage: boolean): void {
    for (const scope of docs.scopes) {
      if (scope.type === undefined) continue;
      if (hasPage) this.#hasPage.add(scope.type);
      const texts = this.#texts.get(scope.type) ?? new Map<string, Text | undefined>();
      this.#texts.set(scope.type, texts);
      for (const field of scope.mapping.fields.filter(({ omitted }) => !omitted)) {
        const text = docs.field(scope, field, field.input ? "input" : "output");
        const earlier = texts.has(field.name) ? texts.get(field.name) : text;
        const agrees = earlier?.description === text.description;
        texts.set(field.name, agrees ? earlier : undefined);
      }
    }
  }

  /** The text of each property, in the types of the members that have a page. */
  onPages(): Text[] {
    return [...this.#hasPage].flatMap((token) =>
      Array.from(this.#texts.get(token)?.values() ?? [], (text) => text ?? {}),
    );
  }

  applyTo(types: PackageSpec["types"] = {}): PackageSpec["types"] {
    const described = Array.from(this.#texts, ([token, texts]) => {
      const spec = types[token] as ObjectTypeSpec;
      return [
        token,
        { ...spec, properties: mapProperties(spec.properties, (name) => texts.get(name)) },
      ];
    });
    return { ...types, ...Object.fromEntries(described) };
  }
}

function mapProperties(
  properties: Properties | undefined,
  textOf: (name: string) => Text | undefined,
): Record<string, PropertySpec> | undefined {
  if (!properties) return undefined;
  return Object.fromEntries(
    Object.entries(properties).map(([name, spec]) => [name, withText(spec, textOf(name))]),
  );
}
