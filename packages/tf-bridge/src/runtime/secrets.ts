import { isSecret, type Properties, secret, type Value, walk } from "@corbel/values";

/** A shorter secret turns up inside other text by chance. */
const TELLING_LENGTH = 4;

export interface Leaves {
  readonly secret: Set<string>;
  readonly plain: Set<string>;
}

/** The strings and numbers in some values, as text, by whether they lie within a secret. */
export function leavesOf(...values: Value[]): Leaves {
  const leaves: Leaves = { secret: new Set(), plain: new Set() };
  let secrets = 0;
  walk(values, (node, _path, descend) => {
    if (typeof node === "string" || typeof node === "number") {
      leaves[secrets > 0 ? "secret" : "plain"].add(String(node).normalize());
    }
    const step = Number(isSecret(node));
    secrets += step;
    descend(node);
    secrets -= step;
    return node;
  });
  return leaves;
}

/**
 * Marks each output that holds a secret of the inputs, of another output or from elsewhere, as a
 * connection string holds a password, or that is one in base64. Other encodings cannot be told.
 */
export function markCopies(outputs: Properties, inputs: Properties, elsewhere: Value): Properties {
  const secrets = [...leavesOf(outputs, inputs, elsewhere).secret].filter(
    (text) => text.length >= TELLING_LENGTH,
  );
  if (secrets.length === 0) return outputs;
  const spellings = secrets.flatMap((text) => [
    text,
    Buffer.from(text).toString("base64"),
    JSON.stringify(text).slice(1, -1),
    encodeURIComponent(text.toWellFormed()),
  ]);
  // Marking what the user wrote in the open would hide nothing, and would point at the secret.
  const open = leavesOf(inputs).plain;
  const holdsSecret = (text: string): boolean =>
    !open.has(text) && spellings.some((spelling) => text.includes(spelling));
  return walk(outputs, (node, _path, descend) => {
    if (isSecret(node)) return node;
    return typeof node === "string" && holdsSecret(node) ? secret(node) : descend(node);
  }) as Properties;
}
