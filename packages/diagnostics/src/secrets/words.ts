// What a text's shape and name say about it. A secret map holds settings beside its passwords, and
// those settings turn up in text that has nothing to do with it.

/** Settings that most programs have. */
const COMMON = new Set(
  `true false null none enabled disabled default latest stable main master
  test testing stage staging prod production development sandbox local localhost
  trace debug info warn warning error http https json yaml text auto always never
  admin root postgres user username password secret token public private internal`.split(/\s+/),
);

/** Whether the text is one of a few words, such as `true` or `production`. */
export function isCommon(text: string): boolean {
  return text.length < 16 && COMMON.has(text.toLowerCase());
}

/** A ruled line or an empty document, a script's first line, and a media type. */
const FILLER =
  /^(?:[-=#*_~+/\s]+|\{\}|\[\]|#! ?\/(?:usr\/)?bin\/(?:env )?[a-z]+\d?(?: -[a-z]+)?|(?:application|text)\/[a-z][a-z.+-]*(?:\d[a-z.+-]*)?(?:; ?charset=(?:utf|UTF)-8)?)$/;

/** Whether any document or list of headers might have it. */
export function isFiller(text: string): boolean {
  return text.length <= LONGEST_ORDINARY && FILLER.test(text);
}

/** Whether it is an AWS resource's name, and so starts as all others of its account do. */
export function isArn(text: string): boolean {
  return /^arn:aws[\w-]*:[\w-]+:[\w-]*:\d*:[\w/:.*@+-]+$/.test(text);
}

/** Whether it only turns something on or off. */
export function isSwitch(text: string): boolean {
  return /^(?:true|false|null|none|enabled|disabled|yes|no|on|off|0|1)$/i.test(text);
}

/** `30s`, `east`, `STAGE`, `sha256` or `clientId`. */
const WORD =
  /^(?:\d{1,5}\p{L}{0,2}|(?:\p{Lu}{1,14}|\p{Lu}?[\p{Ll}\p{Lo}]{1,14})(?:\d{1,3}[a-z]?)?(?:(?:\p{Lu}\p{Ll}{2,13}|I[dp]|ID|URL)\d{0,3}){0,6})$/u;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}|[B-DF-HJ-NP-TV-XZ]{6}/;
const TIME_OR_ADDRESS =
  /^(?:\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-][\d:]+)?|(?:\d{1,3}\.){3}\d{1,3}(?:[:/]\d+)?)$/;
const LONGEST_ORDINARY = 1000;
const MOST_DIGITS = 8;

/** Whether it reads as a word or a small number. */
export function isWord(text: string): boolean {
  return WORD.test(text) && !UNPRONOUNCEABLE.test(text);
}

/** Whether it is made of words and small numbers, as `us-east-1` is and `Tr0ub4dor` is not. */
export function isOrdinary(text: string): boolean {
  if (text.length > LONGEST_ORDINARY) return false;
  if (TIME_OR_ADDRESS.test(text)) return true;
  const words = text.split(/[-_./:@,\s]+/).filter(Boolean);
  return words.every(isWord) && text.replace(/\D/g, "").length <= MOST_DIGITS;
}

/** Whether it names a host, a file or a time, and so shares long pieces with others of its kind. */
export function isLocation(text: string): boolean {
  return TIME_OR_ADDRESS.test(text) || (/[./]/.test(text) && isOrdinary(text));
}

const CREDENTIAL =
  /(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|key|credential|auth|authorization|session|cookie|sig|signature|(?<![a-z])(?:pin|otp))s?(?:_?(?:data|value|hash|pem|base64|\d+))?$|(?:secret|session)_?id$/;
const LABEL =
  /(?:(?<![a-z])(?:id|arn|ca)|name|user|email|host|server|endpoint|url|uri|region|project|cluster|context|namespace|database|certificate|authority|public_key)s?(?:_data)?$/;

/** What a value's name says that it is: `dbPassword` a credential, `project_id` a label. */
export function meaningOf(name: string): "credential" | "label" | undefined {
  const words = name
    .slice(-64)
    .replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, "_")
    .toLowerCase();
  if (CREDENTIAL.test(words) && !words.endsWith("public_key")) return "credential";
  return LABEL.test(words) ? "label" : undefined;
}
