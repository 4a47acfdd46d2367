import { type DeriveOptions, deriveOverrides } from "@corbel/build";
import { printDiagnostics, shellWord, withProgress } from "../terminal.ts";

/** `corbel overrides` */
export async function overrides(provider: string, flags: DeriveOptions): Promise<void> {
  const { guesses, unmatched, warnings } = await withProgress((onProgress, onDownload) =>
    deriveOverrides(provider, { ...flags, onProgress, onDownload }),
  );
  printDiagnostics(warnings);
  const reasons = [...new Set(unmatched.map(({ reason }) => reason))].map((reason) => [
    `  ${reason}`,
    ...unmatched
      .filter((change) => change.reason === reason)
      .map(({ subject, message }) => `    ${subject}: ${message}`),
  ]);
  const sections = [
    guesses.length > 0 && [
      `To check (${guesses.length}):`,
      ...guesses.map(({ place, message }) => `  ${place}: ${message}`),
    ],
    unmatched.length > 0 && [`Not matched (${unmatched.length}):`, ...reasons.flat()],
    [
      `Wrote ${flags.out}. Breaking changes from ${flags.match}: ${unmatched.length || "none"}.`,
      `To use it, give corbel bridge: --config ${shellWord(flags.out)}`,
    ],
  ];
  console.log(sections.flatMap((lines) => (lines ? lines.join("\n") : [])).join("\n\n"));
}
