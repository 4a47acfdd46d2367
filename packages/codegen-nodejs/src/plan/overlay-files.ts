import { compareText, type OverlayFile } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import { report } from "../catalogue.ts";
import { childPath, type Export } from "./folder.ts";

/** A hand-written file with types, which its module exports. */
export interface OverlayModule {
  readonly path: string;
  /** The path without its extension. */
  readonly file: string;
  /** The path of the module that it belongs to. */
  readonly module: string;
  readonly hasCode: boolean;
  readonly exports: readonly Export[];
}

export function readOverlayModules(files: readonly OverlayFile[]): OverlayModule[] {
  const paths = new Set(files.map(({ path }) => path));
  const typed = files.filter(
    ({ path }) => path.endsWith(".ts") && !paths.has(path.replace(/\.ts$/, ".d.ts")),
  );
  return typed
    .sort((a, b) => compareText(a.path, b.path))
    .map(({ path, contents }) => {
      const file = path.replace(/(?:\.d)?\.ts$/, "");
      const kinds = exportedNames(new TextDecoder().decode(contents));
      const exports = [...kinds].map(([name, kind]) => ({ name, kind, file }));
      const hasCode = paths.has(`${file}.js`);
      const value = exports.find(({ kind }) => kind === "value");
      if (value && !hasCode) {
        const details = { file: path, name: value.name };
        throw new DiagnosticError(report("overlay-without-code", [], details));
      }
      const module = file.split("/").slice(0, -1).reduce(childPath, "");
      return { path, file, module, hasCode, exports };
    });
}

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const REGEXP_LITERAL = String.raw`(?<=[=(,:?!&|][ \t]?)\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^\/\\\n[])+\/`;
const NOT_CODE = new RegExp(
  String.raw`\/\/.*|\/\*[^]*?\*\/|(["'\x60])(?:\\[^]|(?!\1)[^\\])*\1|${REGEXP_LITERAL}`,
  "gu",
);
const BRACE_OR_EXPORT = new RegExp(
  String.raw`[{}]|\bexport\s*(?:(?<onlyTypes>type\s*)?\{(?<list>[^}]*)\}|` +
    String.raw`(?:(?:declare|abstract|async|const(?=\s+enum))\s+)*` +
    String.raw`(?<keyword>type|interface|class|function\s*\*?|const|let|var|enum|namespace|\*\s*as)` +
    String.raw`\s*(?<name>${NAME}))`,
  "gu",
);

/** The names in a file's top-level `export` statements, other than its default. */
function exportedNames(source: string): Map<string, "type" | "value"> {
  const code = source.replace(NOT_CODE, " ");
  const names = new Map<string, "type" | "value">();
  const note = (name: string, isType: boolean): void => {
    if (name === "" || name === "default") return;
    if (!isType || !names.has(name)) names.set(name, isType ? "type" : "value");
  };
  let depth = 0;
  for (const { 0: text, groups = {} } of code.matchAll(BRACE_OR_EXPORT)) {
    if (text === "{") depth++;
    else if (text === "}") depth--;
    else if (depth > 0) continue;
    else if (groups.name) note(groups.name, /^(?:type|interface)$/.test(groups.keyword as string));
    else {
      for (const entry of (groups.list as string).split(",")) {
        const parts = entry.trim().split(/\s+/);
        const isType = groups.onlyTypes !== undefined || parts.length % 2 === 0;
        note(parts.at(-1) as string, isType);
      }
    }
  }
  return names;
}
