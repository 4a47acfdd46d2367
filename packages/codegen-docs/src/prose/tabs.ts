import type { Language } from "../languages.ts";
import type { Node } from "./parse.ts";

/** The blocks of one language's form of an example. */
export interface Choice {
  readonly label: string;
  readonly blocks: readonly Node[];
}

/** The languages in which Pulumi's examples come, by the name on a code fence. */
const LABELS = new Map(
  Object.entries({
    typescript: "TypeScript",
    javascript: "JavaScript",
    python: "Python",
    go: "Go",
    csharp: "C#",
    fsharp: "F#",
    java: "Java",
    yaml: "YAML",
    hcl: "HCL",
    terraform: "Terraform",
  }),
);

/** The language that a code fence names, in characters that are safe in any format. */
export function fenceLanguage({ token }: Node): string {
  return /^[\w+#.-]*/.exec(token.info.trim())?.[0] as string;
}

/**
 * Gathers each run of examples in different languages into one list, and drops the markers. Older
 * schemas have no markers, so a run counts without them too.
 */
export function gatherChoices(
  blocks: readonly Node[],
  languages: readonly Language[],
): (Node | Choice[])[] {
  const labelOf = (name: string): string | undefined =>
    languages.find(({ id, fence = id }) => fence === name)?.label ?? LABELS.get(name);
  const gathered: (Node | Choice[])[] = [];
  const labels = new Set<string>();
  const lastMarker = blocks.findLastIndex(({ token }) => token.type === "marker");
  let choosable: Node[] | undefined;
  const add = (label: string, content: Node[]): void => {
    if (labels.has(label)) labels.clear();
    if (labels.size === 0) gathered.push([]);
    labels.add(label);
    (gathered.at(-1) as Choice[]).push({ label, blocks: content });
  };

  for (const [at, block] of blocks.entries()) {
    const { type, content, tag } = block.token;
    // A `choosable` that is never closed ends with its section.
    if (at > lastMarker && /^h[12]$/.test(tag)) choosable = undefined;
    const label = type === "fence" ? labelOf(fenceLanguage(block)) : undefined;
    if (type === "marker") {
      // Of `javascript,typescript`, the last is enough.
      const chosen = /choosable +\w+ +"?(?:[\w#+-]+,)*([\w#+-]+)/.exec(content)?.[1];
      choosable = chosen ? [] : undefined;
      if (chosen) add(labelOf(chosen) ?? chosen, choosable as Node[]);
      if (!content.includes("choosable")) labels.clear();
    } else if (choosable) choosable.push(block);
    else if (label) add(label, [block]);
    else {
      labels.clear();
      gathered.push(block);
    }
  }
  return gathered;
}
