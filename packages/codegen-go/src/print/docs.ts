import { renderDescription } from "@corbel/codegen";
import { fieldName } from "../plan/fields.ts";
import { exportedName } from "../plan/identifiers.ts";
import type { Plan } from "../plan/plan.ts";
import { docComment } from "./comment.ts";

interface Described {
  readonly description?: string | undefined;
  readonly deprecationMessage?: string | undefined;
}

/** The comment lines for a member, a property or an enum value. */
export function docOf(plan: Plan, { description, deprecationMessage }: Described): string {
  if (!description && !deprecationMessage) return "";
  const style = { language: "go", fence: "go", nameOf: (target: string) => nameOf(plan, target) };
  return docComment(
    renderDescription(description, style),
    renderDescription(deprecationMessage, style),
  );
}

function nameOf({ pkg, names }: Plan, target: string): string | undefined {
  const reference = pkg.docReferences.get(target);
  if (!reference) return undefined;
  const { member, property } = reference;
  const isNamed = member.kind !== "absent" && member.kind !== "hand-written";
  const name = (isNamed && names.members.get(member)) || exportedName(member.name);
  return property === undefined ? name : `${name}.${fieldName(property)}`;
}
