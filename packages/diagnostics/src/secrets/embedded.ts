// There are more formats than readers, but most of them announce a credential in the same few ways.
import { unquote } from "./structure.ts";
import { meaningOf } from "./words.ts";

/** Each has one group, which is the password. */
const LOGINS = [
  // A URL, and the addresses of Go's MySQL driver and of Oracle's.
  /:\/\/[^\s:/@]*:([^\s/@]+)@/,
  /^[^\s:/@]*:(.+)@(?:tcp6?|unix)\(/,
  /:(?:thin|oci):\w+\/([^\s/@]+)@/,
  // A line of .pgpass, and one of .netrc.
  /^[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[\w.@*-]+:(.+)/,
  /(?:^|\blogin \S+ )password (\S+)(?=$| (?:machine|account|login) )/,
  // The flags of curl and of MySQL's commands.
  /\bcurl (?:[^\s;&|]+ ){0,20}?(?:-u|--user) ["']?[^\s:]+:([^\s"']+)/,
  /\b(?:mysql(?:dump|admin)?|mariadb) (?:[^\s;&|]+ ){0,20}?-p["']?([^\s"']+)/,
];
const LOGIN = new RegExp(LOGINS.map(({ source }) => source).join("|"), "g");

/** `--name value`, `name=value`, `name: value`, `<name>value`, or SQL's `PASSWORD 'value'`. */
const NAME =
  /(?<![\w.-])(?:--([a-z][\w.-]*)[ =]|_?([a-z][\w.-]*)(?:["']? *=|["']:|: |>)|(?:password|identified by) (?='[^\s'][^']*'|"[^\s"][^"]*")) */gi;
/** Between quotes or ODBC's braces; after a quote that is far from its end, or has none; or bare. */
const VALUE =
  /("(?:[^"\\]|\\.){0,4096}"|'(?:[^']|''){0,4096}'|(?<==)\{[^{}]+\}(?=;|$))|"([^"]*)|'([^']*)|[^\s;,<]*?(?=&[\w.-]+=|}?(?:[\s;,<]|$))/y;

/** The passwords of logins in one line, and the values that follow a credential's name. */
export function credentialsIn(line: string): string[] {
  if (!/[ :=>]/.test(line)) return [];
  const found = Array.from(line.matchAll(LOGIN), (match) => match.slice(1).join(""));
  let end = 0;
  for (const { 0: lead, 1: flag, 2: name = flag ?? "password", index } of line.matchAll(NAME)) {
    // Code has many a `key` that opens nothing.
    if (index < end || /^keys?$/i.test(name) || meaningOf(name) !== "credential") continue;
    VALUE.lastIndex = index + lead.length;
    const [bare, quoted, double, single] = VALUE.exec(line) as RegExpExecArray;
    end = VALUE.lastIndex;
    // A shell takes the backslashes in quotes as they stand, where most formats do not.
    if (quoted) found.push(...new Set([quoted.slice(1, -1), unquote(quoted)]));
    else found.push(double ?? single ?? bare);
  }
  // Not a variable, a template, a comparison or the next flag.
  return found.filter((text) => !/^(?:$|[${(=]|--)/.test(text));
}
