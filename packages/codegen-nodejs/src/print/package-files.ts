import { avoidDevices, compareText, type GeneratedFile, pluginDescriptor } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import { allFolders, type Plan } from "../plan/plan.ts";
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
    peerDependencies: options.peerDependencies && withFloor(pkg, options.peerDependencies),
    resolutions: options.resolutions,
    pulumi: pluginDescriptor(pkg),
  };
  return { path: "package.json", contents: `${JSON.stringify(manifest, null, 2)}\n` };
}

function entryPoints(plan: Plan): Record<string, unknown> {
  const { moduleFolders, typesRoot, resources, functions } = plan;
  const target = (file: string) => ({ types: `./${file}.d.ts`, default: `./${file}.js` });
  const entries: Record<string, unknown> = {};
  for (const { directory, index } of [...moduleFolders, typesRoot]) {
    entries[`./${directory}`.slice(0, -1)] = target(index);
  }
  // A program imports `com1/prn`, though Windows can hold neither name.
  const rename = (path: string, file: string): void => {
    const usual = path.replace(/___(?=[./]|$)/g, "");
    if (usual === path || avoidDevices(usual) !== path) return;
    for (const name of [usual, `${usual}.js`]) entries[`./${name}`] = target(file);
  };
  for (const { directory, index } of allFolders(plan)) {
    rename(directory.slice(0, -1), index);
    rename(`${directory}*`, `${directory}*`);
  }
  for (const { self } of resources.values()) rename(self.file, self.file);
  for (const { file } of functions.values()) rename(file, file);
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
  needed.set(PULUMI, `^3.${floorOf(pkg) ?? 142}.0`);
  for (const name of Object.keys(peerDependencies)) needed.delete(name);
  for (const [name, range] of Object.entries(withFloor(pkg, dependencies))) needed.set(name, range);
  return Object.fromEntries([...needed].sort(([a], [b]) => compareText(a, b)));
}

/** The first minor version of `@pulumi/pulumi` 3 that can register the package, if it must. */
function floorOf(pkg: Package): number | undefined {
  return pkg.extensionParameterization ? 269 : pkg.parameterization && 238;
}

/** Schemas copy an old range from each other, and the SDK would then fail when it runs. */
function withFloor(pkg: Package, ranges: Readonly<Record<string, string>>): Record<string, string> {
  const floor = floorOf(pkg);
  const stated = /^[\s^~>=v]*(\d+|\*)(?:\.(\d+))?/.exec(ranges[PULUMI] ?? "");
  if (!floor || !stated) return ranges;
  const [major, minor] = [Number(stated[1]), Number(stated[2])];
  return major > 3 || (major === 3 && minor >= floor)
    ? ranges
    : { ...ranges, [PULUMI]: `^3.${floor}.0` };
}

export function printReadme(pkg: Package): GeneratedFile {
  const parts = [`# ${npmName(pkg)}`, pkg.description, pkg.attribution].filter(Boolean);
  const text = pkg.language.nodejs.readme || parts.join("\n\n");
  return { path: "README.md", contents: `${text.trimEnd()}\n` };
}
