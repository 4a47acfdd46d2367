import type { Diagnostic, Path, Severity } from "./diagnostic.ts";

/** One kind of diagnostic, for `defineCatalogue`. `message` and `hint` get the same details. */
export interface CatalogueEntry {
  readonly severity: Severity;
  /** One sentence for the manual: when the code is reported. */
  readonly summary: string;
  readonly message: (details: never) => string;
  readonly hint?: (details: never) => string | undefined;
}

type DetailsOf<Entry extends CatalogueEntry> =
  Parameters<Entry["message"]> extends []
    ? Entry["hint"] extends (...details: infer Details) => unknown
      ? Details
      : []
    : Parameters<Entry["message"]>;

/** Makes a diagnostic from its name. The compiler rejects an unknown name or wrong details. */
export interface Catalogue<Entries extends Record<string, CatalogueEntry>> {
  <Name extends keyof Entries & string>(
    name: Name,
    path: Path,
    ...details: DetailsOf<Entries[Name]>
  ): Diagnostic;
  readonly area: string;
  readonly entries: Entries;
}

/** Declares every code of one area, each as `area/name`, with its severity and wording. */
export function defineCatalogue<const Entries extends Record<string, CatalogueEntry>>(
  area: string,
  entries: Entries,
): Catalogue<Entries> {
  const create = (name: keyof Entries & string, path: Path, details?: unknown): Diagnostic => {
    const entry = entries[name] as CatalogueEntry;
    const hint = entry.hint?.(details as never);
    return {
      code: `${area}/${name}`,
      severity: entry.severity,
      message: entry.message(details as never),
      // Copied, because walkers reuse one array as they descend.
      path: [...path],
      ...(hint === undefined ? {} : { hint }),
    };
  };
  return Object.assign(create, { area, entries }) as Catalogue<Entries>;
}
