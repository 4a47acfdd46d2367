import type { Block, Code, List } from "../page/markdown.ts";

/** How the pieces of a page are written. */
export interface BlockStyle {
  inline(text: string): string;
  code(block: Code): string;
}

/** Writes blocks as Markdown again. */
export function renderBlocks(blocks: readonly Block[], style: BlockStyle): string {
  // Pulumi's tools would take this for a shortcode of theirs.
  return join(withoutEmptyHeadings(blocks), style, "\n\n").replaceAll("{{%", "{{ %");
}

/** A fence that nothing in the code can close. */
export function fenced(language: string, code: string): string {
  const runs = code.match(/`{3,}/g) ?? [];
  const ticks = "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${ticks}${language}\n${code.trimEnd()}\n${ticks}`;
}

function join(blocks: readonly Block[], style: BlockStyle, gap: string): string {
  return blocks
    .map((block) => render(block, style))
    .filter(Boolean)
    .join(gap);
}

function render(block: Block, style: BlockStyle): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(Math.max(2, block.depth))} ${style.inline(block.text)}`;
    case "paragraph": {
      const text = style
        .inline(block.text)
        .replace(/\n[ \t]+/g, "\n")
        .trim();
      return block.isCallout ? quoted(text) : text;
    }
    case "quote":
      return quoted(join(block.blocks, style, "\n\n"));
    case "table":
      return block.text.split("\n").map(style.inline).join("\n");
    case "code":
      return style.code(block);
    case "list":
      return renderList(block, style);
    default:
      return "";
  }
}

function renderList({ start, items }: List, style: BlockStyle): string {
  const isTight = items.every(({ blocks }) => blocks.slice(1).every(({ kind }) => kind === "list"));
  const gap = isTight ? "\n" : "\n\n";
  const rendered = items.map(({ blocks }, index) => {
    const marker = start === undefined ? "* " : `${start + index}. `;
    return marker + join(blocks, style, gap).replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length)}`);
  });
  return rendered.join(gap);
}

function quoted(text: string): string {
  return text.replace(/^/gm, "> ").replace(/^> $/gm, ">");
}

function withoutEmptyHeadings(all: readonly Block[]): Block[] {
  const kept: Block[] = [];
  for (const block of all.toReversed()) {
    const next = kept.at(-1);
    const isEmpty =
      block.kind === "heading" && (!next || (next.kind === "heading" && next.depth <= block.depth));
    if (!isEmpty && block.kind !== "rule" && block.kind !== "anchor") kept.push(block);
  }
  return kept.reverse();
}
