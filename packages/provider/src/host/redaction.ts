import { isAsset, isSecret, MAX_DEPTH, type Value, walk } from "@corbel/values";

const SHORT = 4;
const TELLING_LINE = 8;

/** Replaces each secret found within `values` by `[secret]`, in the spellings that messages use. */
export function redact(text: string, values: Iterable<Value>): string {
  const secrets = new Set<string>();
  for (const value of values) collectSecrets(value, secrets);

  // Found first and replaced after, so that secrets that overlap leave nothing of each other.
  const hidden = new Uint8Array(text.length);
  for (const secret of secrets) {
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
      const end = at + secret.length;
      // Hiding a very short secret inside other words would garble the message, and so betray it.
      const insideWord = /\w/.test(text.charAt(at - 1) + text.charAt(end));
      if (secret.length >= SHORT || !insideWord) hidden.fill(1, at, end);
    }
  }

  let result = "";
  for (let at = 0; at < text.length; at++) {
    if (!hidden[at]) result += text[at];
    else if (!hidden[at - 1]) result += "[secret]";
  }
  return result;
}

function collectSecrets(value: Value, secrets: Set<string>): void {
  eachNode(value, (outer) => {
    if (!isSecret(outer)) return;
    eachNode(outer.value, (node) => {
      const leaf = isAsset(node) ? node.text : node;
      if (typeof leaf !== "string" && typeof leaf !== "number") return;
      for (const spelling of spellings(String(leaf))) if (spelling.trim()) secrets.add(spelling);
    });
  });
}

/** Never throws on a cycle or on depth, since that may be the very error being redacted. */
function eachNode(value: Value, visit: (node: Value) => void): void {
  const seen = new Set<Value>();
  walk(value, (node, path, descend) => {
    if (seen.has(node)) return node;
    seen.add(node);
    visit(node);
    return path.length < MAX_DEPTH ? descend(node) : node;
  });
}

function spellings(secret: string): string[] {
  return [
    secret,
    secret.trim(),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    // Node prints a long string line by line, and errors often quote one line of a key.
    ...secret.split(/\r?\n/).filter((line) => line.length >= TELLING_LINE),
  ];
}
