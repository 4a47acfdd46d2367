// Where in a body the object itself is.
import { ANYTHING, type Shape, type Shapes } from "../document/shapes.ts";
import type { KeyPath } from "../model.ts";
import { singularWords } from "../plurals.ts";
import { plain } from "../words.ts";

const WRAPPER = /^(?:data|result|response|payload|item|record|resource|object|entity)$/;

/** What stands beside an object, and is about the reply. */
const ABOUT_REPLY =
  /^(?:meta|links?|errors?|warnings?|messages?|msg|success|ok|code|status|time|included|jsonapi|requestid|pagination|(?:next)?actions?)$/;

/** Whether a key beside an envelope says nothing of the object. */
export function isAboutReply(key: string): boolean {
  return ABOUT_REPLY.test(plain(key));
}

/** Whether a key is the noun, or its end, or ends with it: `key` and `ssh_key` go with each other. */
export function namesNoun(key: string, noun: readonly string[]): boolean {
  const words = singularWords(key);
  return words.at(-1) === noun.at(-1) || words.join("") === noun.join("");
}

function objectsIn(shapes: Shapes, shape: Shape): [string, Shape][] {
  return [...shape.properties]
    .map(([key, slot]): [string, Shape] => [key, shapes.of(slot)])
    .filter(([, member]) => member.properties.size > 0);
}

/**
 * A request is wrapped if it has an object that is named for the whole. That must be its only member,
 * or else hold fields that `reply` shows as the object's own.
 */
export function requestEnvelope(
  shapes: Shapes,
  body: Shape,
  noun: readonly string[],
  reply = ANYTHING,
): KeyPath {
  const wraps = (key: string, { properties }: Shape): boolean => {
    const inner = [...properties.keys()];
    const beside = [...body.properties.keys()].filter((one) => one !== key && !isAboutReply(one));
    const envelope = replyEnvelope(shapes, reply, noun, new Set([...inner, ...beside]));
    const levels = [0, 1, 2].map((depth) => shapes.at(reply, envelope.slice(0, depth)) as Shape);
    const hasAny = (shape: Shape, keys: string[]) => keys.some((one) => shape.properties.has(one));
    // A reply with the same members side by side shows that they are all fields.
    if (levels.some((level) => hasAny(level, [key]) && hasAny(level, beside))) return false;
    const shown = levels.at(-1) as Shape;
    return !hasAny(shown, [key]) && hasAny(shown, inner);
  };
  const found = objectsIn(shapes, body)
    .filter(([key]) => WRAPPER.test(key) || namesNoun(key, noun))
    .find(([key, member]) => body.properties.size === 1 || wraps(key, member));
  return found ? [found[0]] : [];
}

/**
 * A reply is wrapped if a member of it looks more like the object than it does.
 * @param sent - The keys that requests send.
 */
export function replyEnvelope(
  shapes: Shapes,
  reply: Shape,
  noun: readonly string[],
  sent: ReadonlySet<string>,
  depth = 0,
): KeyPath {
  const likeness = ({ properties }: Shape): number =>
    [...properties.keys()].filter((key) => sent.has(key) || /^(?:id|uu?id)$/i.test(key)).length;
  const own = [...reply.properties.keys()].filter(
    (key) =>
      !isAboutReply(key) || (namesNoun(key, noun) && shapes.member(reply, key)?.properties.size),
  );
  const [best] = objectsIn(shapes, reply)
    .filter(([key]) => own.includes(key) && !reply.properties.has("id"))
    .filter(([key, member]) => {
      const isNamed = WRAPPER.test(plain(key)) || namesNoun(key, noun);
      // An object may have a field that is named like itself, as a certificate has.
      if (own.length === 1)
        return sent.has(key) ? isNamed && likeness(member) > 0 : isNamed || likeness(member) > 0;
      return likeness(member) > likeness(reply) && (isNamed || likeness(member) > 1);
    })
    .sort(([, a], [, b]) => likeness(b) - likeness(a));
  if (!best || depth === 2) return [];
  return [best[0], ...replyEnvelope(shapes, best[1], noun, sent, depth + 1)];
}
