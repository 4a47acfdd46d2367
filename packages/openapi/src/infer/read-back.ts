// Where a reply shows what a request sent.
import { ANYTHING, isScalar, type Shape, type Shapes } from "../document/shapes.ts";
import type { KeyPath } from "../model.ts";
import { singular } from "../plurals.ts";
import { plain, wordsOf } from "../words.ts";

/** The members that stand for a whole object, for a value that is a number and one that is text. */
const BY_NUMBER = ["value", "id", "number"];
const BY_TEXT = ["value", "slug", "login", "username", "name", "key", "id", "uuid", "uid"];

/** Names that services use for one thing in requests and in replies. */
const SYNONYMS = [
  ["username", "login"],
  ["value", "data"],
];

/** The member of an object that a scalar names it by. */
export function handleOf(shapes: Shapes, object: Shape, sent: Shape): string | undefined {
  const isText = sent.kinds.includes("string") && !sent.kinds.includes("integer");
  const isId = sent.format === "uuid" || /\b(?:uu)?ids?\b(?! or)/i.test(sent.description ?? "");
  // Where an id is text too, that is what a service takes, unless it says otherwise.
  const mayBeId = !/name|slug|login|key|code/i.test(sent.description ?? "");
  const ids = ["id", "uuid"].filter(
    (key) => isId || (mayBeId && shapes.member(object, key)?.kinds.includes("string")),
  );
  const keys = isText ? [...(isId ? ids : ["value", ...ids]), ...BY_TEXT] : BY_NUMBER;
  const scalars = keys.filter((key) => isScalar(shapes.member(object, key) ?? ANYTHING));
  const isLike = (key: string): boolean =>
    sent.example !== undefined && shapes.member(object, key)?.example === sent.example;
  return scalars.find(isLike) ?? scalars[0];
}

/** The rest of the way to a value that is shown as `shown`, or nothing if that cannot hold it. */
function pathInto(shapes: Shapes, sent: Shape, shown: Shape, depth = 0): KeyPath | undefined {
  if (shown.writeOnly) return undefined;
  if (sent.kinds.length === 0 || shown.kinds.length === 0 || depth > 3) return [];
  if (sent.kinds.includes("array") && shown.kinds.includes("array")) {
    const item = shapes.of(sent.items);
    const described = { ...item, description: item.description ?? sent.description };
    const rest = pathInto(shapes, described, shapes.of(shown.items), depth + 1);
    return rest?.length ? ["*", ...rest] : rest;
  }
  const scalars = ({ kinds }: Shape): boolean => kinds.some((kind) => !/array|object/.test(kind));
  if (scalars(sent) && scalars(shown)) return [];
  const handle = scalars(sent) ? handleOf(shapes, shown, sent) : undefined;
  if (handle) return [handle];
  return sent.kinds.includes("object") && shown.kinds.includes("object") ? [] : undefined;
}

/** The object of a request, and of the reply that shows it. */
export interface Exchange {
  readonly sent: ReadonlySet<string>;
  readonly reply: Shape;
  readonly noun: readonly string[];
}

/** Where the reply shows the member `key` of a request, or nothing if it does not. */
export function readBack(
  shapes: Shapes,
  key: string,
  shape: Shape,
  { sent, reply, noun }: Exchange,
): KeyPath | undefined {
  if (shape.writeOnly) return undefined;
  // Nothing says what it holds, so it is taken to repeat the request.
  if (reply.properties.size === 0) return [key];
  const same = shapes.member(reply, key);
  if (same) {
    const rest = pathInto(shapes, shape, same);
    return rest && [key, ...rest];
  }

  const others = [...reply.properties.keys()].filter((other) => !sent.has(other));
  const words = wordsOf(key);
  const whole = words.join("");
  const last = singular(words.at(-1) ?? "");
  const stem = words.slice(0, -1).join("");
  const bare = whole.replace(/^new(?=.)/, "");
  const spellings = [
    ...[whole, bare, bare.replace(new RegExp(`^${noun.at(-1)}(?=name$)`), "")],
    ...(SYNONYMS.find((names) => names.includes(whole)) ?? []),
  ];
  for (const spelling of spellings) {
    const other = others.find((one) => plain(one) === spelling);
    const rest = other && pathInto(shapes, shape, shapes.member(reply, other) as Shape);
    if (other && rest) return [other, ...rest];
  }

  // `project_id` is shown as `project.id`, and `label_ids` as `labels[].id`.
  const holder = others.find((one) => singular(plain(one)) === singular(stem));
  const steps = holder === undefined ? [] : shape.items ? [holder, "*"] : [holder];
  const members = holder === undefined ? [] : (shapes.at(reply, steps)?.properties.keys() ?? []);
  const member = [...members].find((one) => plain(one) === last);
  const path = member === undefined ? undefined : [...steps, member];
  return path && isScalar(shapes.at(reply, path) as Shape) ? path : undefined;
}
