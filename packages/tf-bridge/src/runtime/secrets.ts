import { unescape as percentDecode } from "node:querystring";
import { isAsset, isSecret, type Properties, secret, type Value, walk } from "@corbel/values";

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
    const leaf = isAsset(node) ? node.text : node;
    if (typeof leaf === "string" || typeof leaf === "number") {
      leaves[secrets > 0 ? "secret" : "plain"].add(String(leaf).normalize());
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
 * connection string holds a password. A hash or a compressed copy cannot be told.
 */
export function markCopies(outputs: Properties, inputs: Properties, elsewhere: Value): Properties {
  const secrets = [...leavesOf(outputs, inputs, elsewhere).secret].filter(
    (text) => text.length >= TELLING_LENGTH,
  );
  if (secrets.length === 0) return outputs;
  const spellings = secrets.flatMap((text) => [text, ...base64Forms(text)]);
  // Marking what the user wrote in the open would hide nothing, and would point at the secret.
  const open = leavesOf(inputs).plain;
  const holdsSecret = (text: string): boolean =>
    !open.has(text) &&
    readingsOf(text).some((reading) => spellings.some((spelling) => reading.includes(spelling)));
  return walk(outputs, (node, _path, descend) => {
    if (isSecret(node)) return node;
    return typeof node === "string" && holdsSecret(node) ? secret(node) : descend(node);
  }) as Properties;
}

/** Encoders differ in which characters they escape, so the text is decoded instead. */
function readingsOf(text: string): string[] {
  const unquoted = text.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g, (one) =>
    JSON.parse(`"${one}"`),
  );
  const inUrl = [unquoted, unquoted.replaceAll("+", " ")].map((one) => percentDecode(one));
  return [...new Set([text, unquoted, ...inUrl])];
}

/** The characters that the text alone decides, for each place at which it can start in longer text. */
function base64Forms(text: string): string[] {
  return [0, 1, 2].map((offset) => {
    const bytes = Buffer.from(" ".repeat(offset) + text);
    return bytes.toString("base64").slice(Math.ceil((offset * 4) / 3), (bytes.length * 4) / 3);
  });
}
