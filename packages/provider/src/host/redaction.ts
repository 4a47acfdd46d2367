import { redact as redactText, spellingsOf } from "@corbel/diagnostics/redaction";
import { isAsset, isSecret, MAX_DEPTH, type Value, walk } from "@corbel/values";

/** Replaces each secret found within `values` by `[secret]`, in the spellings that messages use. */
export function redact(text: string, values: Iterable<Value>): string {
  const secrets = new Set<string>();
  for (const value of values) collectSecrets(value, secrets);
  return redactText(
    text,
    [...secrets].flatMap((secret) => spellingsOf(secret, text.length)),
  );
}

function collectSecrets(value: Value, secrets: Set<string>): void {
  eachNode(value, (outer) => {
    if (!isSecret(outer)) return;
    eachNode(outer.value, (node) => {
      const leaf = isAsset(node) ? node.text : node;
      if (typeof leaf === "string" || typeof leaf === "number") secrets.add(String(leaf));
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
