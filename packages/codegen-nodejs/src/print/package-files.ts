import { compareText, type GeneratedFile, pluginDescriptor } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import type { Plan } from "../plan/plan.ts";
import { externalNpmName, npmName } from "./external.ts";

const PULUMI = "@pulumi/pulumi";

export function printPackageJson(plan: Plan): GeneratedFile {
  const { pkg } = plan;
  const options = pkg.language.nodejs;
  const manifest = {
    name: npmName(pkg),
    version: pkg.version ?? "0.0.0",
    description: options.packageDescription || undefined,
    keywords: pkg.keywords,
    homepage: pkg.homepage,
    repository: pkg.repository,
    license: pkg.license,
    type: "commonjs",
    main: "index.js",
    types: "index.d.ts",
    exports: entryPoints(plan),
    dependencies: dependencies(pkg),
    devDependencies: options.devDependencies,
    peerDependencies: options.peerDependencies,
    resolutions: options.resolutions,
    pulumi: pluginDescriptor(pkg),
  };
  return { path: "package.json", contents: `${JSON.stringify(manifest, null, 2)}\n` };
}

function entryPoints({ moduleFolders, typesRoot }: Plan): Record<string, unknown> {
  const target = (file: string) => ({ types: `./${file}.d.ts`, default: `./${file}.js` });
  const entries: Record<string, unknown> = {};
  for (const { directory, index } of [...moduleFolders, typesRoot]) {
    entries[`./${directory}`.slice(0, -1)] = target(index);
  }
  return {
    ...entries,
    "./types/*": target("types/*/index"),
    "./*": target("*"),
    "./*.js": target("*"),
    "./package.json": "./package.json",
  };
}

/** The schema's own lists win. What the SDK needs and they lack is added. */
function dependencies(pkg: Package): Record<string, string> {
  const { dependencies = {}, peerDependencies = {} } = pkg.language.nodejs;
  const needed = new Map<string, string>();
  for (const external of pkg.externals) {
    needed.set(externalNpmName(pkg, external), external.version ? `^${external.version}` : "*");
  }
  const registersPackage = pkg.parameterization ?? pkg.extensionParameterization;
  needed.set(PULUMI, registersPackage ? "^3.238.0" : "^3.142.0");
  for (const name of Object.keys(peerDependencies)) needed.delete(name);
  for (const [name, range] of Object.entries(dependencies)) needed.set(name, range);
  return Object.fromEntries([...needed].sort(([a], [b]) => compareText(a, b)));
}

export function printReadme(pkg: Package): GeneratedFile {
  const parts = [`# ${npmName(pkg)}`, pkg.description, pkg.attribution].filter(Boolean);
  const text = pkg.language.nodejs.readme || parts.join("\n\n");
  return { path: "README.md", contents: `${text.trimEnd()}\n` };
}
