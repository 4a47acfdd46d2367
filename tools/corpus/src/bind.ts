import { readFileSync } from "node:fs";
import { type Diagnostic, isDiagnosticError } from "@corbel/diagnostics";
import { bindPackage, readDocument } from "@corbel/schema";
import type { Subject } from "./language.ts";
import { readSources, type Source } from "./sources.ts";

export interface Bound {
  readonly source: Source;
  /** Missing when the schema was rejected. */
  readonly subject?: Subject;
  readonly errors: readonly Diagnostic[];
}

export interface Corpus {
  readonly sources: readonly Source[];
  /** Binds a schema, and each that it refers to, once. */
  bind(source: Source): Bound;
}

export function openCorpus(folder: string): Corpus {
  const { files, sourceOf } = readSources(folder);
  const results = new Map<string, Bound>();
  const ids = new Set<string>();
  const read = (file: string) => readDocument(readFileSync(file), file);
  let identities: { file: string; name?: unknown; version?: unknown }[] | undefined;

  /** With no mapping, a reference is matched by name and then by version. */
  const find = (from: Source, name: string, version?: string): string | undefined => {
    if (from.references) return from.references.get(`${name}@${version}`);
    identities ??= files.flatMap((file) => {
      const { name, version } = Object(orErrors(() => read(file).value));
      return { file, name, version };
    });
    const named = identities.filter((other) => other.name === name);
    return (named.length === 1 ? named[0] : named.find((other) => other.version === version))?.file;
  };

  const bind = (source: Source): Bound => {
    const known = results.get(source.file);
    if (known) return known;
    const referenced = new Set<string>();
    const result = orErrors(() => {
      const document = read(source.file);
      return bindPackage(document.value, {
        source: document,
        version: Object(document.value).version ? undefined : source.version,
        allowDangling: true,
        loadPackage({ name, version }) {
          const file = find(source, name, version);
          if (file !== undefined) referenced.add(file);
          return file === undefined ? undefined : read(file).value;
        },
      });
    });

    const errors = result.diagnostics.filter(({ severity }) => severity === "error");
    const pkg = "package" in result && errors.length === 0 ? result.package : undefined;
    const dependencies: Subject[] = [];
    let id = source.label
      .replace(/\.json$/, "")
      .replace(/\W+/g, "-")
      .replace(/^-/, "");
    while (ids.has(id)) id += "-";
    ids.add(id);
    const bound = { source, errors, subject: pkg && { id, package: pkg, dependencies } };
    results.set(source.file, bound);
    const direct = [...referenced].flatMap((file) => bind(sourceOf(file)).subject ?? []);
    const all = new Set(direct.flatMap((other) => [other, ...(other.dependencies ?? [])]));
    dependencies.push(...[...all].filter((other) => other !== bound.subject));
    return bound;
  };

  return { sources: files.map(sourceOf), bind };
}

function orErrors<T>(attempt: () => T): T | { diagnostics: readonly Diagnostic[] } {
  try {
    return attempt();
  } catch (error) {
    if (isDiagnosticError(error)) return { diagnostics: error.diagnostics };
    throw error;
  }
}
