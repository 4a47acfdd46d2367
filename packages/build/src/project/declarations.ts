import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { isWithin } from "../paths.ts";

/** A package in a checkout whose type files have not been built. */
export interface Undeclared {
  readonly source: string;
  /** The copy that needs them. */
  readonly target: string;
  /** The source of each entry point, relative to the package. */
  readonly entries: readonly string[];
}

/**
 * Writes the type files of copied packages into their `dist`, with the checkout's own compiler. With
 * these in place of our source, a project's `tsc` is quick and its flags do not apply to our code.
 */
export function writeDeclarations(packages: readonly Undeclared[]): void {
  const roots = packages.flatMap(({ source, entries }) =>
    entries.map((file) => join(source, file)),
  );
  const [first] = roots;
  if (first === undefined) return;
  const ts: typeof import("typescript") = createRequire(first)("typescript");
  const configFile = ts.findConfigFile(dirname(first), ts.sys.fileExists) ?? "";
  const config = ts.readConfigFile(configFile, ts.sys.readFile).config;
  const { options } = ts.parseJsonConfigFileContent(
    config,
    ts.sys,
    dirname(configFile),
    undefined,
    configFile,
  );
  const program = ts.createProgram(roots, {
    ...options,
    incremental: false,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
  });

  // Only what the entry points' types lead to, since inferring the rest is most of the work.
  const wanted = new Set(roots);
  for (const file of wanted) {
    const owner = packages.find(({ source }) => isWithin(source, file));
    const parsed = program.getSourceFile(file);
    if (!owner || !parsed) throw new RangeError(`${file} is in none of the packages.`);
    program.emit(parsed, (name, text) => {
      const path = join(owner.target, "dist", relative(join(owner.source, "src"), name));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (fileName.startsWith(".")) wanted.add(join(dirname(file), fileName));
      }
    });
  }
}
