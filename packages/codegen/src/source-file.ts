import { NameScope } from "./name-scope.ts";
import { compareText } from "./text.ts";

export interface Import {
  /** What the language's import statement names: a path, a module or a package. */
  readonly source: string;
  readonly alias: string;
  /** True when no use needs the module at run time. */
  readonly typeOnly: boolean;
}

/** A file's body and the imports that it turned out to need. The emitter prints the import block. */
export class SourceFile {
  /** The file's top-level names. Add its own declarations before the first `use`. */
  readonly scope: NameScope;
  readonly #imports = new Map<string, { source: string; alias: string; typeOnly: boolean }>();
  #body = "";

  constructor(reserved?: ReadonlySet<string>) {
    this.scope = new NameScope({ reserved });
  }

  /** Imports `source` once, and gives its name in this file: `alias`, unless that is taken. */
  use(source: string, alias: string, typeOnly = false): string {
    let entry = this.#imports.get(source);
    if (!entry) {
      entry = { source, alias: this.scope.claim(alias), typeOnly };
      this.#imports.set(source, entry);
    }
    entry.typeOnly &&= typeOnly;
    return entry.alias;
  }

  /** Appends text as it is. */
  write(text: string): void {
    this.#body += text;
  }

  get body(): string {
    return this.#body;
  }

  /** Sorted by source. */
  get imports(): readonly Import[] {
    return [...this.#imports.values()].sort((a, b) => compareText(a.source, b.source));
  }
}
