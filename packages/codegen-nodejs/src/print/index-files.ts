import type { GeneratedFile } from "@corbel/codegen";
import type { Resource } from "@corbel/schema";
import type { Export, Folder } from "../plan/folder.ts";
import type { Plan } from "../plan/plan.ts";
import { HEADER, list, literal, requireOf, script, specifier } from "./syntax.ts";

const REGISTRY = "resource-registry";

/**
 * A folder's index, which loads each file when one of its names is first read. Node finds a CommonJS
 * file's names for `import` by looking for assignments, so each name is assigned first.
 */
export function printIndex(folder: Folder, registers: boolean): GeneratedFile[] {
  const { index } = folder;
  const byFile = new Map<string, Export[]>(folder.overlayFiles.map((file) => [file, []]));
  for (const found of folder.exports.values()) {
    if (!byFile.has(found.file)) byFile.set(found.file, []);
    byFile.get(found.file)?.push(found);
  }

  let declared = "";
  let code = registers ? `${requireOf(index, REGISTRY)};\n` : "";
  for (const [file, exports] of byFile) {
    const from = literal(specifier(index, file));
    const named = (kind: Export["kind"]): string[] =>
      exports.filter((found) => found.kind === kind).map(({ name }) => name);
    const [types, values, namespaces] = [named("type"), named("value"), named("namespace")];
    if (exports.length === 0) declared += `import ${from};\n`;
    if (types.length > 0) declared += `export type { ${types.join(", ")} } from ${from};\n`;
    if (values.length > 0) {
      declared += `export { ${values.join(", ")} } from ${from};\n`;
      code += `\n${values.map((name) => `exports.${name} = undefined;\n`).join("")}`;
      code += `utilities.lazyLoad(exports, ${list(values)}, () => require(${from}));\n`;
    }
    for (const name of namespaces) {
      declared += `export * as ${name} from ${from};\n`;
      code += `\nexports.${name} = undefined;\n`;
      code += `utilities.getter(exports, "${name}", () => require(${from}));\n`;
    }
  }
  for (const file of folder.overlayFiles) code += `\n${requireOf(index, file)};\n`;
  return [
    { path: `${index}.d.ts`, contents: HEADER + (declared || "export {};\n") },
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
