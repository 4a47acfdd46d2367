import type { MappedMember } from "@corbel/tf-bridge";
import type { Field, ObjectMapping } from "@corbel/tf-values";
import { ancestorsOf, type Scope, type Scopes } from "../match/scopes.ts";
import { stepsOf } from "../page/entry.ts";
import { LANGUAGES, type Language, type Owner, type Sdks } from "../sdks.ts";

/** One name, in each SDK. */
export type Spellings = Readonly<Record<Language, string>>;

/** Finds a member by its Terraform name, preferring one of a section. */
export type FindMember = (
  name: string,
  section?: MappedMember["section"],
) => MappedMember | undefined;

/** Where a text stands: in a member's description, or in that of a field of one of its scopes. */
export interface Place {
  readonly scope: Scope;
  readonly field?: Field;
}

/** The text on either side of a word, which may say what kind of member it is, or whose field. */
export interface Context {
  readonly before: string;
  readonly after: string;
}

const COMMANDS = new Map([
  ["terraform apply", "pulumi up"],
  ["terraform plan", "pulumi preview"],
  ["terraform destroy", "pulumi destroy"],
  ["terraform refresh", "pulumi refresh"],
  ["terraform import", "pulumi import"],
]);

/** Turns the Terraform names on one member's page into Pulumi's. */
export class Renamer {
  readonly #sdks: Sdks;
  readonly #findMember: FindMember;
  readonly #member: Pick<MappedMember, "token"> & Partial<MappedMember>;
  readonly #scopes: Scopes;

  constructor(
    sdks: Sdks,
    findMember: FindMember,
    member: Pick<MappedMember, "token"> & Partial<MappedMember>,
    scopes: Scopes,
  ) {
    this.#sdks = sdks;
    this.#findMember = findMember;
    this.#member = member;
    this.#scopes = scopes;
  }

  /**
   * Gives nothing for a word that names no member or field.
   */
  rename(word: string, place: Place, context: Context): Spellings | undefined {
    const command = COMMANDS.get(word);
    if (command) return spell(() => command);
    if (!/^[a-z][\w.[\]*]*$/.test(word)) return undefined;
    const path = stepsOf(word);
    const [first = ""] = path;
    const own = this.#holderOf(first, place);
    if (own) return this.#pathFrom(own, path);
    const member = this.#memberNamed(word, context);
    if (member) {
      const owner = this.#sdks.member(member.token);
      return spell((language) =>
        this.#sdks.qualified(language, this.#sdks.names(language, owner)?.names[0] ?? owner.name),
      );
    }
    if (path.length > 1 || !word.includes("_")) return undefined;
    const other = (`${context.before} ${context.after}`.match(/\b[a-z0-9]+_\w+/g) ?? [])
      .map((name) => this.#findMember(name))
      .find((one) => one?.mapping.byKey.has(word));
    return other && this.#field(this.#sdks.member(other.token), other.mapping, word);
  }

  /** A resource and a data source often have one name, so the words beside it decide. */
  #memberNamed(word: string, { before, after }: Context): MappedMember | undefined {
    if (!word.includes("_") || !this.#findMember(word)) return undefined;
    const isCalled = (noun: string): boolean =>
      new RegExp(`${noun}[ [\`*]+$`, "i").test(before) ||
      new RegExp(`^[\`*]*(?:\\]\\([^()]*\\))?\\s+${noun}`, "i").test(after);
    if (isCalled("ephemeral(?: \\w+){0,3}")) return this.#findMember(word, "ephemeralResources");
    if (isCalled("data[ -]?source")) return this.#findMember(word, "dataSources");
    const isOwn = word === this.#member.terraformName && !isCalled("resource");
    return this.#findMember(word, isOwn ? this.#member.section : "resources");
  }

  /** The nearest scope with such a field, or else any if they all give it one name. */
  #holderOf(key: string, { scope, field }: Place): Scope | undefined {
    const holders = this.#scopes.holding(key).filter(({ mapping }) => mapping.byKey.has(key));
    if (holders.length === 0) return undefined;
    const near = [scope, scope.children.get(field?.key ?? "")].find(
      (one) => one && holders.includes(one),
    );
    const found = near ?? [...ancestorsOf(scope)].find((one) => holders.includes(one));
    const names = new Set(holders.map(({ mapping }) => mapping.byKey.get(key)?.name));
    return found ?? (names.size === 1 ? holders[0] : undefined);
  }

  #pathFrom(start: Scope, path: readonly string[]): Spellings | undefined {
    const steps: Spellings[] = [];
    let scope: Scope | undefined = start;
    for (const key of path) {
      const owner = scope?.type
        ? this.#sdks.type(scope.type)
        : this.#sdks.member(this.#member.token);
      const step = scope && this.#field(owner, scope.mapping, key);
      if (!step) return undefined;
      steps.push(step);
      scope = scope?.children.get(key);
    }
    return spell((language) => steps.map((step) => step[language]).join("."));
  }

  #field(owner: Owner | undefined, mapping: ObjectMapping, key: string): Spellings | undefined {
    const field = mapping.byKey.get(key);
    if (!field || field.omitted) return undefined;
    // Go's capital letter alone is not worth the markup, nor a wrong one on a value.
    if (field.name === key && !key.includes("_")) return spell(() => key);
    return spell(
      (language) => (owner && this.#sdks.propertyName(language, owner, field.name)) ?? field.name,
    );
  }
}

function spell(nameIn: (language: Language) => string): Spellings {
  return Object.fromEntries(LANGUAGES.map((language) => [language, nameIn(language)])) as Spellings;
}

/** The markup with which each SDK shows its own spelling. Other readers get TypeScript's. */
export function spanOf(spellings: Spellings, quote: string): string {
  const quoted = (language: Language): string => quote + spellings[language] + quote;
  if (new Set(Object.values(spellings)).size === 1) return quoted("nodejs");
  const attributes = LANGUAGES.map((language) => `pulumi-lang-${language}="${quoted(language)}"`);
  return `<span ${attributes.join(" ")}>${quoted("nodejs")}</span>`;
}
