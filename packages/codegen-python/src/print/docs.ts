import {
  cleanText,
  type DescriptionStyle,
  oncePerPackage,
  renderDescription,
} from "@corbel/codegen";
import { className, functionName, snakeCase } from "../plan/identifiers.ts";
import type { Field } from "../plan/namer.ts";
import type { PythonFile } from "./python-file.ts";
import { hang, paragraphs } from "./syntax.ts";

interface Documented {
  readonly description?: string;
  readonly deprecationMessage?: string;
}

/** A member's description and deprecation, escaped for a docstring. */
export function describe(file: PythonFile, member: Documented): string {
  const { description, deprecationMessage } = member;
  const text = description ? render(file, description) : "";
  if (!deprecationMessage) return text;
  return paragraphs(text, `Deprecated: ${escapeDocs(cleanText(deprecationMessage).trim())}`);
}

/** Most descriptions appear in three or four places of one file. */
function render({ layout, descriptions }: PythonFile, description: string): string {
  let text = descriptions.get(description);
  if (text === undefined) {
    text = escapeDocs(renderDescription(description, style(layout.pkg)));
    descriptions.set(description, text);
  }
  return text;
}

function escapeDocs(text: string): string {
  return text.includes("\\") || text.includes('"""') ? text.replace(/\\|"(?="")/g, "\\$&") : text;
}

/** Sphinx's `:param name:` lines. */
export function describeParameters(file: PythonFile, fields: readonly Field[]): string {
  let lines = "";
  for (const { property, name } of fields) {
    const text = describe(file, property);
    if (text !== "") lines += `${lines && "\n"}:param ${name}: ${hang(text, "    ")}`;
  }
  return lines;
}

const style = oncePerPackage(
  ({ docReferences }): DescriptionStyle => ({
    language: "python",
    fence: "python",
    nameOf(target) {
      const { member, property } = docReferences.get(target) ?? {};
      if (!member) return undefined;
      const owner = (member.kind === "function" ? functionName : className)(member.name);
      return property === undefined ? owner : `${owner}.${snakeCase(property)}`;
    },
  }),
);
