import type { Emitter, MemberNames, ReferenceNames } from "@corbel/codegen";
import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import type { ObjectType, Package, PackageFunction, Property, Resource } from "@corbel/schema";
import { camelCase } from "@corbel/tf-values";

export const LANGUAGES = ["nodejs", "python", "go"] as const;
export type Language = (typeof LANGUAGES)[number];
export type Owner = Resource | PackageFunction | ObjectType;

/** Words that TypeScript or Python refuses as a variable, and the variables of every example. */
export const RESERVED = new Set(
  `and arguments as assert async await break case cast catch class config const continue debugger def
  default del delete do elif else enum eval except export exports extends false finally for from
  function global if implements import in instanceof interface is lambda let new nonlocal not null or
  package pass private protected public pulumi raise require return static super switch this throw
  true try typeof undefined var void while with yield`.split(/\s+/),
);

/** What the three SDKs of a package call its members, as their emitters tell it. */
export class Sdks {
  /** The name under which TypeScript and Python programs import the SDK. */
  readonly alias: string;
  readonly provider: Resource;
  readonly #owners: ReadonlyMap<string, Owner>;
  readonly #languages: Record<Language, ReferenceNames | undefined>;
  readonly #known = { nodejs: new Map(), python: new Map(), go: new Map() } as Record<
    Language,
    Map<Owner, MemberNames | undefined>
  >;

  constructor(pkg: Package) {
    const alias = camelCase(pkg.name.replace(/\W/g, "_"));
    this.alias = RESERVED.has(alias) || !/^[a-z]/i.test(alias) ? `_${alias}` : alias;
    this.provider = pkg.provider;
    const objects = pkg.types.filter((type) => type.kind === "object");
    const owners = [pkg.provider, ...pkg.resources, ...pkg.functions, ...objects];
    this.#owners = new Map(owners.map((one) => [keyOf(one.kind === "object", one.token), one]));
    const ask = (emitter: Emitter) => emitter.referenceNames?.(pkg);
    this.#languages = {
      nodejs: ask(nodejsEmitter),
      python: ask(pythonEmitter),
      go: ask(goEmitter),
    };
  }

  member(token: string): Resource | PackageFunction {
    return this.#owners.get(keyOf(false, token)) as Resource | PackageFunction;
  }

  type(token: string): Owner | undefined {
    return this.#owners.get(keyOf(true, token));
  }

  /** Gives nothing where the SDK leaves the member out. */
  names(language: Language, owner: Owner): MemberNames | undefined {
    const known = this.#known[language];
    if (!known.has(owner)) known.set(owner, this.#languages[language]?.of(owner));
    return known.get(owner);
  }

  /** As a program writes it: `tls.PrivateKey`. A Go name has its package already. */
  qualified(language: Language, name: string): string {
    return language === "go" ? name : `${this.alias}.${name}`;
  }

  /** @param property - The property itself, or its name where either its input or its output will do. */
  propertyName(language: Language, owner: Owner, property: Property | string): string | undefined {
    return this.names(language, owner)?.properties?.find(
      (one) => one.property === property || one.property.name === property,
    )?.name;
  }
}

/** A type may have the token of a resource. */
function keyOf(isType: boolean, token: string): string {
  return isType ? `type ${token}` : token;
}
