import type { EnumType } from "@corbel/schema";
import type { Entry } from "../markup/markup.ts";
import { renderProse } from "../prose/prose.ts";
import type { PageWriter } from "./page-writer.ts";
import { deprecation, type Names, nameLines, propertyEntry, propertyNamer } from "./properties.ts";

/** Writes a section for each type that the page holds, under a heading of this level. */
export function writeTypes(writer: PageWriter, level: number): void {
  const { markup, languages, page } = writer;
  for (const [type, anchor] of page.types) {
    const names = languages.map((language) => language.of(type));
    writer.heading(level, type.name, anchor);
    writer.write(markup.languageLines(nameLines(writer, names)));
    writer.write(renderProse(writer, type.description));
    if (type.kind === "enum") {
      writer.say(`One of these ${type.base.kind} values:`);
      writer.write(markup.entries(enumEntries(writer, type, names)));
    } else if (type.properties.length === 0) writer.say("It has no properties.");
    else {
      const namesOf = propertyNamer(names);
      const entries = type.properties.map((one) => propertyEntry(writer, one, namesOf(one)));
      writer.write(markup.entries(entries));
    }
  }
}

function enumEntries(writer: PageWriter, type: EnumType, names: Names): Entry[] {
  return type.values.map(({ name, value, description, deprecationMessage }, at) => ({
    name: name || String(value),
    names: names.map((own) => own?.values?.[at]),
    type: writer.markup.code(JSON.stringify(value)),
    marks: deprecationMessage ? ["deprecated"] : [],
    body: deprecation(writer, deprecationMessage) + renderProse(writer, description),
  }));
}
