import type { Endpoint } from "../document/endpoint.ts";
import { nameWordsOf } from "../document/paths.ts";
import { singular } from "../plurals.ts";
import { pascalCase } from "../words.ts";
import type { Plan } from "./plans.ts";

/** Names that a package's root module cannot give a resource. */
export const RESERVED_MEMBERS = ["Provider", "Pulumi"];

function startingWithLetter(name: string): string {
  return /^[A-Z]/.test(name) ? name : `Resource${name}`;
}

/** The names to try for a resource: `POST /orgs/{org}/labels` gives `OrgLabel`. */
export function resourceNames({ create, singleton }: Plan): string[] {
  const words = nameWordsOf(create.segments);
  const last = words.length - 1;
  const own = words.map((word, index) => (index === last && !singleton ? singular(word) : word));
  const name = startingWithLetter(pascalCase(...own));
  return [name, `${name}Resource`];
}

/** The names to try for a function: `GET /orgs/{org}/labels` gives `getOrgLabels`. */
export function functionNames({ segments, placeholders }: Endpoint): string[] {
  const name = `get${pascalCase(...nameWordsOf(segments)) || "Root"}`;
  const last = placeholders.at(-1);
  return last === undefined ? [name] : [name, `${name}By${pascalCase(last)}`];
}
