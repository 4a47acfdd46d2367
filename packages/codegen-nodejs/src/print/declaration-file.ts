import {
  type DescriptionStyle,
  type GeneratedFile,
  renderDescription,
  SourceFile,
  upperFirst,
} from "@corbel/codegen";
import type {
  AbsentType,
  EnumType,
  ObjectType,
  OverlayType,
  Property,
  Resource,
  Type,
  TypeUse,
} from "@corbel/schema";
import type { Export } from "../plan/folder.ts";
import { camelName, identifier, RESERVED_LOCALS, typeName } from "../plan/identifiers.ts";
import type { Plan } from "../plan/plan.ts";
import type { ShapeKind } from "../plan/types.ts";
import { externalName, externalNpmName } from "./external.ts";
import { SHORTHANDS_FILE, shorten } from "./shorthands.ts";
import { docComment, HEADER, literal, propertyKey, specifier } from "./syntax.ts";

export interface Documented {
  readonly description?: string;
  readonly deprecationMessage?: string;
}

export interface InterfaceOptions {
  readonly isRequired?: (property: Property) => boolean;
  readonly readonly?: boolean;
  readonly indent?: string;
}

const ASSET = "pulumi.asset.Asset";
const ARCHIVE = "pulumi.asset.Archive";
const GLOBALS = ["Promise", "Omit"] as const;

/** One `.d.ts` file. It imports only the files whose types it prints, which keeps `tsc` small. */
export class DeclarationFile {
  readonly #plan: Plan;
  readonly #file: string;
  readonly #standsFor: ReadonlySet<string>;
  readonly #hiddenGlobals: readonly string[];
  readonly #shorthands = new Map<string, string>();
  readonly #source = new SourceFile(RESERVED_LOCALS);
  readonly #namespaces = new Map<string, string>();
  readonly #style: DescriptionStyle;

  /**
   * `declared` lists its top-level names, so that no import takes one. `standsFor` lists the files
   * whose declarations it holds, and can name without an import.
   */
  constructor(
    plan: Plan,
    file: string,
    declared: Iterable<string>,
    standsFor: ReadonlySet<string> = new Set([file]),
  ) {
    this.#standsFor = standsFor;
    this.#plan = plan;
    this.#file = file;
    for (const name of declared) this.#source.scope.add(name);
    this.#hiddenGlobals = GLOBALS.filter((name) => this.#source.scope.has(name));
    for (const name of GLOBALS) this.#source.scope.add(name);
    this.#style = { language: "nodejs", fence: "typescript", nameOf: (to) => docName(plan, to) };
  }

  write(text: string): void {
    this.#source.write(text);
  }

  doc({ description, deprecationMessage }: Documented, indent = ""): string {
    const render = (text: string | undefined): string => renderDescription(text, this.#style);
    return docComment(render(description), render(deprecationMessage), indent);
  }

  /** Exports a function or a constant, even under a name that is a keyword. */
  declare(keyword: "function" | "const", name: string, rest: string): void {
    if (!RESERVED_LOCALS.has(name)) this.write(`export declare ${keyword} ${name}${rest};\n`);
    else {
      const local = this.#source.scope.claim(`_${name}`);
      this.write(`declare ${keyword} ${local}${rest};\nexport { ${local} as ${name} };\n`);
    }
  }

  /** A global type, which a resource of that name would hide. */
  global(name: (typeof GLOBALS)[number]): string {
    return this.#hiddenGlobals.includes(name) ? `globalThis.${name}` : name;
  }

  /** A name from the file of shorthands, which only a dense SDK has. */
  shorthand(name: string): string {
    return this.#member({ file: SHORTHANDS_FILE, name });
  }

  /** A property's type, by its shorthand if the SDK is dense. */
  short(type: string): string {
    if (!this.#plan.isDense) return type;
    let short = this.#shorthands.get(type);
    if (short === undefined) {
      short = shorten(type, (name) => this.shorthand(name));
      this.#shorthands.set(type, short);
    }
    return short;
  }

  /** `heading` is its name, and what it extends. */
  writeInterface(
    heading: string,
    properties: readonly Property[],
    shape: ShapeKind,
    { isRequired = (property) => property.required, readonly, indent = "" }: InterfaceOptions = {},
  ): void {
    const inner = `${indent}  `;
    const start = readonly ? `${inner}readonly ` : inner;
    let text = `${indent}export interface ${heading} {\n`;
    for (const property of properties) {
      const optional = !isRequired(property);
      let type = this.short(this.typeOf(property, shape, optional));
      // Every object inherits such a member, so leaving the property out must still type-check.
      if (optional && property.name in Object.prototype && property.name !== "__proto__") {
        type += " | globalThis.Function";
      }
      const key = propertyKey(property.name);
      text += `${this.doc(property, inner)}${start}${key}${optional ? "?" : ""}: ${type};\n`;
    }
    this.write(`${text}${indent}}\n`);
  }

  /** An optional input also takes an Output of `undefined`. */
  typeOf(use: TypeUse & Pick<Property, "const">, shape: ShapeKind, optional = false): string {
    return this.#alternatives(use, shape, optional).join(" | ");
  }

  finish(): GeneratedFile {
    let imports = 'import type * as pulumi from "@pulumi/pulumi";\n';
    const named = new Map<string, string[]>();
    for (const { source, member, alias } of this.#source.imports) {
      if (member === undefined) imports += `import type * as ${alias} from ${literal(source)};\n`;
      else {
        const entry = member === alias ? alias : `${member} as ${alias}`;
        named.set(source, [...(named.get(source) ?? []), entry]);
      }
    }
    for (const [source, entries] of named) {
      imports += `import type { ${entries.join(", ")} } from ${literal(source)};\n`;
    }
    return { path: `${this.#file}.d.ts`, contents: HEADER + imports + this.#source.body };
  }

  #alternatives(use: TypeUse & Pick<Property, "const">, shape: ShapeKind, optional = false) {
    const wraps = shape === "input" && !use.plain;
    const isLiteral = use.type.kind === "string" && use.const !== undefined;
    const bare = isLiteral ? [literal(use.const as string)] : this.#bare(use.type, shape, wraps);
    if (!wraps || bare[0] === "any") return bare;
    return [`pulumi.Input<${bare.join(" | ")}${optional ? " | undefined" : ""}>`];
  }

  /** The members of the type's union. `wrapped` says that an `Input` already surrounds them. */
  #bare(type: Type, shape: ShapeKind, wrapped: boolean): string[] {
    switch (type.kind) {
      case "string":
      case "boolean":
      case "number":
      case "any":
        return [type.kind];
      case "integer":
        return ["number"];
      case "json":
        return ["any"];
      case "asset":
        return [ASSET, ARCHIVE];
      case "archive":
        return [ARCHIVE];
      case "array": {
        const element = this.#alternatives(type.element, shape);
        return [element.length === 1 ? `${element[0]}[]` : `(${element.join(" | ")})[]`];
      }
      case "map":
        return [`{ [key: string]: ${this.typeOf(type.element, shape)} }`];
      case "union": {
        if (shape === "output" && this.#plan.pkg.language.nodejs.disableUnionOutputTypes) {
          return this.#bare(type.fallback ?? { kind: "any" }, shape, wrapped);
        }
        const members = type.members.flatMap((member) =>
          wrapped ? this.#bare(member.type, shape, true) : this.#alternatives(member, shape),
        );
        return members.includes("any") ? ["any"] : [...new Set(members)];
      }
      case "overlay":
        return this.#overlay(type);
      default:
        return [this.#named(type, shape)];
    }
  }

  #overlay({ overlay, fallback }: OverlayType): string[] {
    const home = this.#plan.handWritten.homes.get(overlay);
    if (!home) return this.#bare(fallback, "output", false);
    return [
      "file" in home ? this.#member(home) : this.#source.useMember(home.specifier, home.name),
    ];
  }

  #named(type: Resource | ObjectType | EnumType | AbsentType, shape: ShapeKind): string {
    const plan = this.#plan;
    if (type.kind === "absent" || type.package !== plan.pkg) {
      const name = externalName(type, shape);
      const fallback = type.kind === "absent" && type.fallback;
      if (name === undefined) return fallback ? this.typeOf(plainly(fallback), shape) : "any";
      const alias = `pulumi${typeName(camelName(type.package.name))}`;
      return `${this.#source.use(externalNpmName(plan.pkg, type.package), alias)}.${name}`;
    }
    if (type.kind === "resource") {
      const self = plan.resources.get(type)?.self ?? plan.handWritten.find(type);
      // An extension has no Provider class.
      return self ? this.#member(self) : "pulumi.ProviderResource";
    }
    const own = type.kind === "enum" ? plan.enums.get(type) : plan.objects[shape].get(type);
    if (!own) return this.#member(plan.handWritten.find(type, shape === "input") as Export);
    if (own.file === this.#file) return own.name;
    return `${this.#namespace(own.file)}.${own.name}`;
  }

  #member({ file, name }: Pick<Export, "file" | "name">): string {
    return this.#standsFor.has(file)
      ? name
      : this.#source.useMember(specifier(this.#file, file), name);
  }

  /** `types/input/s3/index` is imported as `s3Inputs`. */
  #namespace(file: string): string {
    let alias = this.#namespaces.get(file);
    if (alias === undefined) {
      const [, direction = "", ...module] = file.split("/").slice(0, -1);
      const noun = direction === "enums" ? direction : `${direction}s`;
      const wanted = [...module, noun].reduce((name, part) => name + upperFirst(part));
      alias = this.#source.use(specifier(this.#file, file), identifier(wanted));
      this.#namespaces.set(file, alias);
    }
    return alias;
  }
}

export function plainly(type: Type): TypeUse {
  return { type, plain: true };
}

function docName({ pkg }: Plan, target: string): string | undefined {
  const reference = pkg.docReferences.get(target);
  if (!reference) return undefined;
  const { member, property } = reference;
  const name = (member.kind === "function" ? camelName : typeName)(upperFirst(member.name));
  return property === undefined ? name : `${name}.${property}`;
}
