import { checkFolders, checkReplaceOnChanges } from "@corbel/codegen";
import type { Diagnostic } from "@corbel/diagnostics";
import type { Package } from "@corbel/schema";
import { report } from "./catalogue.ts";
import { isIdentifier, modulePath, packageName } from "./plan/identifiers.ts";
import type { Layout } from "./plan/layout.ts";

/** An SDK with one of these names would import itself in their place. */
const IMPORTED = new Set(
  `asyncio builtins collections enum functools importlib inspect json math os pulumi re semver
   sys typing typing_extensions warnings`.split(/\s+/),
);

const COMPARISON = String.raw`\s*(?:[<>]=?|===?|[!~]=)\s*v?\d[\w.*+!-]*\s*`;
const VERSIONS = new RegExp(`^(?:${COMPARISON}(?:,${COMPARISON})*)?$`);
const DISTRIBUTION = /^[a-z\d](?:[\w.-]*[a-z\d])?(?:\[[\w ,.-]+\])?$/i;

export function findProblems({ pkg, diagnostics }: Layout): Diagnostic[] {
  const problems = [
    ...checkPackageNames(pkg),
    ...checkFolders(pkg, "Python", packageName(pkg), (module) => modulePath(pkg, module)),
    ...checkRequirements(pkg),
    ...checkBindings(pkg),
    ...checkReplaceOnChanges(pkg),
  ];
  // A type that serves several classes is named once for each.
  const distinct = new Map(diagnostics.map((found) => [JSON.stringify(found), found]));
  return [...problems, ...distinct.values()];
}

function* checkPackageNames(pkg: Package): Iterable<Diagnostic> {
  for (const each of [pkg, ...pkg.externals]) {
    const name = packageName(each);
    if (isIdentifier(name) && /^_*[a-z\d]\w*$/i.test(name) && !IMPORTED.has(name)) continue;
    const path = each === pkg ? ["language", "python", "packageName"] : [];
    yield report("invalid-package-name", path, { name });
  }
}

function* checkRequirements({ language }: Package): Iterable<Diagnostic> {
  const { requires = {}, pythonRequires = "" } = language.python;
  if (!VERSIONS.test(pythonRequires)) {
    const path = ["language", "python", "pythonRequires"];
    yield report("invalid-requirement", path, { text: pythonRequires });
  }
  for (const [name, rest] of Object.entries(requires)) {
    const [versions = ""] = rest.split(";", 1);
    if (DISTRIBUTION.test(name) && (VERSIONS.test(versions) || /^ *@ *\S+ *$/.test(versions)))
      continue;
    const path = ["language", "python", "requires", name];
    yield report("invalid-requirement", path, { text: name + rest });
  }
}

function* checkBindings({ overlays }: Package): Iterable<Diagnostic> {
  for (const { bindings, path } of overlays) {
    const { name, import: source } = bindings.python ?? {};
    const modules = source && source !== "." ? source.replace(/^\./, "").split(".") : [];
    if ([...modules, name ?? "name"].every(isIdentifier)) continue;
    const text = [source, name].filter(Boolean).join(".");
    yield report("invalid-overlay-binding", [...path, "language", "python", "overlay"], { text });
  }
}
