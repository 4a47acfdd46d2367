import type { GeneratedFile } from "@corbel/codegen";
import type { Resource } from "@corbel/schema";
import type { Export, Folder } from "../plan/folder.ts";
import type { Plan } from "../plan/plan.ts";
import { HEADER, list, literal, requireOf, script, specifier } from "./syntax.ts";

const REGISTRY = "resource-registry";

export function exportsByFile(folder: Folder): Map<string, Export[]> {
  const byFile = new Map<string, Export[]>(folder.overlayFiles.map((file) => [file, []]));
  for (const found of folder.exports.values()) {
    if (!byFile.has(found.file)) byFile.set(found.file, []);
    byFile.get(found.file)?.push(found);
  }
  return byFile;
}

function namesOf(exports: readonly Export[], kind: Export["kind"]): string[] {
  return exports.filter((found) => found.kind === kind).map(({ name }) => name);
}

/** The statements with which the type file `from` exports what `to` declares. */
export function reexport(from: string, to: string, exports: readonly Export[]): string {
  const source = literal(specifier(from, to));
  const [types, values] = [namesOf(exports, "type"), namesOf(exports, "value")];
  let text = exports.length === 0 ? `import ${source};\n` : "";
  if (types.length > 0) text += `export type { ${types.join(", ")} } from ${source};\n`;
  if (values.length > 0) text += `export { ${values.join(", ")} } from ${source};\n`;
  for (const name of namesOf(exports, "namespace")) text += `export * as ${name} from ${source};\n`;
  return text;
}

/**
 * A folder's index, which loads each file when one of its names is first read. Node finds a CommonJS
 * file's names for `import` by looking for assignments, so each name is assigned first.
 * `merged` has the files whose declarations are in the folder's `membersFile`.
 */
export function printIndex(
  folder: Folder,
  registers: boolean,
  merged?: ReadonlyMap<string, unknown>,
): GeneratedFile[] {
  const { index } = folder;
  let [declared, allMembers] = ["", ""];
  let code = registers ? `${requireOf(index, REGISTRY)};\n` : "";
  for (const [file, exports] of exportsByFile(folder)) {
    if (!merged?.has(file)) declared += reexport(index, file, exports);
    else allMembers ||= `export * from ${literal(specifier(index, folder.membersFile))};\n`;
    const load = `() => ${requireOf(index, file)}`;
    const values = namesOf(exports, "value");
    if (values.length > 0) {
      code += `\n${values.map((name) => `exports.${name} = undefined;\n`).join("")}`;
      code += `utilities.lazyLoad(exports, ${list(values)}, ${load});\n`;
    }
    for (const name of namesOf(exports, "namespace")) {
      code += `\nexports.${name} = undefined;\nutilities.getter(exports, "${name}", ${load});\n`;
    }
  }
  for (const file of folder.overlayFiles) code += `\n${requireOf(index, file)};\n`;
  return [
    { path: `${index}.d.ts`, contents: HEADER + (allMembers + declared || "export {};\n") },
    script(index, ["utilities"], code),
  ];
}

/** Lets the runtime rebuild a reference to any resource, loading its class only then. */
export function printRegistry({ resources }: Plan): GeneratedFile {
  const entry = ({ token }: Resource, { file, name }: Export): string =>
    `  [${literal(token)}, () => ${requireOf(REGISTRY, file)}.${name}],\n`;
  const entries = [...resources].map(([resource, { self }]) => entry(resource, self));
  return script(REGISTRY, ["utilities"], `\nutilities.register([\n${entries.join("")}]);\n`);
}
