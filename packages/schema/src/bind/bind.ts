import { type Diagnostic, hasErrors } from "@corbel/diagnostics";
import type { SourceDocument } from "../document/read.ts";
import { conform, version } from "../grammar/package.ts";
import type { EnumType, Module, ObjectType, Overlay, Package, Resource } from "../model.ts";
import { remember } from "../support.ts";
import { declareFunction, declareResource, declareType } from "./definitions.ts";
import { bindMentions } from "./mentions.ts";
import { reportDangling } from "./overlays.ts";
import { checkClashes, checkHeader, checkRequiredCycles } from "./package-rules.ts";
import { bindProperties } from "./properties.ts";
import { type Run, Scope } from "./scope.ts";

/**
 * Gives the document of a referenced package, or `undefined` if there is none. It may throw a
 * `DiagnosticError`.
 */
export type PackageLoader = (request: { name: string; version: string }) => unknown;

/** How `bindPackage` finds other packages, and what it lets pass. */
export interface BindOptions {
  /** Takes the place of the document's own version. */
  readonly version?: string;
  /** Accepts references to types that the schema does not declare. */
  readonly allowDangling?: boolean;
  readonly loadPackage?: PackageLoader;
  /** The file that the schema was read from, so that diagnostics have a location. */
  readonly source?: SourceDocument;
}

/** What `bindPackage` returns: the bound package, and every fault that it found. */
export interface BindResult {
  /** `undefined` when there are errors, other than dangling references. */
  readonly package: Package | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Checks a schema and resolves it into the model. Bad input gives diagnostics, and never throws. */
export function bindPackage(schema: unknown, options: BindOptions = {}): BindResult {
  const diagnostics: Diagnostic[] = [];
  const spec = conform(schema, diagnostics);
  let bound: Package | undefined;
  if (spec) {
    const override = version(options.version ?? "", { path: ["version"], diagnostics });
    const scope = new Scope(startRun(options.loadPackage), spec, reporter(diagnostics));
    scope.info.version = (override as string | undefined) ?? spec.version;
    bound = bindScope(scope);
    if (hasErrors(diagnostics)) bound = undefined;
    if (!options.allowDangling) reportDangling(scope);
  }
  return { package: bound, diagnostics: options.source?.withLocations(diagnostics) ?? diagnostics };
}

function startRun(load: PackageLoader = () => undefined): Run {
  const bindWhole = (scope: Scope): Package | undefined => {
    if (scope.info.absent) return undefined;
    const spec = { ...scope.spec, version: scope.info.version };
    scope.whole ??= bindScope(new Scope(startRun(load), spec, () => {}));
    return scope.whole;
  };
  return { load, scopes: new Map(), pending: [], bindWhole };
}

/** A value of the wrong form is gone by now, and what follows from its absence is only noise. */
function reporter(diagnostics: Diagnostic[]): (diagnostic: Diagnostic) => void {
  const refused = new Set(
    diagnostics.flatMap(({ severity, path }) => (severity === "error" ? JSON.stringify(path) : [])),
  );
  return (diagnostic) => {
    const { path } = diagnostic;
    const isEcho =
      refused.size > 0 && path.some((_, at) => refused.has(JSON.stringify(path.slice(0, at + 1))));
    if (!isEcho) diagnostics.push(diagnostic);
  };
}

function bindScope(scope: Scope): Package {
  const { spec, run } = scope;
  const finishPending = (): void => {
    for (const fill of run.pending) fill();
    run.pending.length = 0;
  };
  const declareAll = <T>(
    members: object | undefined,
    declare: (scope: Scope, token: string) => T | undefined,
  ): T[] =>
    Object.keys(members ?? {})
      .sort()
      .map((token) => declare(scope, token) as T);

  checkHeader(scope);
  scope.noteMentions(spec, []);
  const config = bindProperties(scope, spec.config ?? {}, ["config"], ["variables", "defaults"]);
  const provider = declareResource(scope, scope.providerToken) as Resource;
  const resources = declareAll(spec.resources, declareResource);
  const allFunctions = declareAll(spec.functions, declareFunction);
  const types = declareAll(spec.types, declareType).filter(
    (type): type is ObjectType | EnumType => type.kind !== "hand-written",
  );
  finishPending();
  const docReferences = bindMentions(scope);
  finishPending();
  checkClashes(scope, [...resources, ...allFunctions]);
  checkRequiredCycles(scope, types);

  const functions = allFunctions.filter((candidate) => !scope.methods.has(candidate));
  const overlays = [...scope.types.values()]
    .filter((type): type is Overlay => type.kind === "hand-written" && type.fallbacks.length > 0)
    .sort((a, b) => (a.token < b.token ? -1 : 1));
  const externals = [...scope.externals].sort((a, b) =>
    `${a.name} ${a.version}` < `${b.name} ${b.version}` ? -1 : 1,
  );
  const members = { resources, functions, types, overlays };
  const modules = groupByModule(members);
  scope.whole = Object.assign(scope.info, members, {
    config,
    provider,
    modules,
    externals,
    docReferences,
  });
  return scope.whole;
}

function groupByModule(members: Omit<Module, "name">): Module[] {
  const modules = new Map<string, Module>();
  const moduleNamed = (name: string): Module =>
    remember(modules, name, () => ({
      name,
      resources: [],
      functions: [],
      types: [],
      overlays: [],
    }));
  moduleNamed("");
  for (const key of ["resources", "functions", "types", "overlays"] as const) {
    for (const member of members[key]) (moduleNamed(member.module)[key] as unknown[]).push(member);
  }
  return [...modules.keys()].sort().map(moduleNamed);
}
