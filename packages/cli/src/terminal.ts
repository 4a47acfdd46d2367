import type { DownloadProgress } from "@corbel/build";
import { type Diagnostic, renderDiagnostics } from "@corbel/diagnostics";
import { progressBar } from "./progress-bar.ts";

/** Whether a stream is a terminal that wants colour. */
export function usesColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && stream.hasColors();
}

/** Prints findings to stderr, for commands whose result is something else. */
export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  console.error(renderDiagnostics(diagnostics, { color: usesColor(process.stderr) }));
}

/** Shows each step and download that `work` reports while it runs, on a terminal only. */
export async function withProgress<T>(
  work: (
    onProgress: (step: string) => void,
    onDownload: (progress: DownloadProgress) => void,
  ) => Promise<T>,
): Promise<T> {
  try {
    return await work(
      (step) => replaceLine(`${step}…`),
      (progress) => replaceLine(progressBar(progress)),
    );
  } finally {
    replaceLine("");
  }
}

let shown: string | undefined;

function replaceLine(text: string): void {
  const { stderr } = process;
  // A download reports far more often than its bar changes.
  if (!stderr.isTTY || text === shown) return;
  shown = text;
  stderr.clearLine(0);
  stderr.cursorTo(0);
  // Of a line that wraps, only the last row could be cleared.
  stderr.write(text.slice(0, (stderr.columns || 80) - 1));
}

/** A path as one word of a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./+@:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
