import { type Diagnostic, didYouMean, type Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import { METADATA } from "../grammar/package.ts";
import type {
  EnumType,
  ObjectType,
  Overlay,
  Package,
  PackageFunction,
  PackageInfo,
  Resource,
  Type,
} from "../model.ts";
import type { PackageMetadata, PackageSpec } from "../spec.ts";
import type { Mutable } from "../support.ts";
import { compileModuleFormat, type ModuleFormat } from "./module-format.ts";
import { PROVIDER_PREFIX } from "./tokens.ts";

/** What one call of the binder shares between the packages that it meets. */
export interface Run {
  readonly load: (request: { name: string; version: string }) => unknown;
  /** External packages, by name and version. */
  readonly scopes: Map<string, Scope>;
  /**
   * Bodies still to bind. A reference only declares its target and adds the body here, so a chain
   * of any length uses no stack, and of an external package only what is reached is bound.
   */
  readonly pending: (() => void)[];
  bindWhole(scope: Scope): Package | undefined;
}

/** Each suggestion reads every candidate, so a schema full of slips must not get one for each. */
const MOST_SUGGESTIONS = 100;

/** One package while it is being bound. */
export class Scope {
  readonly run: Run;
  readonly spec: PackageSpec;
  readonly info: Mutable<PackageInfo>;
  readonly report: (diagnostic: Diagnostic) => void;
  readonly moduleFormat: ModuleFormat;
  readonly providerToken: string;
  /** The names that a token may start with. */
  readonly prefixes: ReadonlySet<string>;

  readonly types = new Map<string, ObjectType | EnumType | Overlay>();
  readonly resources = new Map<string, Resource>();
  readonly functions = new Map<string, PackageFunction>();
  readonly methods = new Set<PackageFunction>();
  /** The uses of each token that is not declared. */
  readonly dangling = new Map<Overlay, Path[]>();
  /** What each `$ref` gave, where that is the same for every use. */
  readonly references = new Map<string, Type>();
  /** The packages that type expressions refer to. */
  readonly externals = new Set<PackageInfo>();
  /** Descriptions that mention other members. */
  readonly mentions: { readonly text: string; readonly path: Path }[] = [];

  /** Set once every member is bound. */
  whole: Package | undefined;

  readonly #seen = new Set<string>();
  #suggestions = 0;

  constructor(run: Run, spec: PackageSpec, report: (diagnostic: Diagnostic) => void) {
    this.run = run;
    this.spec = spec;
    // Not enumerable, so that two models of equal content compare as equal.
    const whole = { value: () => run.bindWhole(this) };
    this.info = Object.defineProperty(infoOf(spec), "whole", whole) as PackageInfo;
    this.report = report;
    this.providerToken = PROVIDER_PREFIX + spec.name;
    this.prefixes = new Set([spec.name, ...(spec.allowedPackageNames ?? [])]);
    const format = compileModuleFormat(spec.meta?.moduleFormat);
    if (typeof format === "string") {
      report(catalogue("invalid-module-format", ["meta", "moduleFormat"], { cause: format }));
    }
    this.moduleFormat = typeof format === "string" ? (middle) => middle : format;
  }

  /** For findings that are worth saying only once. */
  isFirst(finding: string): boolean {
    return this.#seen.size < this.#seen.add(finding).size;
  }

  suggest(word: string, candidates: object | undefined): string | undefined {
    if (!candidates || this.#suggestions++ >= MOST_SUGGESTIONS) return undefined;
    return didYouMean(word, Object.keys(candidates));
  }

  /** Notes any `{{% ref %}}` in a node's text, to be resolved when everything is declared. */
  noteMentions(node: { description?: string; deprecationMessage?: string }, path: Path): void {
    this.#note(node.description, path, "description");
    this.#note(node.deprecationMessage, path, "deprecationMessage");
  }

  #note(text: string | undefined, path: Path, key: string): void {
    if (text?.includes("{{%") && /\{\{%\s*ref\s/.test(text)) {
      this.mentions.push({ text, path: [...path, key] });
    }
  }
}

function infoOf(spec: PackageSpec): Omit<PackageInfo, "whole"> {
  const { name, version, meta, parameterization, extensionParameterization, language } = spec;
  const keys = Object.keys(METADATA) as (keyof PackageMetadata)[];
  return {
    ...Object.fromEntries(keys.map((key) => [key, spec[key]])),
    name,
    version,
    supportPack: Boolean(meta?.supportPack || parameterization || extensionParameterization),
    parameterization,
    extensionParameterization,
    dependencies: spec.dependencies ?? [],
    language: {
      ...language,
      nodejs: language?.nodejs ?? {},
      python: language?.python ?? {},
      go: language?.go ?? {},
    },
    absent: false,
  };
}
