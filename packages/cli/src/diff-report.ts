import type { Audience, Change, PackageDiff } from "@corbel/schema";

export type DiffFormat = "text" | "json" | "markdown";

const AUDIENCES: Readonly<Record<Audience, string>> = {
  nodejs: "TypeScript",
  python: "Python",
  go: "Go",
  state: "deployed state",
};

export function renderDiff(diff: PackageDiff, format: DiffFormat): string {
  if (format === "json") return JSON.stringify(diff, null, 2);
  if (diff.changes.length === 0) return "No changes.";
  const breaking = diff.changes.filter(({ breaks }) => breaks.length > 0);
  const compatible = diff.changes.filter(({ breaks }) => breaks.length === 0);
  const bump = `${diff.bump}${diff.nextVersion ? ` (${diff.nextVersion})` : ""}`;
  const sections = (format === "text" ? asText : asMarkdown)(breaking, compatible, bump);
  return sections.filter(Boolean).join("\n\n");
}

const count = ({ length }: readonly Change[], kind: string): string =>
  `${length || "No"} ${kind} change${length === 1 ? "" : "s"}`;

const whom = ({ breaks }: Change): string => breaks.map((who) => AUDIENCES[who]).join(", ");

function asText(breaking: Change[], compatible: Change[], bump: string): string[] {
  const section = (changes: Change[], kind: string): string => {
    const lines = changes.flatMap((change, index) => [
      ...(change.subject === changes[index - 1]?.subject ? [] : [`  ${change.subject}`]),
      `    ${change.message}${change.breaks.length > 0 ? ` Breaks: ${whom(change)}.` : ""}`,
    ]);
    return [count(changes, kind) + (lines.length > 0 ? ":" : "."), ...lines].join("\n");
  };
  return [
    section(breaking, "breaking"),
    compatible.length > 0 ? section(compatible, "compatible") : "",
    `Suggested version bump: ${bump}`,
  ];
}

function asMarkdown(breaking: Change[], compatible: Change[], bump: string): string[] {
  // A comment on GitHub holds 65,536 characters.
  const worse = table(breaking, 45_000, ["Where", "Change", "Breaks"]);
  const better = table(compatible, 15_000, ["Where", "Change"]);
  return [
    `### ${count(breaking, "breaking")}`,
    `Suggested version bump: **${bump}**`,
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
