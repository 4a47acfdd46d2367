import { resultProperties } from "@corbel/codegen";
import type { PackageFunction, Property, Resource } from "@corbel/schema";
import type { Entry, Pair } from "../markup/markup.ts";
import { argumentsOf, type PageMember } from "../members.ts";
import { renderProse, renderSections, type Section } from "../prose/prose.ts";
import { searchKey } from "../search-index.ts";
import type { PageWriter } from "./page-writer.ts";
import {
  deprecation,
  describeType,
  type Names,
  nameLines,
  propertyEntry,
  propertyNamer,
} from "./properties.ts";
import { writeTypes } from "./types.ts";

/** Writes the page of a resource, a function or the provider. */
export function writeMember(writer: PageWriter, member: PageMember): void {
  const { markup, languages, pkg } = writer;
  const names = languages.map((language) => language.of(member));
  const [opening, ...sections] = renderSections(writer, member.description);
  const isImport = ({ title }: Section): boolean => /^import(?:ing|s)?\b/i.test(title);

  writer.write(markup.paragraph(markup.code(member.token)));
  writer.write(deprecation(writer, member.deprecationMessage));
  writer.write(opening?.body ?? "");
  writeNames(writer, member, names);
  writer.sections(sections.filter((section) => !isImport(section)));

  const list = entryLister(writer);
  if (member.kind === "resource") writeResource(writer, member, names, list);
  else
    writeCall(
      writer,
      member,
      names,
      (title) => writer.heading(2, title, title.toLowerCase()),
      list,
    );
  if (member === pkg.provider) writeConfig(writer, list);
  if (member.kind === "resource") writeMethods(writer, member, names, list);

  writer.sections(sections.filter(isImport));
  if (writer.page.types.size > 0) writer.heading(2, "Types", "types");
  writeTypes(writer, 3);
}

type List = (entries: readonly Entry[]) => void;

/** Writes lists of entries. The first entry of each name gets the anchor that a search leads to. */
function entryLister(writer: PageWriter): List {
  const anchored = new Set<string>();
  const withAnchor = (entry: Entry): Entry => {
    const key = searchKey(entry.name);
    if (anchored.has(key)) return entry;
    anchored.add(key);
    return { ...entry, anchor: `property.${key}` };
  };
  return (entries) => {
    if (entries.length === 0) writer.say("None.");
    else writer.write(writer.markup.entries(entries.map(withAnchor)));
  };
}

function writeNames(writer: PageWriter, member: PageMember, names: Names): void {
  const { markup, languages } = writer;
  const lines = nameLines(writer, names);
  const rows = languages.flatMap(({ label }, at): Pair[] => {
    const from = names[at]?.from;
    const source = from ? ` from ${markup.code(from)}` : "";
    return lines[at] ? [[markup.text(label), lines[at] + source]] : [];
  });
  if (rows.length > 0) writer.write(markup.pairs(["Language", "Names"], rows));
  if (member.isOverlay) {
    const where = member.overlaySupportedLanguages?.join(", ");
    writer.say(`This is hand-written${where ? `, for ${where}` : ""}, so its names can differ.`);
  }
}

function writeResource(writer: PageWriter, resource: Resource, names: Names, list: List): void {
  const { markup, languages } = writer;
  const namesOf = propertyNamer(names);
  // SDKs take `replaceOnChanges` from the outputs, though it is a change of input that replaces.
  const replacing = new Set(
    resource.outputs.filter((one) => one.replaceOnChanges).map(({ name }) => name),
  );
  const inputs = requiredFirst(resource.inputs).map((input) => {
    const shown = replacing.has(input.name) ? { ...input, replaceOnChanges: true } : input;
    return propertyEntry(writer, shown, namesOf(input));
  });
  writer.heading(2, "Inputs", "inputs");
  list(inputs);

  const inputNamed = new Map(resource.inputs.map((input) => [input.name, input]));
  const repeatsInput = (output: Property): boolean => {
    const input = inputNamed.get(output.name);
    return (
      input !== undefined &&
      input.secret === output.secret &&
      input.deprecationMessage === output.deprecationMessage &&
      (!output.description || input.description === output.description) &&
      describeType(writer, input.type) === describeType(writer, output.type)
    );
  };
  const repeated = new Set(resource.outputs.filter(repeatsInput));
  const others = resource.outputs.filter((output) => !repeated.has(output));
  writer.heading(2, "Outputs", "outputs");
  const identity = resource.isComponent ? "a URN" : "an ID and a URN";
  writer.say(`Pulumi gives it ${identity}${resource.outputs.length > 0 ? ", besides these" : ""}.`);
  if (others.length > 0) list(others.map((one) => propertyEntry(writer, one, namesOf(one), true)));
  if (repeated.size === 0) return;
  const line = markup.chosen((language) => {
    const at = language ? languages.indexOf(language) : -1;
    return [...repeated].map((one) => markup.code(namesOf(one)[at] ?? one.name)).join(", ");
  });
  writer.write(markup.paragraph(`These inputs are outputs too: ${line}.`));
}

function writeCall(
  writer: PageWriter,
  fn: PackageFunction,
  names: Names,
  heading: (title: string) => void,
  list: List,
): void {
  const namesOf = propertyNamer(names);
  heading("Inputs");
  if (fn.multiArgumentInputs?.length) writer.say("They are separate arguments, in this order.");
  const inputs = fn.multiArgumentInputs ? argumentsOf(fn) : requiredFirst(argumentsOf(fn));
  list(inputs.map((one) => propertyEntry(writer, one, namesOf(one))));

  heading("Outputs");
  const outputs = resultProperties(fn);
  if (fn.returnType && !outputs) {
    writer.write(writer.markup.paragraph(`One value: ${describeType(writer, fn.returnType)}.`));
  } else list((outputs ?? []).map((one) => propertyEntry(writer, one, namesOf(one), true)));
}

function writeMethods(writer: PageWriter, { methods }: Resource, owner: Names, list: List): void {
  const { markup } = writer;
  if (methods.length > 0) writer.heading(2, "Methods", "methods");
  for (const [at, { name, function: fn }] of methods.entries()) {
    const names = owner.map((own) => own?.methods?.[at]);
    writer.heading(3, name);
    writer.write(markup.languageLines(nameLines(writer, names)));
    writer.write(deprecation(writer, fn.deprecationMessage) + renderProse(writer, fn.description));
    writeCall(writer, fn, names, (title) => writer.write(markup.heading(4, title)), list);
  }
}

/** Writes the settings that a stack gives the default provider, if there are any. */
export function writeConfig(writer: PageWriter, list = entryLister(writer)): void {
  const { markup, pkg, languages } = writer;
  if (pkg.config.length === 0) return;
  const namesOf = propertyNamer(languages.map(({ config }) => ({ properties: config })));
  const command = markup.code(`pulumi config set ${pkg.name}:KEY VALUE`);
  writer.heading(2, "Configuration", "configuration");
  writer.write(markup.paragraph(`A stack sets these with ${command}.`));
  list(
    requiredFirst(pkg.config).map((variable) => {
      const entry = propertyEntry(writer, variable, []);
      // The key is the same in every language. Only the way to read it differs.
      const readers = namesOf(variable).map((name) => (name ? markup.code(name) : ""));
      return { ...entry, body: entry.body + markup.languageLines(readers) };
    }),
  );
}

function requiredFirst(properties: readonly Property[]): Property[] {
  return properties.toSorted((a, b) => Number(b.required) - Number(a.required));
}
