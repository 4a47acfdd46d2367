import { getSystemErrorMap } from "node:util";
import { isUsageError } from "@corbel/build";
import { isDiagnosticError } from "@corbel/diagnostics";
import { printDiagnostics } from "./terminal.ts";

/** Prints a user's mistake and gives the exit status. Anything else is our bug, and is rethrown. */
export function reportFailure(error: unknown): number {
  if (isDiagnosticError(error)) {
    printDiagnostics(error.diagnostics);
    return 1;
  }
  if (isUsageError(error) || (error instanceof Error && "syscall" in error)) {
    console.error(`error: ${describe(error)}`);
    return 2;
  }
  throw error;
}

/** A system error as a shell words it: `a.json: no such file or directory`. */
function describe({ message, errno = 0, path }: NodeJS.ErrnoException): string {
  const reason = getSystemErrorMap().get(errno)?.[1];
  return path && reason ? `${path}: ${reason}` : message;
}
