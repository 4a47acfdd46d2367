import { LANGUAGE_TITLES } from "@corbel/build";
import type { Audience, Change, KindCount, PackageDiff } from "@corbel/schema";

export type DiffFormat = "text" | "json" | "markdown";

const AUDIENCES: Readonly<Record<Audience, string>> = {
  ...LANGUAGE_TITLES,
  state: "deployed state",
};

export function renderDiff(diff: PackageDiff, format: DiffFormat): string {
  if (format === "json") return JSON.stringify(diff, null, 2);
  if (diff.changes.length === 0) return "No changes.";
  const breaking = diff.changes.filter(({ breaks }) => breaks.length > 0);
  const compatible = diff.changes.filter(({ breaks }) => breaks.length === 0);
  const bump = `${diff.bump}${diff.nextVersion ? ` (${diff.nextVersion})` : ""}`;
  const sections = (format === "text" ? asText : asMarkdown)(
    breaking,
    compatible,
    bump,
    diff.summary,
  );
  return sections.filter(Boolean).join("\n\n");
}

const count = ({ length }: readonly Change[], kind: string): string =>
  `${length || "No"} ${kind} change${length === 1 ? "" : "s"}`;

const whom = ({ breaks }: Change): string => breaks.map((who) => AUDIENCES[who]).join(", ");

const tally = (row: KindCount): string =>
  (["breaking", "compatible"] as const)
    .flatMap((which) => (row[which] > 0 ? `${row[which]} ${which}` : []))
    .join(", ");

function asText(
  breaking: Change[],
  compatible: Change[],
  bump: string,
  summary: readonly KindCount[],
): string[] {
  const section = (changes: Change[], kind: string): string => {
    const lines = changes.flatMap((change, index) => [
      ...(change.subject === changes[index - 1]?.subject ? [] : [`  ${change.subject}`]),
      `    ${change.message}${change.breaks.length > 0 ? ` Breaks: ${whom(change)}.` : ""}`,
    ]);
    return [count(changes, kind) + (lines.length > 0 ? ":" : "."), ...lines].join("\n");
  };
  const width = Math.max(...summary.map(({ kind }) => kind.length));
  return [
    section(breaking, "breaking"),
    compatible.length > 0 ? section(compatible, "compatible") : "",
    ["By kind:", ...summary.map((row) => `  ${row.kind.padEnd(width)}  ${tally(row)}`)].join("\n"),
    `Suggested version bump: ${bump}`,
  ];
}

function asMarkdown(
  breaking: Change[],
  compatible: Change[],
  bump: string,
  summary: readonly KindCount[],
): string[] {
  // A comment on GitHub holds 65,536 characters.
  const worse = table(breaking, 45_000, ["Where", "Change", "Breaks"]);
  const better = table(compatible, 15_000, ["Where", "Change"]);
  return [
    `### ${count(breaking, "breaking")}`,
    `Suggested version bump: **${bump}**`,
    [
      "| Kind | Breaking | Compatible |",
      "| --- | --- | --- |",
      ...summary.map((row) => `| ${row.kind} | ${row.breaking} | ${row.compatible} |`),
    ].join("\n"),
    worse,
    better &&
      `<details><summary>${count(compatible, "compatible")}</summary>\n\n${better}\n\n</details>`,
  ];
}

function table(changes: readonly Change[], room: number, headings: readonly string[]): string {
  if (changes.length === 0) return "";
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  let text = `${row(headings)}\n${row(headings.map(() => "---"))}`;
  for (const [index, change] of changes.entries()) {
    // A schema's own text is always quoted, and in a code span it can neither format nor mention.
    const message = change.message.replace(/"((?:[^"\\]|\\.)*)"/g, (_, inner) =>
      code(inner || '""'),
    );
    const line = row([code(change.subject), message, whom(change)].slice(0, headings.length));
    if (text.length + line.length > room) {
      return `${text}\n\n…and ${changes.length - index} more. \`corbel diff\` as text lists them all.`;
    }
    text += `\n${line}`;
  }
  return text;
}

function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, gap] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return `${fence}${gap}${text.replaceAll("|", "\\|")}${gap}${fence}`;
}
