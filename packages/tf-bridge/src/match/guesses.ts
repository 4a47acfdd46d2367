import { formatPath, type Path } from "@corbel/diagnostics";
import type { Place, Subject } from "./subjects.ts";

/** Something that the schema suggests but does not prove, for the author to check. */
export interface Guess {
  /** In Terraform's names, such as `aws_sqs_queue.policy`. */
  readonly place: string;
  readonly message: string;
}

/** All that was derived from likeness, or that changes what a program's input does. */
export function guessesIn(subjects: readonly Subject[]): Guess[] {
  return subjects.flatMap(({ section, name, token, isGuess, places }) => {
    const label =
      section === "resources" ? [name] : section === "config" ? [section] : [section, name];
    const own = {
      place: formatPath(label),
      message: `It is taken to be ${token}, whose fields are alike.`,
    };
    return [...(isGuess ? [own] : []), ...guessesAt(places, label)];
  });
}

function guessesAt(places: readonly Place[], at: Path): Guess[] {
  return places.flatMap(({ field, theirs, isGuess, options, children }) => {
    // The older SDK's optional `id` could never be set, so nothing is lost with it.
    if (!theirs || (field.key === "id" && options.ignoreInput)) return [];
    const path = [...at, field.key];
    const messages = [
      isGuess &&
        `It is taken to be ${JSON.stringify(theirs.name)}, from its type and its name or description.`,
      options.default?.autoName &&
        "It is taken to be auto-named, as the schema always has a value for it.",
      options.asset && "It takes an asset, and is taken to want the path of a file.",
      options.ignoreInput && "The provider now computes it, so what a program gives is ignored.",
    ];
    const own = messages.flatMap((message) =>
      message ? { place: formatPath(path), message } : [],
    );
    return [...own, ...guessesAt(children, path)];
  });
}
