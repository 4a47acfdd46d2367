import { DiagnosticError, type Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { Endpoint } from "../document/endpoint.ts";
import { segmentsOf, templateOf } from "../document/paths.ts";
import type { Service } from "../document/service.ts";
import type { KeyPath } from "../model.ts";
import { camelCase } from "../words.ts";
import { suggest } from "./check.ts";
import type { FieldConfig, FieldsConfig } from "./types.ts";

/** The error for a name in the config that is none of `known`. */
export function noMatch(at: Path, what: string, name: string, known: Iterable<string>): Error {
  const hint = suggest(name, [...new Set(known)]);
  return new DiagnosticError(catalogue("no-match", at, { what, name, hint }));
}

/** The operation that the config names at `at`. */
export function endpointNamed(service: Service, name: string, at: Path): Endpoint {
  const found = service.endpoints.get(name);
  if (found) return found;
  const [method, path = ""] = name.split(" ");
  const alike = service.at(method as Endpoint["method"], segmentsOf(templateOf(path)));
  const hint = alike
    ? `Did you mean "${alike.key}"?`
    : suggest(name, [...service.endpoints.keys()]);
  throw new DiagnosticError(catalogue("no-match", at, { what: "operation", name, hint }));
}

/** Reads `labels.*.id`, which may also be written `labels[*].id` or `labels[].id`. */
export function keyPathOf(text: string | false): KeyPath {
  return (text || "")
    .replace(/\[\*?\]/g, ".*")
    .split(".")
    .filter(Boolean);
}

/** The `fields` of one resource or function. */
interface Section {
  readonly entries: ReadonlyMap<string, FieldConfig>;
  readonly at: Path;
  /** The paths of the fields that were met. */
  readonly asked: Set<string>;
}

/** The config of the fields of one object. */
export class FieldRules {
  readonly #section: Section;
  readonly #prefixes: readonly string[];

  /** The rules for the top of the resource or function that the config has at `at`. */
  static from(fields: FieldsConfig = {}, at: Path = []): FieldRules {
    const entries = new Map(Object.entries(fields));
    return new FieldRules(
      { entries, at: [...at, "fields"], asked: new Set() },
      entries.size > 0 ? [""] : [],
    );
  }

  private constructor(section: Section, prefixes: readonly string[]) {
    this.#section = section;
    this.#prefixes = prefixes;
  }

  /** Whether nothing in this object is corrected, at any depth. */
  get isEmpty(): boolean {
    return this.#prefixes.length === 0;
  }

  of(key: string): FieldConfig {
    if (this.isEmpty) return {};
    const paths = this.#pathsOf(key);
    for (const path of paths) this.#section.asked.add(path);
    return Object.assign({}, ...paths.map((path) => this.#section.entries.get(path)));
  }

  /** The rules for what a field holds. A list or a map adds no step to the path. */
  inside(key: string): FieldRules {
    const prefixes = this.#pathsOf(key)
      .map((path) => `${path}.`)
      .filter((prefix) =>
        [...this.#section.entries.keys()].some((path) => path.startsWith(prefix)),
      );
    return new FieldRules(this.#section, prefixes);
  }

  /** Where the config gives a field this option. */
  placeOf(key: string, option: keyof FieldConfig): Path {
    const { entries, at } = this.#section;
    return [
      ...at,
      this.#pathsOf(key).findLast((path) => entries.get(path)?.[option] !== undefined) ?? key,
      option,
    ];
  }

  /** @throws DiagnosticError for an entry that no field has asked for. */
  checkAllUsed(): void {
    const { entries, at, asked } = this.#section;
    const unused = [...entries.keys()].find((path) => !asked.has(path));
    if (unused !== undefined) throw noMatch([...at, unused], "field", unused, asked);
  }

  #pathsOf(key: string): string[] {
    const names = [...new Set([key, camelCase(key)])];
    return this.#prefixes.flatMap((prefix) => names.map((name) => prefix + name));
  }
}
