// The rule for what counts as secret text, and where. docs/secrets.md states it for users.
import { credentialsIn } from "./embedded.ts";
import { PIECE } from "./pieces.ts";
import {
  isDocument,
  membersOf,
  percentDecode,
  type Role,
  roleOf,
  textInBase64,
  wordsOf,
} from "./structure.ts";
import type { Place } from "./surroundings.ts";
import { isArn, isCommon, isFiller, isLocation, isOrdinary, isSwitch } from "./words.ts";

/** A string that is secret by itself, or one that lies in a secret map, object or list. */
export type Secret =
  | string
  /** A value, with the nearest name above it: one under `password` is secret whatever its looks. */
  | { readonly text: string; readonly name: string }
  /** A map's key. */
  | { readonly text: string; readonly name?: undefined };

/** A secret's text, and what it is to its collection. */
export function describeSecret(secret: Secret): { text: string; role: Role } {
  if (typeof secret === "string") return { text: secret, role: "credential" };
  const { text, name } = secret;
  if (name === undefined) return { text, role: "key" };
  return { text, role: roleOf(name) === "credential" ? "credential" : "value" };
}

/** A text to look for. */
export interface Part {
  readonly text: string;
  /** Where it is cut from a message. */
  readonly cut: Place;
  /** Where it makes an output secret, if anywhere. */
  readonly copy?: Place | undefined;
  /** Any eight characters of it are cut too. */
  readonly telling?: boolean;
  readonly role: Role;
  /** It was found within the secret's text. */
  readonly inner: boolean;
}

/** JSON in a setting in a line of a JSON string is as deep as secrets go. */
const DEEPEST = 6;

/** Most secrets have nothing that could divide them, and only one form. */
const ONE_TOKEN = /^[\w!#$*+./?^|~-]+$/;

/** The secret itself, and each part of it that could be quoted alone. */
export function partsOf(secret: string, role: Role): Part[] {
  if (ONE_TOKEN.test(secret) && textInBase64(secret) === undefined) {
    const rule = ruleFor(secret, role, false);
    return rule ? [{ text: secret, role, inner: false, ...rule }] : [];
  }
  const parts: Part[] = [];

  function visit(given: string, role: Role, depth: number): void {
    const text = given.trim();
    if (text === "") return;
    const inner = depth > 0;
    const members = depth < DEEPEST && !isFiller(text) ? membersOf(text, role) : undefined;
    const first = parts.length;
    if (!isDocument(text)) for (const found of credentialsIn(text)) addInner(found, "credential");
    const decoded = depth < DEEPEST && role !== "label" ? textInBase64(text) : undefined;
    if (decoded) visit(decoded, role, depth + 1);
    if (!members) {
      const rule = ruleFor(text, role, inner);
      if (rule) parts.push({ text, role, inner, ...rule });
      if (rule?.telling && role !== "label") visitWords(text);
      return;
    }
    for (const [member, as] of members) visit(member, as, depth + 1);
    // A document's own text is secret. Of the lines and URLs within, those that hold a secret are.
    const isSecret =
      role === "credential" ||
      (!inner && !/^https?:\S*$/.test(text)) ||
      parts.slice(first).some(({ copy }) => copy);
    const copy = inner || text.length < SHORTEST_COPY ? undefined : "value";
    if (text.length < PIECE) parts.push({ text, role, inner, cut: "apart", copy });
    else if (isSecret) parts.push({ text, role, inner, cut: "anywhere", copy: "anywhere" });
    else if (role !== "word") parts.push({ text, role, inner, cut: "apart", copy });
  }

  /** The halves of `user:password`, and the token in a passphrase. */
  function visitWords(text: string): void {
    const words = wordsOf(text);
    if (words[0] === text) return;
    const isLogin = words.length === 2 && text === words.join(":");
    words.forEach((word, index) => {
      addInner(word, isLogin && index === 1 ? "value" : "word");
    });
  }

  function addInner(text: string, role: Role): void {
    const rule = ruleFor(text, role, true);
    if (rule) parts.push({ text, role, inner: true, ...rule });
  }

  visit(secret, role, 0);
  return parts.flatMap(withOtherForms);
}

/** Terraform normalises every string, and a URL leaves alone what looks encoded already. */
function withOtherForms(part: Part): Part[] {
  const { text } = part;
  const forms = [text.normalize(), percentDecode(text)];
  return [part, ...forms.filter((form) => form !== text).map((form) => ({ ...part, text: form }))];
}

type Rule = Pick<Part, "cut" | "copy" | "telling">;

/** Anything shorter is in most outputs by chance. */
const SHORTEST_COPY = 4;
/** A shorter mix of letters and digits turns up inside hashes and ids. */
const SHORTEST_MIXED = 6;
/** Words joined to this length are likelier a passphrase than a setting. */
const PASSPHRASE = 20;

function ruleFor(text: string, role: Role, inner: boolean): Rule | undefined {
  const { length } = text;
  if (isFiller(text) && (role !== "credential" || length < SHORTEST_COPY))
    return role === "word" ? undefined : { cut: "quoted" };
  const ordinary = isOrdinary(text);
  const anywhere = { cut: "anywhere", copy: role === "label" ? undefined : "anywhere" } as const;
  if (length >= PIECE && !ordinary) return { ...anywhere, telling: !isArn(text) };

  if (role === "credential") {
    // As in `ENABLE_AUTH=true`, whose name says nothing of its value.
    if (isSwitch(text)) return { cut: "quoted" };
    if (isCommon(text)) return { cut: "apart", copy: "value" };
    if (length >= PIECE) return { ...anywhere, telling: !isLocation(text) };
    if (length >= SHORTEST_MIXED && /\d/.test(text) && /\D/.test(text)) return anywhere;
    if (length < SHORTEST_COPY) return { cut: "alone" };
    return { cut: ordinary || /^\d+$/.test(text) ? "alone" : "anywhere", copy: "alone" };
  }

  if (role === "word" || (role === "key" && ordinary && /^\w+$/.test(text))) return undefined;
  if (length < SHORTEST_COPY || isCommon(text)) return { cut: "quoted" };
  if (role === "label") return { cut: "apart" };
  if (length >= PASSPHRASE && !isLocation(text)) {
    return { ...anywhere, telling: !text.includes(" ") };
  }
  if (!ordinary) return { cut: "alone", copy: length >= SHORTEST_MIXED ? "alone" : "value" };
  return { cut: "apart", copy: inner || /^[\d.]+$/.test(text) ? undefined : "value" };
}
