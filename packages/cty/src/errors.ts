import { DiagnosticError, type Path } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";

/** Walkers push and pop one array as they descend. */
export type Trail = (string | number)[];

/** The deepest real schemas nest 14 blocks, which is about 30 levels. */
const MAX_DEPTH = 200;

export function checkDepth(depth: number, path: Path): void {
  if (depth <= MAX_DEPTH) return;
  throw new DiagnosticError(catalogue("too-deep", path.slice(0, 8), { limit: MAX_DEPTH }));
}

export function wrongType(path: Path, expected: string, found: string): DiagnosticError {
  return new DiagnosticError(catalogue("wrong-type", path, { expected, found }));
}

export function malformed(path: Path, format: string, cause: string): DiagnosticError {
  return new DiagnosticError(catalogue("malformed", path, { format, cause }));
}

/** Names a kind of type or value in a sentence. */
export function aKind({ kind }: { readonly kind: string }): string {
  if (kind === "null") return "null";
  if (kind === "unknown") return "an unknown value";
  if (kind === "dynamic") return "a dynamic value";
  return kind === "object" ? "an object" : `a ${kind}`;
}

/** Runs `work` with one more step on the trail. */
export function at<T>(trail: Trail, step: string | number, work: () => T): T {
  trail.push(step);
  checkDepth(trail.length, trail);
  const result = work();
  trail.pop();
  return result;
}
