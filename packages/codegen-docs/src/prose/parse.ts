import { cleanText } from "@corbel/codegen";
import MarkdownIt, { type Env, type StateBlock, type Token } from "markdown-it";

/** A token of markdown-it, with all that stands between it and its closing token. */
export interface Node {
  readonly token: Token;
  readonly children: readonly Node[];
}

/** A description's blocks. Their inline text is not parsed yet, since it can differ by language. */
export interface Parsed {
  readonly blocks: readonly Node[];
  /** Holds the description's link definitions. */
  readonly env: Env;
}

/** What Pulumi puts around examples. A `choosable` names the language of what it holds. */
const MARKER =
  /\{\{[%<] *\/?(?:examples?|chooser|choosable|notes)\b[^{}\n]{0,200}[%>]\}\}|<!-- ?(?:Start|End) PulumiCodeChooser ?-->/g;
const MARKER_AFTER_FENCE = new RegExp(`^( *)\`\`\` *(?=${MARKER.source})`, "gm");

/** Makes a `marker` token of each marker on a line that holds nothing else. */
function markerLine(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const start = (state.bMarks[line] as number) + (state.tShift[line] as number);
  if (state.src[start] !== "{" && state.src[start] !== "<") return false;
  const text = state.src.slice(start, state.eMarks[line]);
  const markers = text.match(MARKER);
  if (!markers || withoutMarkers(text).trim() !== "") return false;
  if (silent) return true;
  for (const marker of markers) state.push("marker", "", 0).content = marker;
  state.line = line + 1;
  return true;
}

// `html` is off, so a description's tags are text.
const blockParser = new MarkdownIt({ html: false });
blockParser.core.ruler.disable(["inline", "linkify", "text_join"]);
blockParser.block.ruler.before("table", "marker", markerLine, {
  alt: ["paragraph", "reference", "blockquote", "list"],
});

const inlineParser = new MarkdownIt({ html: false, linkify: true });
// What is left links only a whole URL. This rule would also link `main.py`.
inlineParser.core.ruler.disable("linkify");

/** Removes the markers that stand inside a line of text. */
export function withoutMarkers(text: string): string {
  return text.replace(MARKER, "");
}

/** Parses a description into blocks. */
export function parseBlocks(description: string): Parsed {
  let text = cleanText(description).replace(MARKER_AFTER_FENCE, "$1```\n$1");
  // Early versions of Pulumi's bridge wrote the line ends of import notes this way.
  if (text.includes("```sh<break>")) text = text.replaceAll("<break>", "\n");
  const env = {};
  return { blocks: nest(blockParser.parse(text, env)), env };
}

/** Parses the text of one paragraph, heading or cell. */
export function parseInline(text: string, env: Env): Node[] {
  return nest(inlineParser.parseInline(text, env)[0]?.children ?? []);
}

/** Emphasis can nest without end, and what is deeper than this joins its parent. */
const DEEPEST = 100;

function nest(tokens: readonly Token[]): Node[] {
  const open: Node[][] = [[]];
  for (const token of tokens) {
    const siblings = open.at(-1) as Node[];
    if (token.nesting === -1) open.pop();
    else if (token.nesting === 1 && open.length > DEEPEST) open.push(siblings);
    else {
      const children: Node[] = [];
      siblings.push({ token, children });
      if (token.nesting === 1) open.push(children);
    }
  }
  return open[0] as Node[];
}
