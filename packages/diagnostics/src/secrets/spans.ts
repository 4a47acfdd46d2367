/** The bytes from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  end: number;
}

/** Adds a span that starts no earlier than the last one, and joins the two if they touch. */
export function addSpan(spans: Span[], start: number, end: number): void {
  const last = spans.at(-1);
  if (last && start <= last.end) last.end = Math.max(last.end, end);
  else spans.push({ start, end });
}

/** The text with `[secret]` in place of the spans, which may overlap and come in any order. */
export function cutSpans(bytes: Buffer, spans: readonly Span[]): string {
  const joined: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    // A message may be redacted twice, and the secret may be "secret".
    const isMark = end - start === 6 && bytes.toString("latin1", start - 1, end + 1) === "[secret]";
    if (!isMark) addSpan(joined, start, end);
  }
  let result = "";
  let shownFrom = 0;
  for (const { start, end } of joined) {
    result += `${bytes.toString("utf8", shownFrom, start)}[secret]`;
    shownFrom = end;
  }
  return result + bytes.toString("utf8", shownFrom);
}
