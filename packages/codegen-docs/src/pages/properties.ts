import { innermost, type MemberNames } from "@corbel/codegen";
import type { Property, Type } from "@corbel/schema";
import type { Entry, Mark } from "../markup/markup.ts";
import { renderProse } from "../prose/prose.ts";
import type { PageWriter } from "./page-writer.ts";

/** What each of the site's languages calls one member, in their order. */
export type Names = readonly (MemberNames | undefined)[];

/** What each language calls a property. */
export type PropertyNamer = (property: Property) => (string | undefined)[];

/** Looks up the properties of one member. */
export function propertyNamer(
  names: readonly (Pick<MemberNames, "properties"> | undefined)[],
): PropertyNamer {
  const tables = names.map((own) => {
    const table = new Map<Property, string>();
    for (const { property, name } of own?.properties ?? []) table.set(property, name);
    return table;
  });
  return (property) => tables.map((table) => table.get(property));
}

/** A type in words that suit any language, with a link to each named type in it. */
export function describeType(writer: PageWriter, type: Type, isInner = false): string {
  const { markup, pkg } = writer;
  switch (type.kind) {
    case "array":
    case "map":
      return `${type.kind === "map" ? "map" : "list"} of ${describeType(writer, type.element.type, true)}`;
    case "union": {
      const members = type.members.map((one) => describeType(writer, one.type, true)).join(" or ");
      return isInner ? `(${members})` : members;
    }
    case "object":
    case "enum":
    case "resource": {
      const href = writer.hrefOf(type);
      if (href) return markup.link(markup.text(type.name), href);
      return markup.text(type.package === pkg ? type.name : type.token);
    }
    case "absent":
      return markup.text(type.token);
    case "overlay": {
      const name = markup.text(type.overlay.name);
      return type.fallback.kind === "any" ? name : `${name} (${type.fallback.kind})`;
    }
    case "asset":
      return isInner ? "(asset or archive)" : "asset or archive";
    case "json":
      return "JSON";
    default:
      return type.kind;
  }
}

/** The notice for something deprecated, or nothing. */
export function deprecation(writer: PageWriter, message: string | undefined): string {
  if (!message) return "";
  const startsBlock = /^\s*(?:[-+*>] |#+ |\d+[.)] |```|~~~|\|)/.test(message);
  const gap = startsBlock ? "\n\n" : " ";
  return writer.markup.warning(renderProse(writer, `**Deprecated.**${gap}${message}`));
}

/** One property. An output that the schema calls required is one that is always set. */
export function propertyEntry(
  writer: PageWriter,
  property: Property,
  names: Entry["names"],
  isOutput = false,
): Entry {
  const marks: Mark[] = [];
  if (property.required) marks.push(isOutput ? "always set" : "required");
  if (property.secret) marks.push("secret");
  if (property.replaceOnChanges || property.willReplaceOnChanges) marks.push("replaces");
  if (property.plain && !isOutput) marks.push("plain");
  if (property.deprecationMessage) marks.push("deprecated");
  const body =
    deprecation(writer, property.deprecationMessage) +
    renderProse(writer, property.description) +
    tags(writer, property) +
    defaults(writer, property);
  return { name: property.name, names, type: describeType(writer, property.type), marks, body };
}

/** Says which value of a discriminator picks which type, since no type's own section does. */
function tags(writer: PageWriter, property: Property): string {
  const { markup } = writer;
  const held = innermost(property.type);
  const { propertyName = "", mapping = [] } = (held.kind === "union" && held.discriminator) || {};
  const choices = [...mapping].map(
    ([tag, type]) => `${markup.code(JSON.stringify(tag))} for ${describeType(writer, type)}`,
  );
  if (choices.length === 0) return "";
  return markup.paragraph(`Its ${markup.code(propertyName)} is ${choices.join(", or ")}.`);
}

function defaults({ markup }: PageWriter, property: Property): string {
  const shown = (value: unknown): string =>
    property.secret ? "a secret value" : markup.code(JSON.stringify(value));
  if (property.const !== undefined) return markup.paragraph(`Always ${shown(property.const)}.`);
  const sources = property.environment.map((name) => `the variable ${markup.code(name)}`);
  if (property.default !== undefined) sources.push(shown(property.default));
  return sources.length > 0 ? markup.paragraph(`Default: ${sources.join(", or else ")}.`) : "";
}

/** Each language's names for a member, a line for each. */
export function nameLines({ markup }: PageWriter, names: Names): string[] {
  return names.map((own) => own?.names.map(markup.code).join(", ") ?? "");
}
