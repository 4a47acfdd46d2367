import {
  type Diagnostic,
  describeDiagnostic,
  isDiagnosticError,
  type Path,
} from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import { conform } from "../grammar/package.ts";
import type { AbsentType, PrimitiveType } from "../model.ts";
import { remember } from "../support.ts";
import type { Reference } from "./reference.ts";
import { Scope } from "./scope.ts";
import { memberOf, tokenFault } from "./tokens.ts";

/** The package that a reference points into, loaded on its first use. */
export function scopeOf(
  from: Scope,
  { package: wanted }: Pick<Reference, "package">,
  path: Path,
): Scope {
  if (!wanted) return from;
  const { name, version } = wanted;
  const isOwn = [from.spec.version ?? version, from.info.version].includes(version);
  if (name === from.info.name && isOwn) return from;
  const label = `${name} ${version}`;
  const { scopes } = from.run;
  const scope = remember(scopes, label, () => loadScope(from, wanted, label, path));
  if (scope.info.absent && from.isFirst(`absent ${label}`)) {
    from.report(catalogue("absent-package", path, { name: label }));
  }
  return scope;
}

function loadScope(
  from: Scope,
  wanted: { name: string; version: string },
  label: string,
  path: Path,
): Scope {
  // Another package's faults are for its own check, so only the first error is passed on.
  let isBroken = false;
  const report = (diagnostic: Diagnostic): void => {
    if (isBroken || diagnostic.severity !== "error") return;
    isBroken = true;
    const cause = describeDiagnostic(diagnostic);
    from.report(catalogue("broken-package", path, { name: label, cause }));
  };

  const faults: Diagnostic[] = [];
  let document: unknown;
  try {
    document = from.run.load(wanted);
  } catch (error) {
    if (!isDiagnosticError(error)) throw error;
    for (const diagnostic of error.diagnostics) from.report({ ...diagnostic, path });
    from.isFirst(`absent ${label}`);
  }
  const spec = document === undefined ? undefined : conform(document, faults);
  faults.forEach(report);

  const scope = new Scope(from.run, spec ?? wanted, report);
  scope.info.version = wanted.version;
  scope.info.absent = !spec;
  if (!spec) {
    const dependency = from.info.dependencies.find(
      (entry) => (entry.parameterization ?? entry).name === wanted.name,
    );
    scope.info.pluginDownloadURL = dependency?.pluginDownloadURL;
  }
  return scope;
}

/** A member that is known by its name alone, or `undefined` after reporting a bad token. */
export function absentMember(
  from: Scope,
  scope: Scope,
  use: { of: AbsentType["of"]; token: string; path: Path; fallback?: PrimitiveType },
): AbsentType | undefined {
  const { token, path, fallback } = use;
  const isProvider = token === scope.providerToken;
  const cause = isProvider ? undefined : tokenFault(token);
  if (cause) {
    from.report(catalogue("invalid-token", path, { token, cause }));
    return undefined;
  }
  const of = isProvider ? "provider" : use.of;
  const member = memberOf(scope, token, isProvider ? ["provider"] : [`${of}s`, token]);
  return { kind: "absent", of, ...member, fallback };
}
