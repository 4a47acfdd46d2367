// There are more formats than readers, but most of them announce a credential in the same few ways.
import { meaningOf } from "./words.ts";

/** In a URL anywhere in the text, in the address of Go's MySQL driver, and in Oracle's. */
const LOGIN =
  /:\/\/[^\s:/@]*:([^\s/@]+)@|^[^\s:/@]*:(.+)@(?:tcp6?|unix)\(|:(?:thin|oci):\w+\/([^\s/@]+)@/g;
/** `--name value`, `name=value`, `name: value` or `<name>value`. */
const NAME = /(?<![\w.-])(?:--([a-z][\w.-]*)[ =]|([a-z][\w.-]*)(?:["']? *=|["']:|: |>)) */gi;
const VALUE = /"([^"]*)|'([^']*)|[^\s;,<]*?(?=&[\w.-]+=|}?(?:[\s;,<]|$))/y;

/** The passwords of logins in one line, and the values that follow a credential's name. */
export function credentialsIn(line: string): string[] {
  const found = Array.from(line.matchAll(LOGIN), (match) => match.slice(1).join(""));
  let end = 0;
  for (const { 0: lead, 1: flag, 2: name = flag as string, index } of line.matchAll(NAME)) {
    // Code has many a `key` that opens nothing.
    if (index < end || /^keys?$/i.test(name) || meaningOf(name) !== "credential") continue;
    VALUE.lastIndex = index + lead.length;
    const [bare, double, single] = VALUE.exec(line) as RegExpExecArray;
    end = VALUE.lastIndex;
    found.push(double ?? single ?? bare);
  }
  // Not a variable, a template, a comparison or the next flag.
  return found.filter((text) => !/^(?:$|[${(=]|--)/.test(text));
}
