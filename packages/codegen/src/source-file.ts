import { NameScope } from "./name-scope.ts";
import { compareText } from "./text.ts";

/** One import that a `SourceFile` needs, with the name under which the file's text uses it. */
export interface Import {
  /** What the language's import statement names: a path, a module or a package. */
  readonly source: string;
  /** Set when one name is imported, and not the whole module. */
  readonly member?: string;
  readonly alias: string;
  /** True when no use needs the module at run time. */
  readonly typeOnly: boolean;
}

const JOINED_AT_ONCE = 16;

/** A file's body and the imports that it turned out to need. The emitter prints the import block. */
export class SourceFile {
  /** The file's top-level names. Add its own declarations before the first `use`. */
  readonly scope: NameScope;
  readonly #imports = new Map<string, Import & { typeOnly: boolean }>();
  #body = "";
  readonly #recent: string[] = [];

  constructor(reserved?: ReadonlySet<string>) {
    this.scope = new NameScope({ reserved });
  }

  /** Imports `source` once, and gives its name in this file: `alias`, unless that is taken. */
  use(source: string, alias: string, typeOnly = false): string {
    return this.#import(source, undefined, alias, typeOnly);
  }

  /** The same for one name of a module. */
  useMember(source: string, member: string, typeOnly = false): string {
    return this.#import(source, member, member, typeOnly);
  }

  /** Appends text as it is. */
  write(text: string): void {
    // Joining copies the text into one piece, so the many small strings that built it die young.
    if (this.#recent.push(text) === JOINED_AT_ONCE) this.#body += this.#recent.splice(0).join("");
  }

  get body(): string {
    // Not joined: the whole file is about to be copied into one piece anyway.
    return this.#recent.reduce((body, text) => body + text, this.#body);
  }

  /** Sorted by source. */
  get imports(): readonly Import[] {
    return [...this.#imports].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
  }

  #import(source: string, member: string | undefined, alias: string, typeOnly: boolean): string {
    const key = member === undefined ? source : `${source}\0${member}`;
    let entry = this.#imports.get(key);
    if (!entry) {
      entry = { source, member, alias: this.scope.claim(alias), typeOnly };
      this.#imports.set(key, entry);
    }
    entry.typeOnly &&= typeOnly;
    return entry.alias;
  }
}
