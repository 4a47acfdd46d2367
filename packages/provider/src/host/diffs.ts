// The engine's rules about a diff that hold for every provider.
import { equals, getOwn, parseIgnoreChanges } from "@corbel/values";
import type { DiffRequest, DiffResult } from "./contract.ts";

/**
 * The engine skips an `ignoreChanges` path that it cannot parse, yet stores it and sends it again
 * with a refresh. Refusing it would fail a stack whose program has since been corrected.
 */
export function withValidPaths<Request extends DiffRequest>(request: Request): Request {
  const ignoreChanges = request.ignoreChanges.filter(
    (text) => parseIgnoreChanges([text]).length > 0,
  );
  return { ...request, ignoreChanges };
}

/**
 * `up --refresh` starts the version of a plugin that the state names, and swaps it for the
 * program's only if the provider is updated.
 */
export function withVersionChange(result: DiffResult, request: DiffRequest): DiffResult {
  const before = getOwn(request.oldInputs ?? request.state, "version") ?? null;
  const after = getOwn(request.inputs, "version") ?? null;
  const isReported = result.changes.some(({ path }) => path[0] === "version");
  if (isReported || equals(before, after, { ignoreMarks: true })) return result;
  const kind = before === null ? "add" : after === null ? "delete" : "update";
  const changes = [...result.changes, { path: ["version"], kind, againstInputs: true } as const];
  return { ...result, changes };
}
