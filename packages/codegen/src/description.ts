/** Tells `renderDescription` which language's examples and names to keep. */
export interface DescriptionStyle {
  /** As in `<span pulumi-lang-nodejs="…">`. */
  readonly language: string;
  /** The language of the code fences to keep: `typescript`, `python` or `go`. */
  readonly fence: string;
  /** The name for `{{% ref target %}}`. Without one, the target's last part is shown. */
  readonly nameOf?: (target: string) => string | undefined;
}

const NEEDS_WORK = /```|~~~|\{\{%|<!--|<span pulumi-lang/;
const UNUSUAL = /[^\n\t -~]/;
const UNPRINTABLE = /\r\n|[^\P{Cc}\n\t]|[\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]/gu;
const LINE_BREAK = /[\r\f\v\u0085\u2028\u2029]/;

/**
 * Makes text safe for any compiler to read: `\n` is the only line break, and no control character
 * but it and the tab is left. The emitter still has to escape what ends its own kind of comment.
 */
export function cleanText(text: string): string {
  // Almost all text is printable ASCII, which this test passes far faster than the full one.
  if (!UNUSUAL.test(text)) return text;
  return text.replace(UNPRINTABLE, (found) => (LINE_BREAK.test(found) ? "\n" : ""));
}

/** A schema's Markdown as one language's users should read it, trimmed and through `cleanText`. */
export function renderDescription(text: string | undefined, style: DescriptionStyle): string {
  if (!text) return "";
  if (!NEEDS_WORK.test(text)) return cleanText(text).trim();
  const examples = selectExamples(text.includes("\r") ? cleanText(text) : text, style.fence);
  return cleanText(resolveReferences(resolveSpans(examples, style.language), style)).trim();
}

const MARKER =
  /(```+|~~~+)|\{\{% *(\/?)(examples?) *%\}\}|<!-- ?(Start|End) PulumiCodeChooser ?-->/g;
const PROGRAM_FENCES = new Set(["typescript", "javascript", "python", "go", "csharp", "java"]);
const PROGRAM_FENCE = new RegExp(`\`\`\`(?:${[...PROGRAM_FENCES].join("|")})\\s`);
/** Programs when they stand among other languages' programs, and plain data otherwise. */
const AMBIGUOUS_FENCES = new Set(["yaml", "hcl", "terraform"]);

interface Block {
  readonly kind: string;
  readonly firstPart: number;
  hasCode: boolean;
}

/** One pass that jumps from marker to marker, and over each fence's body. */
function selectExamples(text: string, wanted: string): string {
  const parts: string[] = [];
  const open: Block[] = [];
  let hasPrograms: boolean | undefined;
  let copied = 0;

  const keeps = (language: string): boolean => {
    if (language === wanted || language === "sh") return true;
    if (open.length > 0 || PROGRAM_FENCES.has(language)) return false;
    if (!AMBIGUOUS_FENCES.has(language)) return true;
    // A chooser holds every form of its own example, so what stands outside it is not one of them.
    hasPrograms ??= PROGRAM_FENCE.test(withoutChoosers(text));
    return !hasPrograms;
  };
  const cut = (start: number, end: number): void => {
    if (start > copied) parts.push(text.slice(copied, start));
    copied = end;
    // Blank lines before and after a cut would otherwise pile up.
    const last = parts.at(-1) ?? "\n\n";
    if (last.endsWith("\n") && text[copied] === "\n") copied++;
    if (last.endsWith("\n\n")) while (text[copied] === "\n") copied++;
  };

  MARKER.lastIndex = 0;
  for (let match = MARKER.exec(text); match; match = MARKER.exec(text)) {
    const [, ticks, slash, shortcode, chooser] = match;
    if (ticks) {
      const fence = readFence(text, match.index, ticks);
      if (!fence) continue;
      MARKER.lastIndex = fence.end;
      const innermost = open.at(-1);
      if (!keeps(fence.language)) cut(fence.start, fence.end);
      else if (innermost) innermost.hasCode = true;
      continue;
    }
    cut(match.index, MARKER.lastIndex);
    const kind = shortcode ?? "chooser";
    if (slash !== "/" && chooser !== "End") {
      open.push({ kind, firstPart: parts.length, hasCode: false });
    } else if (open.at(-1)?.kind === kind) {
      const closed = open.pop() as Block;
      const outer = open.at(-1);
      if (closed.hasCode && outer) outer.hasCode = true;
      if (!closed.hasCode && kind !== "chooser") {
        parts.length = closed.firstPart;
        cut(copied, copied);
      }
    }
  }
  parts.push(text.slice(copied));
  return parts.join("");
}

function withoutChoosers(text: string): string {
  const pieces = text.split(/<!-- ?(?=(?:Start|End) PulumiCodeChooser)/);
  return pieces.filter((piece) => !piece.startsWith("Start Pulumi")).join("");
}

interface Fence {
  readonly start: number;
  readonly end: number;
  readonly language: string;
}

/** The fence that opens at `at`, if those ticks begin a line. An unclosed one runs to the end. */
function readFence(text: string, at: number, ticks: string): Fence | undefined {
  const start = indentStart(text, at);
  if (start === undefined) return undefined;
  const infoEnd = lineEnd(text, at);
  const info = text.slice(at + ticks.length, infoEnd).trim();
  if (info.includes("`")) return undefined;

  let close = text.indexOf(ticks, infoEnd);
  while (close !== -1 && indentStart(text, close) === undefined) {
    close = text.indexOf(ticks, lineEnd(text, close));
  }
  let end = close === -1 ? text.length : close + ticks.length;
  while (text[end] === ticks[0]) end++;
  return { start, end, language: info.split(" ", 1)[0] as string };
}

/** Where the line starts, if only indentation comes before `at`. */
function indentStart(text: string, at: number): number | undefined {
  let start = at;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || text[start - 1] === "\n" ? start : undefined;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end === -1 ? text.length : end;
}

const SPAN = /<span( pulumi-lang-[^<>]*")>([^<]*)<\/span>/g;

/**
 * Replaces each `<span pulumi-lang-…>` with its text for one language, or with the span's own text
 * where it has none for that language.
 */
export function resolveSpans(text: string, language: string): string {
  if (!text.includes("<span pulumi-lang-")) return text;
  const key = ` pulumi-lang-${language}="`;
  return text.replace(SPAN, (_, attributes: string, fallback: string) => {
    const start = attributes.indexOf(key);
    if (start === -1) return fallback;
    // Values hold bare quotes, so one ends only where the next attribute begins.
    const next = attributes.indexOf('" pulumi-lang-', start + key.length);
    return attributes.slice(start + key.length, next === -1 ? -1 : next);
  });
}

/** Replaces each `{{% ref TARGET %}}` with what `nameOf` gives, or else the target's last part. */
export function resolveReferences(
  text: string,
  { nameOf }: Pick<DescriptionStyle, "nameOf">,
): string {
  if (!text.includes("{{%")) return text;
  return text.replace(
    /\{\{% *ref +([^\s{}]+) *%\}\}/g,
    (_, target: string) => nameOf?.(target) ?? (target.split(/[:/]/).at(-1) as string),
  );
}
