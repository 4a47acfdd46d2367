import {
  type GeneratedFile,
  type ModuleNode,
  NameScope,
  type OverlayFile,
  pluginDescriptor,
} from "@corbel/codegen";
import { exportsOf, generatedMembers } from "../plan/exports.ts";
import { claimFileName, type GoPackage } from "../plan/layout.ts";
import { CONFIG_FOLDER, type Plan, type Unit } from "../plan/plan.ts";
import { writeConfigGetter } from "./config.ts";
import { docOf } from "./docs.ts";
import { writeEnum } from "./enum.ts";
import { writeFunction } from "./function.ts";
import { GoFile, HEADER, PULUMI_MODULE } from "./go-file.ts";
import { writeObject } from "./object.ts";
import { writeResource } from "./resource.ts";
import { runtimeSources } from "./runtime.ts";
import { literal } from "./syntax.ts";

/** The release that SDKs are tested against, and the Go that it asks for. */
const PULUMI_VERSION = "v3.277.0";
const GO_VERSION = "1.26.6";
/** Editors and code hosts give up on very large files. */
const TYPES_PER_FILE = 100;

/** Prints one file of a Go package, with a name made from `stem` that no other file there has. */
type Print = (home: GoPackage, stem: string, write: (file: GoFile) => void) => GeneratedFile;

export function* sdkFiles(plan: Plan, overlays: readonly OverlayFile[]): Iterable<GeneratedFile> {
  const { pkg, layout } = plan;
  const root = layout.packageAt("");
  const fileNames = new Map<string, NameScope>();
  const namesIn = (folder: string): NameScope => {
    const scope = fileNames.get(folder) ?? new NameScope({ ignoreCase: true });
    fileNames.set(folder, scope);
    return scope;
  };
  const place = (home: GoPackage, stem: string, contents: string): GeneratedFile => ({
    path: layout.filePath(home, claimFileName(namesIn(home.folder), stem)),
    contents,
  });
  const print: Print = (home, stem, write) => {
    const file = new GoFile(plan, home);
    write(file);
    return place(home, stem, file.toString());
  };

  for (const { path, contents } of overlays) {
    const [, folder = "", stem] = /^(?:(.*)\/)?([^/]*)\.go$/.exec(path) ?? [];
    if (stem) namesIn(folder).add(stem);
    yield { path: layout.filePath(root, path), contents };
  }

  yield { path: "go.mod", contents: goMod(layout.modulePath) };
  const descriptor = `${JSON.stringify(pluginDescriptor(pkg), null, 2)}\n`;
  yield { path: layout.filePath(root, "pulumi-plugin.json"), contents: descriptor };
  yield place(root, "doc", rootDoc(plan, root));
  for (const [stem, source] of runtimeSources(plan)) yield place(layout.runtime, stem, source);
  if (pkg.config.length > 0) {
    yield print(layout.packageAt(CONFIG_FOLDER), "config", (file) => {
      for (const variable of pkg.config) writeConfigGetter(file, variable);
    });
  }
  for (const unit of plan.units) yield* unitFiles(plan, unit, print);
}

function* unitFiles(plan: Plan, { home, modules }: Unit, print: Print): Iterable<GeneratedFile> {
  const members = modules.flatMap((module) => generatedMembers(plan, module));
  const enums = members.filter((member) => member.kind === "enum");
  if (enums.length > 0) {
    yield print(home, "pulumiEnums", (file) => {
      for (const type of enums) writeEnum(file, type);
    });
  }
  const objects = members.filter((member) => member.kind === "object");
  for (let start = 0; start < objects.length; start += TYPES_PER_FILE) {
    yield print(home, `pulumiTypes${start / TYPES_PER_FILE || ""}`, (file) => {
      for (const object of objects.slice(start, start + TYPES_PER_FILE)) writeObject(file, object);
    });
  }
  for (const member of members) {
    if (member.kind === "resource") {
      yield print(home, member.name, (file) => writeResource(file, member));
    } else if (member.kind === "function") {
      yield print(home, member.name, (file) => writeFunction(file, member));
    }
  }
  if (modules.length === 1) return;
  for (const module of modules) {
    yield print(plan.layout.packageAt(module.path), "pulumiAliases", (file) =>
      writeAliases(file, module, home),
    );
  }
}

/** Gives the members of a module on a cycle their usual places. */
function writeAliases(file: GoFile, module: ModuleNode, declaredIn: GoPackage): void {
  for (const member of generatedMembers(file.plan, module)) {
    for (const { kind, name } of exportsOf(file.plan, member)) {
      const keyword = kind === "func" ? "var" : kind;
      file.write(`${keyword} ${name} = ${file.qualifier(declaredIn)}${name}\n\n`);
    }
  }
}

function rootDoc(plan: Plan, { name }: GoPackage): string {
  const { pkg } = plan;
  const description = `Package ${name} is the Go SDK of the Pulumi package ${pkg.name}.

${pkg.description ?? ""}`;
  // Before a package clause, `go vet` takes any mention of this for a misplaced constraint.
  const doc = docOf(plan, { description }).replaceAll("+build", "+\\build");
  const linked = [...new Set(pkg.language.go.internalDependencies)].sort();
  const imports = linked.map((path) => `\t_ ${literal(path)}\n`).join("");
  return `${HEADER}${doc}package ${name}\n${imports && `\nimport (\n${imports})\n`}`;
}

function goMod(modulePath: string): string {
  return `module ${modulePath}

go ${GO_VERSION}

require (
\tgithub.com/blang/semver v3.5.1+incompatible
\t${PULUMI_MODULE} ${PULUMI_VERSION}
)
`;
}
