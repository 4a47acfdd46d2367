import type { Block } from "../page/markdown.ts";

const MARKED =
  /^(?:\([^()]*\) )?(?:\(([^()]*\bdeprecated\b[^()]*)\)|[*[_]*deprecated\b[*\]_:. -]*)/i;
const FIELD =
  "(?:(?:computed |optional )?(?:argument|attribute|field|property|parameter|block|option|setting))";
const MEMBER = "(?:(?:ephemeral )?resource|data[ -]?source|function)";

/**
 * What a text says of the deprecation of its subject, as Markdown. A text that only mentions
 * something deprecated, such as one of a field's values, gives nothing.
 */
export function deprecationIn(
  blocks: readonly Block[],
  subject: { readonly name: string; readonly isField: boolean },
): string | undefined {
  const noun = subject.isField ? FIELD : MEMBER;
  const name = subject.name.replace(/\W/g, "\\$&");
  for (const block of blocks) {
    if (block.kind !== "paragraph" || !/deprecated/i.test(block.text)) continue;
    const text = block.text
      .replace(/\s+/g, " ")
      .replace(/^\W*(?:note|warning|important)\b[*_: ]*/i, "");
    const statement = new RegExp(
      `(?:^|[.*:] )(?:this ${noun}|(?:the )?\`${name}\`(?: ${noun})?) (?:is|has been) (?:now )?\\**deprecated`,
      "i",
    );
    const marked = block === blocks[0] || !subject.isField ? MARKED.exec(text) : null;
    if (!marked && !statement.test(text)) continue;
    const aside = marked?.[1]?.replace(/^.*?deprecated\W*?(?=[\w`]|$)/i, "");
    const sentences = text.slice(marked?.[0].length).split(/(?<=[.!]\**) (?=[A-Z`*])/);
    const advice = sentences.filter((one) => /deprecat|instead|^please use|removed/i.test(one));
    return aside?.trim() || advice.join(" ").replaceAll("**", "") || "Deprecated";
  }
  return undefined;
}
