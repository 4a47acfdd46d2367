import type { Block, Code } from "../page/markdown.ts";

/** The token of the resource with this Terraform name. */
export type TokenOf = (terraformName: string) => string | undefined;

/** Its groups are the variables that are set before it, the type, the name, and the ID. */
const COMMAND =
  /^[ \t]*(?:[$%>] *)?((?:\w+=\S+ +)*)(?:terraform|tofu) +import +(?:-\S+ +)*['"]?(?:module\.[\w-]+\.)*(\w+)\.([^\s.['"]+)(?:\[[^\]]*\])?['"]? +(\S.*)$/gm;
const IMPORT_BLOCK = /^[ \t]*import\s*\{/m;

/** Turns each `terraform import` in some text into `pulumi import`. Gives nothing if it has none. */
export function importCommands(text: string, tokenOf: TokenOf, prompt = ""): string | undefined {
  const joined = text.replace(/ ?\\\n\s*/g, " ");
  const rewritten = joined.replace(COMMAND, (whole, variables, type, name, id) => {
    const token = tokenOf(type);
    return token ? `${prompt}${variables}pulumi import ${token} ${name} ${id}` : whole;
  });
  return rewritten === joined ? undefined : rewritten;
}

/**
 * The section on importing, without Terraform's `import` blocks and what introduces them. Where a
 * page shows no command, each block that has an ID becomes one.
 */
export function importSection(blocks: readonly Block[]): Block[] {
  const all = blocks.map((block): Block => {
    const code = block.kind === "paragraph" && /^`([^`]*terraform import [^`]*)`$/.exec(block.text);
    return code ? { kind: "code", language: "sh", text: code[1] as string } : block;
  });
  const hasCommand = all.some(
    (one) => one.kind === "code" && /\b(?:terraform|tofu) +import/.test(one.text),
  );
  const kept: Block[] = [];
  let isInIdentity = false;
  for (const block of all) {
    if (block.kind === "heading") {
      isInIdentity = /^identity schema/i.test(block.text) || (isInIdentity && block.depth > 3);
    }
    // The fields of an identity are listed in the middle of the section, which then goes on.
    if (isInIdentity && (block.kind === "heading" || block.kind === "list")) continue;
    if (block.kind !== "code" || !IMPORT_BLOCK.test(block.text)) {
      if (
        block.kind !== "paragraph" ||
        !/`(?:import|identity)` (?:block|attribute)/.test(block.text)
      ) {
        kept.push(block);
      }
      continue;
    }
    const command = hasCommand ? undefined : commandFor(block);
    const last = kept.at(-1);
    if (command) kept.push(command);
    else if (last?.kind === "paragraph" && last.text.endsWith(":")) kept.pop();
  }
  return kept.length > 0 ? [{ kind: "heading", depth: 2, text: "Import" }, ...kept] : [];
}

function commandFor({ text }: Code): Code | undefined {
  const [, address] = /^[ \t]*to\s*=\s*(\S+)/m.exec(text) ?? [];
  const [, id] = /^[ \t]*id\s*=\s*(".*")/m.exec(text) ?? [];
  if (!address || !id || /\bidentity\s*=/.test(text)) return undefined;
  return { kind: "code", language: "sh", text: `terraform import ${address} ${id}` };
}
