import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** The nodes between a file and the names that it declares. Methods and bodies are not among them. */
const DECLARING = /^(?:SourceFile|SpecList|FunctionDecl|(?:Type|Var|Const)(?:Decl|Spec))$/;

/** The capitalised names that a Go file declares at its top level. */
export function exportedNames(source: string): string[] {
  // Most SDKs have no overlays, and must not wait for a parser to load.
  const { parser }: typeof import("@lezer/go") = require("@lezer/go");
  const names: string[] = [];
  parser.parse(source).iterate({
    enter({ name, from, to }) {
      if (name === "DefName") names.push(source.slice(from, to));
      return DECLARING.test(name);
    },
  });
  return names.filter((name) => /^\p{Lu}/u.test(name));
}
