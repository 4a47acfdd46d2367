// Takes apart the formats in which secrets travel. Each reader is lenient, since a malformed secret
// is the one that an error will quote.
import { isUtf8 } from "node:buffer";
import { isOrdinary, isWord, meaningOf } from "./words.ts";

/**
 * What a text is to the secret that holds it.
 * - `credential`: secret whatever it looks like.
 * - `value`: secret or not, as its looks say.
 * - `label`: the same, but outputs may repeat it, as they do a project's id.
 * - `key`: like a value, unless it is a field's name.
 * - `word`: of interest only if it is telling.
 */
export type Role = "credential" | "value" | "label" | "key" | "word";

/** One of the texts within a structured one. */
export type Member = readonly [text: string, role: Role];

/** The role of a value with this name. */
export function roleOf(name: string): Role {
  return meaningOf(name) ?? "value";
}

/** The members of JSON, several lines, a URL, a header or settings. Otherwise `undefined`. */
export function membersOf(text: string, role: Role): Member[] | undefined {
  return (
    ofJson(text) ??
    ofLines(text) ??
    ofUrl(text) ??
    ofHeader(text) ??
    ofSettings(text, role) ??
    ofSentence(text, role)
  );
}

/** Whether its members hold all that it does. */
export function isDocument(text: string): boolean {
  return text.includes("\n") || JSON_START.test(text);
}

/** What lies between spaces and punctuation. */
export function wordsOf(text: string): string[] {
  return text.split(/[\s:;,=&@"'`()<>[\]{}]+/).filter(Boolean);
}

/** Brackets and numbers, then a first string and what follows it. */
const JSON_START = /^[{[][{[\s\d.,]*"[^"]*"\s*[:,\]]/;
const JSON_TOKEN = /"([^"]*)"?(\s*:)?|[^\s"{}[\],:]+/g;

function ofJson(text: string): Member[] | undefined {
  // A pattern that stepped over escapes itself would run out of stack on a long string.
  const masked = /^[{[]/.test(text) ? text.replace(/\\./g, "__") : "";
  if (!JSON_START.test(masked)) return undefined;
  let role: Role = "value";
  return Array.from(masked.matchAll(JSON_TOKEN), (match): Member => {
    const { 0: token, 1: inside, 2: colon, index } = match;
    if (inside === undefined) return [token, /^(?:true|false|null)$/.test(token) ? "word" : role];
    const member = unquote(`"${text.slice(index + 1, index + 1 + inside.length)}"`);
    if (colon) role = roleOf(member);
    return [member, colon ? "key" : role];
  });
}

/** What lies between the first and the last character, with the escapes of JSON or SQL undone. */
export function unquote(quoted: string): string {
  const inside = quoted.slice(1, -1);
  if (quoted.startsWith("'")) return inside.replaceAll("''", "'");
  try {
    return quoted.startsWith('"') && inside.includes("\\") ? JSON.parse(quoted) : inside;
  } catch {
    return inside;
  }
}

/** The text that this is the base64 of, as in a Kubernetes secret or the `auth` of a Docker login. */
export function textInBase64(text: string): string | undefined {
  if (text.length < 8 || text.length % 4 !== 0 || !/^[A-Za-z\d+/]+={0,2}$/.test(text))
    return undefined;
  const bytes = Buffer.from(text, "base64");
  const decoded = isUtf8(bytes) ? bytes.toString() : undefined;
  return decoded && !/[^\P{Cc}\t\r\n]/u.test(decoded) ? decoded : undefined;
}

/** `done` and `else` are lines of many a script. */
const SHORTEST_LINE = 6;

function ofLines(text: string): Member[] | undefined {
  if (!text.includes("\n")) return undefined;
  const members: Member[] = [];
  let pem: string[] | undefined;
  for (const line of text.split("\n").map((one) => one.trim())) {
    if (line.startsWith("-----BEGIN ")) pem = [];
    else if (line.startsWith("-----END ")) {
      if (pem && line.includes("PRIVATE")) members.push([pem.join(""), "credential"]);
      pem = undefined;
    } else if (pem) {
      pem.push(line);
      // A private key holds its public key, so one line of it in an output proves nothing.
      members.push([line, "label"]);
    } else members.push([line, line.length < SHORTEST_LINE && isWord(line) ? "word" : "value"]);
  }
  return members;
}

const URL_PARTS =
  /^[a-z][a-z\d+.:-]{1,30}:\/\/(?:([^\s:/]*)(?::(?!\d+\/)(.*))?@)?[^\s/?#;]*([^?#]*)(.*)$/is;
const LONGEST_URL = 8192;

/** The scheme and the host are left out: errors about a connection must be able to name them. */
function ofUrl(text: string): Member[] | undefined {
  const match = text.length <= LONGEST_URL && URL_PARTS.exec(text);
  if (!match) return undefined;
  const [, user = "", password = "", path = "", query = ""] = match;
  const members: Member[] = [
    [user, "word"],
    [password, "credential"],
    ...`${path}&${query}`.split(/[/?#&;]/).map((item): Member => {
      const [, name, value = ""] = /^([\w.-]+)=([^=].*)$/.exec(item) ?? [];
      // Twelve digits name an AWS account, which is in every ARN too.
      if (name === undefined) return [item, /^\d{12}$/.test(item) ? "label" : "word"];
      return [value, meaningOf(name) === "credential" ? "credential" : "word"];
    }),
  ];
  return members.map(([member, role]) => [percentDecode(member), role]);
}

/** Unlike `decodeURIComponent`, this never throws. */
export function percentDecode(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll("%", ""), "hex").toString(),
  );
}

function ofHeader(text: string): Member[] | undefined {
  const [, scheme, token] = /^(bearer|basic|token|api-?key|bot) +(\S+)$/i.exec(text) ?? [];
  if (token === undefined) return undefined;
  const login = scheme?.toLowerCase() === "basic" ? Buffer.from(token, "base64").toString() : "";
  return [
    [token, "credential"],
    [/:(.*)/.exec(login)?.[1] ?? "", "credential"],
  ];
}

const SETTING =
  /^(?:export |- )?["']?([a-z][\w.-]{1,63}(?: [a-z]+)?)["']?(?: *= *(?!=)|: +|:$)(.*)$/is;
const BETWEEN_SETTINGS = /[;&,\s](?=[a-z]{2}[\w.-]{0,62}=[^=])|(?<=;)(?=[a-z]+ [a-z]+=)/i;

/** `name=value` or `name: value`, alone as in a file, or several as in a connection string. */
function ofSettings(text: string, role: Role): Member[] | undefined {
  if (!SETTING.test(text)) return undefined;
  const members: Member[] = [];
  const line = text.replace(/^(?:export|-) /, "");
  for (const item of /^[\w.-]+(?: \w+)?=/.test(line) ? line.split(BETWEEN_SETTINGS) : [line]) {
    const [, name = "", value = ""] = SETTING.exec(item) ?? [];
    if (!/[a-z]{2}/i.test(name) || !isOrdinary(name) || (value === "" && item.endsWith("=")))
      return undefined;
    const bare = value.replace(/[;,]$/, "").replace(/^(["'])(.*)\1$/, "$2");
    members.push([name, "word"], [bare, roleOf(name)]);
  }
  // A generated password may hold an equals sign.
  const isPassword = role === "credential" && members.length === 2 && members[1]?.[1] === "value";
  return isPassword ? undefined : members;
}

/** A line of prose or code, with perhaps a token in it. A passphrase is not taken apart. */
function ofSentence(text: string, role: Role): Member[] | undefined {
  if (role === "credential" || !text.includes(" ") || isOrdinary(text)) return undefined;
  const words = wordsOf(text);
  const ordinary = words.filter((word) => /\p{L}{2}/u.test(word) && isOrdinary(word));
  if (ordinary.length < Math.max(2, words.length / 2)) return undefined;
  return words.map((word) => [word, "word"]);
}
