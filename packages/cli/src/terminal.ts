import { type Diagnostic, renderDiagnostics } from "@corbel/diagnostics";

export function usesColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && stream.hasColors();
}

/** Prints findings to stderr, for commands whose result is something else. */
export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  console.error(renderDiagnostics(diagnostics, { color: usesColor(process.stderr) }));
}

/** Shows what is going on while `work` runs, on a terminal only. */
export async function withProgress<T>(label: string, work: () => T | Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY) return work();
  stderr.write(`${label}…`);
  try {
    return await work();
  } finally {
    stderr.clearLine(0);
    stderr.cursorTo(0);
  }
}

/** A path as one word of a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./+@:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
