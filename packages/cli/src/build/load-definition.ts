import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Diagnostic, DiagnosticError, type Location } from "@corbel/diagnostics";
import type { PackageSpec } from "@corbel/schema";
import { bundle } from "../plugin/bundle.ts";
import { findPackage } from "../plugin/node-modules.ts";
import { diagnostic } from "./catalogue.ts";

export interface LoadedDefinition {
  readonly schema: PackageSpec & { readonly version: string };
  /** The module loads `@pulumi/pulumi` even before a component runs. */
  readonly loadsPulumi: boolean;
}

interface Answer extends Partial<LoadedDefinition> {
  readonly failure?: { reason: string; stack?: string; diagnostics?: Diagnostic[] };
}

const ANSWER = "answer.json";

const probe = (entry: string): string => `
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isProviderDefinition } from "@corbel/provider";
let answer = {};
try {
  const definition = (await import(${JSON.stringify(entry)})).default;
  const loaded = Object.keys(createRequire(import.meta.url).cache);
  const loadsPulumi = loaded.some((file) => /@pulumi[\\\\/]pulumi[\\\\/]/.test(file));
  if (isProviderDefinition(definition)) answer = { schema: definition.schema(), loadsPulumi };
} catch (error) {
  answer = { failure: { reason: String(error), stack: error?.stack, diagnostics: error?.diagnostics } };
}
writeFileSync(new URL("${ANSWER}", import.meta.url), JSON.stringify(answer));
process.exit();
`;

/** Runs the author's module in a process of its own, so that it can neither hold up nor end ours. */
export async function loadDefinition(file: string): Promise<LoadedDefinition> {
  const project = dirname(resolve(file));
  const parts = await bundle(probe(resolve(file)), project, {
    sourcemap: "inline",
    sourceRoot: pathToFileURL(`${project}/`).href,
    sourcesContent: false,
  });
  const folder = mkdtempSync(join(tmpdir(), "corbel-"));
  try {
    for (const { path, contents } of parts) writeFileSync(join(folder, path), contents);
    const pulumi = findPackage("@pulumi/pulumi", project);
    if (pulumi) symlinkSync(dirname(dirname(pulumi)), join(folder, "node_modules"), "junction");
    spawnSync(process.execPath, ["--enable-source-maps", join(folder, "main.mjs")], {
      stdio: ["ignore", process.stderr.fd, process.stderr.fd],
    });
    const {
      schema,
      loadsPulumi = false,
      failure,
    }: Answer = existsSync(join(folder, ANSWER))
      ? JSON.parse(readFileSync(join(folder, ANSWER), "utf8"))
      : { failure: { reason: "it ended the process." } };
    if (schema) return { schema, loadsPulumi };
    if (!failure) throw new DiagnosticError(diagnostic("no-definition", [], { file }));
    const found = failure.diagnostics ?? [diagnostic("cannot-load", [], { file, ...failure })];
    const location = authorsFrame(failure.stack, project);
    throw new DiagnosticError(found.map((finding) => ({ location, ...finding })));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The innermost call that is in the author's own code. */
function authorsFrame(stack = "", project: string): Location | undefined {
  for (const [, place = "", line, column] of stack.matchAll(
    /^ +at (?:.*? \()?(.+):(\d+):(\d+)\)?$/gm,
  )) {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (!file.startsWith(project) || file.includes("node_modules") || !existsSync(file)) continue;
    const lineText = readFileSync(file, "utf8").split(/\r?\n/)[Number(line) - 1];
    return { file: relative("", file), line: Number(line), column: Number(column), lineText };
  }
  return undefined;
}
