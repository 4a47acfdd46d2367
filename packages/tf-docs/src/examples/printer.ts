import { NameScope, upperFirst } from "@corbel/codegen";
import type { Property } from "@corbel/schema";
import { type Language, type Owner, RESERVED, type Sdks } from "../sdks.ts";
import { NotConvertible } from "./hcl.ts";
import type { Declaration, Program } from "./program.ts";

/** Members of an Output in one of the languages. A property of that name cannot be read through one. */
const OF_OUTPUTS =
  /^(?:apply.*|get|all|concat|format|future|resources|allResources|promise|(?:un)?secret|is(?:Known|Secret)|fromInput|json(?:Dumps|Loads)|toJSON|toString|elem|elementType|outputState|to[A-Z].*Output.*)$/;

/** What the three printers share: the SDK's names, and those of one program's variables. */
export class Naming {
  readonly #sdks: Sdks;
  readonly #language: Language;
  readonly #scope = new NameScope({ reserved: RESERVED });
  readonly #variables = new Map<Declaration, string>();

  constructor(program: Program, sdks: Sdks, language: Language) {
    this.#sdks = sdks;
    this.#language = language;
    this.#scope.add(sdks.alias);
    for (const declaration of program.declarations) {
      // With its type's name in it, it has two words, so it is no keyword or package in any language.
      const noun = wordsOf(declaration.member.name).filter((word, at) => at > 0 || word !== "get");
      const own = wordsOf(declaration.name);
      const words = [...own, ...noun.filter((word) => !own.includes(word))];
      this.#variables.set(declaration, this.claim(words.length > 1 ? words : ["my", ...words]));
    }
  }

  claim(words: readonly string[]): string {
    const safe = /^[a-z]/.test(words[0] ?? "") ? words : ["the", ...words];
    const joined = safe.map((word, at) => (at > 0 ? upperFirst(word) : word)).join("");
    return this.#scope.claim([
      this.#language === "python" ? safe.join("_") : joined,
      `${joined}Value`,
    ]);
  }

  variable(declaration: Declaration): string {
    return this.#variables.get(declaration) as string;
  }

  /** One of a member's names, as a program writes it. */
  member(owner: Owner, pick: (names: readonly string[]) => string | undefined): string {
    const name = pick(this.#sdks.names(this.#language, owner)?.names ?? []);
    return this.#sdks.qualified(this.#language, name ?? missing(owner.name));
  }

  /** The class of a resource, or the form of a function that takes and gives Outputs. */
  callee({ member }: Declaration): string {
    return this.member(
      member,
      (names) => names[member.kind === "function" && member.plain ? 1 : 0],
    );
  }

  from(owner: Owner): string {
    return this.#sdks.names(this.#language, owner)?.from ?? missing(owner.name);
  }

  property(owner: Owner, property: Property): string {
    return this.#sdks.propertyName(this.#language, owner, property) ?? missing(property.name);
  }

  /** A property that is read from a resource, or else through an Output. */
  read(owner: Owner, property: Property): string {
    if (owner.kind !== "resource" && OF_OUTPUTS.test(property.name)) missing(property.name);
    return this.property(owner, property);
  }
}

function missing(name: string): never {
  throw new NotConvertible(`uses ${name}, which an SDK cannot name`);
}

export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  );
}

/** A string literal that all three languages read alike. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Text that can stand as it is between the quotes of any language's literal for several lines. */
export function isPlainLines(text: string): boolean {
  return (
    /\n./.test(text) &&
    /^[\n -~]*$/.test(text) &&
    !/[`\\]|\$\{|"""|"$| $/m.test(text.replace(/"\n/g, "\n"))
  );
}

/** Stands for a line break inside a literal, which no indentation may follow. */
export const LITERAL_BREAK = "\0";

/** Items between brackets, each on its own line with a comma after it. */
export function enclose(
  open: string,
  items: readonly string[],
  close: string,
  indent: string,
): string {
  if (items.length === 0) return open + close;
  return `${open}\n${indented(items.map((item) => `${item},`).join("\n"), indent)}\n${close}`;
}

/** The same on one line, where that is short. */
export function encloseShort(
  open: string,
  items: readonly string[],
  close: string,
  indent: string,
): string {
  const line = items.join(", ");
  return line.length <= 60 && !line.includes("\n")
    ? open + line + close
    : enclose(open, items, close, indent);
}

export function indented(code: string, indent: string): string {
  return code.replace(/^(?=.)/gm, indent);
}

export function commented(comments: readonly string[], mark: string, code: string): string {
  // Compilers would obey such a comment.
  const lines = comments.filter((line) => !/^(?:@ts-|type:|mypy:|\+build)|coding[:=]/.test(line));
  return [...lines.map((line) => `${mark} ${line}`.trimEnd()), code].join("\n");
}
