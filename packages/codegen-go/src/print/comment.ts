// gofmt rewrites doc comments: it guesses at lists, headings, code and links. Markdown is brought
// into a form that leaves it nothing to guess: flush paragraphs, `#` headings and tabbed code, each
// between blank lines.

interface Block {
  readonly kind: "paragraph" | "heading" | "code";
  readonly lines: string[];
}

const FENCE = /^(```+|~~~+)[^`]*$/;
const HEADING = /^#+[ \t]+(.*)/;
const LIST_ITEM = /^\s*([-*+•]|\d+[.)])[ \t]/;
/** gofmt takes a lone line of this form for a heading. */
const LIKE_A_HEADING = /^\p{Lu}[^;:!?+*/=[\]{}_^°&§~%#@<">\\]*$(?<=[\p{L}\p{Nd}])/u;
const NOT_ONE_PLAIN_LINE = /^[^A-Za-z]|\n|``|''|go:build/;

/** Each text is trimmed Markdown, with no control character but the newline and the tab. */
export function docComment(description: string, deprecation = ""): string {
  if (deprecation === "" && !NOT_ONE_PLAIN_LINE.test(description)) {
    return description && `// ${description}\n`;
  }
  const blocks = [description, deprecation && `Deprecated: ${deprecation}`].flatMap(readBlocks);
  // Code is only code beside something less indented.
  if (blocks[0]?.kind === "code") blocks.unshift({ kind: "paragraph", lines: ["Example:"] });

  return blocks
    .map(({ kind, lines }, index) => {
      if (kind === "code") return lines.map((line) => (line ? `//\t${line}\n` : "//\n")).join("");
      if (kind === "heading") return `// # ${lines[0]}\n`;
      const isAmid = index > 0 && (blocks[index + 1]?.kind ?? "code") !== "code";
      const stop = isAmid && lines.length === 1 && LIKE_A_HEADING.test(lines[0] as string);
      return `// ${lines.join("\n// ")}${stop ? "." : ""}\n`;
    })
    .join("//\n");
}

function readBlocks(markdown: string): Block[] {
  const blocks: Block[] = [];
  // The go command reads these as build constraints, wherever the comment stands.
  const lines = markdown.replace(/^([^\S\n]*)(\+build|go:build)/gm, "$1\\$2").split("\n");
  let paragraph: string[] | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = (lines[index] as string).trim();
    const fence = FENCE.exec(line)?.[1];
    const heading = HEADING.exec(line)?.[1];
    if (fence || heading || line === "" || LIST_ITEM.test(line)) paragraph = undefined;
    if (fence) {
      const start = ++index;
      while (index < lines.length && !lines[index]?.trimStart().startsWith(fence)) index++;
      const code = tidyCode(lines.slice(start, index));
      if (code.length > 0) blocks.push({ kind: "code", lines: code });
    } else if (heading) {
      blocks.push({ kind: "heading", lines: [heading.trim()] });
    } else if (line !== "") {
      paragraph ??= [];
      if (paragraph.length === 0) blocks.push({ kind: "paragraph", lines: paragraph });
      paragraph.push(defuse(line));
    }
  }
  return blocks;
}

/** gofmt would curl doubled quotes, and move a link's definition to the end. */
function defuse(line: string): string {
  const text = line.replace(/``+/g, "`").replaceAll("''", '""');
  return text.startsWith("[") ? text.replaceAll("]:", "] :") : text;
}

function tidyCode(raw: readonly string[]): string[] {
  const lines = raw.map((line) => line.trimEnd());
  const first = lines.findIndex(Boolean);
  if (first === -1) return [];
  const code = lines.slice(first, lines.findLastIndex(Boolean) + 1);

  let margin = /^[ \t]*/.exec(code[0] as string)?.[0] ?? "";
  for (const line of code) while (line && !line.startsWith(margin)) margin = margin.slice(0, -1);
  const flush = margin === "" ? code : code.map((line) => line.slice(margin.length));
  // Indented lines that begin like a list would become one.
  return LIST_ITEM.test(flush[0] as string) ? ["...", ...flush] : flush;
}
