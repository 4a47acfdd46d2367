import { compareText, type OverlayFile } from "@corbel/codegen";
import { DiagnosticError } from "@corbel/diagnostics";
import { report } from "../catalogue.ts";
import { childPath, type Export } from "./folder.ts";
import { exportedNames } from "./overlay-exports.ts";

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
      const kinds = exportedNames({ path, contents });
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
