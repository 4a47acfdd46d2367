import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DiagnosticError, isDiagnosticError } from "@corbel/diagnostics";
import { type PackageLoader, readDocument } from "@corbel/schema";
import { catalogue } from "./catalogue.ts";

interface Candidate {
  readonly file: string;
  readonly content: Buffer;
  readonly version: string | undefined;
  readonly schema: unknown;
}

/**
 * Finds referenced packages among the files and folders of `--schemas`: by name and then, if several
 * have it, by version. Published schemas often state no version, so a lone one serves for any.
 */
export function packageLoader(paths: readonly string[]): PackageLoader {
  // A path that is not there is an error even if no package is ever asked for.
  const folders = paths.filter((path) => statSync(path).isDirectory());
  const named = paths.filter((path) => !folders.includes(path));
  const byName = new Map<string, Candidate[]>();
  return ({ name, version }) => {
    const candidates = byName.get(name) ?? findCandidates(name, named, folders);
    byName.set(name, candidates);
    const exact = candidates.filter((candidate) => candidate.version === version);
    const best = exact.length > 0 ? exact : candidates;
    if (best.length <= 1) return best[0]?.schema;
    const files = best.map((found) => `${found.file} (${found.version ?? "no version"})`);
    throw new DiagnosticError(catalogue("ambiguous-package", [], { name, version, files }));
  };
}

function findCandidates(name: string, named: string[], folders: string[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (const file of [...named, ...folders.flatMap(listFiles)]) {
    const content = readFileSync(file);
    // A folder holds other files too. One is ours to complain of only if it looks meant.
    const isMeant =
      named.includes(file) || [file, dirname(file)].some((path) => basename(path).startsWith(name));
    if (!isMeant && !content.includes(name)) continue;
    if (candidates.some((other) => other.content.equals(content))) continue;
    try {
      const schema = readDocument(content, file).value as Record<string, unknown> | null;
      // This leaves out a package.json or Pulumi.yaml of the same name.
      const hasMembers = ["types", "resources", "functions", "provider"].some(
        (key) => typeof schema?.[key] === "object",
      );
      const isSchema = named.includes(file) || (hasMembers && !schema?.runtime);
      if (schema?.name !== name || !isSchema) continue;
      const version = schema.version ? `${schema.version}`.replace(/^v/, "") : undefined;
      candidates.push({ file, content, version, schema });
    } catch (error) {
      if (!isDiagnosticError(error) || (isMeant && !/^[jt]sconfig/.test(basename(file))))
        throw error;
    }
  }
  return candidates;
}

/** The files beneath a folder that could be schemas. */
export function listFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return listFiles(path);
      return /\.(json|ya?ml)$/i.test(entry.name) ? [path] : [];
    })
    .sort();
}
