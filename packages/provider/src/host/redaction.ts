import { inspect } from "node:util";
import { isAsset, isSecret, MAX_DEPTH, type Value, walk } from "@corbel/values";

const SHORT = 4;
const TELLING_LINE = 8;
/** Node prints only this much of a string. */
const INSPECTED = 10_000;

/** Replaces each secret found within `values` by `[secret]`, in the spellings that messages use. */
export function redact(text: string, values: Iterable<Value>): string {
  const secrets = new Set<string>();
  for (const value of values) collectSecrets(value, secrets);

  // Found first and replaced after, so that secrets that overlap leave nothing of each other.
  const hidden = new Uint8Array(text.length + 1);
  for (const secret of secrets) {
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
      const end = at + secret.length;
      // Hiding a very short secret inside other words would garble the message, and so betray it.
      const insideWord = /\w/.test(text.charAt(at - 1) + text.charAt(end));
      if (secret.length >= SHORT || !insideWord) hidden.fill(1, at, end);
    }
  }

  let result = "";
  let shownFrom = 0;
  for (let at = hidden.indexOf(1); at >= 0; at = hidden.indexOf(1, shownFrom)) {
    result += `${text.slice(shownFrom, at)}[secret]`;
    shownFrom = hidden.indexOf(0, at);
  }
  return result + text.slice(shownFrom);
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
  // Node prints a long string line by line, and errors often quote one line of a key.
  const lines = secret.split(/\r?\n/).filter((line) => line.length >= TELLING_LINE);
  const parts = new Set([secret, secret.trim(), secret.slice(0, INSPECTED), ...lines]);
  return [...parts].flatMap((part) =>
    /^[\w.-]*$/.test(part) ? part : [part, ...quotedForms(part), ...urlForms(part)],
  );
}

function quotedForms(text: string): string[] {
  const quote = (inner: string): string => JSON.stringify(inner).slice(1, -1);
  const json = quote(text);
  const goJson = json.replace(/[<>&]/g, (mark) => `\\u00${hex(mark).toLowerCase()}`);
  const printed = inspect(text, { breakLength: Infinity, maxStringLength: null }).slice(1, -1);
  // An error that quotes a request's body escapes it once more.
  return [json, goJson, quote(json), quote(goJson), printed];
}

function urlForms(text: string): string[] {
  const component = encodeURIComponent(text.toWellFormed());
  const strict = component.replace(/[!'()*]/g, (mark) => `%${hex(mark)}`);
  const goQuery = strict.replaceAll("%20", "+");
  const form = new URLSearchParams({ "": text }).toString().slice(1);
  const { password } = Object.assign(new URL("http://localhost"), { password: text });
  return [component, strict, goQuery, form, password];
}

function hex(character: string): string {
  return character.charCodeAt(0).toString(16).toUpperCase();
}
