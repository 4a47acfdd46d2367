import { join } from "node:path";
import ts from "typescript";

/** Pulumi's, Node's and the compiler's own declarations, which take most of a run to parse. */
const shared = new Map<string, ts.SourceFile | undefined>();

/**
 * Does what `tsc` does in a folder. Files outside `work` are taken never to change.
 * @throws Error with the compiler's messages.
 */
export function compile(folder: string, work: string): void {
  const { config } = ts.readConfigFile(join(folder, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  const host = ts.createCompilerHost(options);
  const program = ts.createProgram(fileNames, options, {
    ...host,
    getSourceFile(file, settings) {
      if (file.startsWith(work)) return host.getSourceFile(file, settings);
      const key = `${file} ${JSON.stringify(settings)}`;
      if (!shared.has(key)) shared.set(key, host.getSourceFile(file, settings));
      return shared.get(key);
    },
  });
  const errors = [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics()];
  if (errors.length > 0) {
    throw new Error(ts.formatDiagnostics(errors, { ...host, getCurrentDirectory: () => folder }));
  }
  program.emit();
}
