import { keyPathOf } from "../config/section.ts";
import type { PagingConfig } from "../config/types.ts";
import type { Endpoint, Parameter } from "../document/endpoint.ts";
import { nounOf } from "../document/paths.ts";
import { isScalar, type Shape, type Shapes } from "../document/shapes.ts";
import type { KeyPath, Paging } from "../model.ts";
import { plain } from "../words.ts";
import { isAboutReply, namesNoun } from "./envelopes.ts";

const ITEMS = /^(?:data|results?|items|values?|records|entries|content|elements|list|objects)$/;
const ABOUT_PAGE = /total|count|page|paging|limit|offset|next|prev|cursor|more|size|^from$/;
const PAGE = /^page(?:number|num|no|index)?$/;
const OFFSET = /^(?:(?:page)?offset|skip|start|startat|startindex|first)$/;
const CURSOR =
  /cursor$|^(?:page|next|nextpage|continuation)token$|^(?:page)?after$|^(?:marker|continue|from|next)$/;
const NEXT_CURSOR =
  /^(?:next(?:page)?(?:cursor|token|marker)|endcursor|continuationtoken|continue|cursor|after)$/;
const NEXT = /^(?:odata)?next(?:page)?(?:url|link|uri)?$/;
const SIZE =
  /^(?:(?:page)?(?:limit|size)|(?:per|itemsper)page|max(?:results|items|pagesize)?|top)$/;

/** Where a reply has its list, if it is a list with nothing but facts about the page around it. */
function itemsIn(
  shapes: Shapes,
  reply: Shape,
  noun: readonly string[],
  isPaged: boolean,
  depth = 0,
): KeyPath | undefined {
  if (reply.items && reply.properties.size === 0) return [];
  if (reply.properties.has("id") || depth === 2) return undefined;
  const own = [...reply.properties.keys()].filter(
    (key) => namesNoun(key, noun) || !(isAboutReply(key) || ABOUT_PAGE.test(plain(key))),
  );
  const lists = own.filter((key) => shapes.member(reply, key)?.items);
  const named = lists.find((key) => ITEMS.test(plain(key)) || namesNoun(key, noun));
  const [only] = own.length === 1 ? own : [];
  // Other members are dropped only where the list has pages, and so must be put together.
  const key = only ?? (isPaged && own.length <= 3 ? named : undefined);
  const inner = key === undefined ? undefined : shapes.member(reply, key);
  const rest = inner && itemsIn(shapes, inner, noun, isPaged, depth + 1);
  return rest && [key as string, ...rest];
}

/** The nearest scalar with such a key, outside any list. */
function find(shapes: Shapes, reply: Shape, pattern: RegExp): KeyPath | undefined {
  const queue: [KeyPath, Shape][] = [[[], reply]];
  for (const [path, shape] of queue) {
    for (const [key, slot] of shape.properties) {
      const member = shapes.of(slot);
      if (pattern.test(plain(key)) && isScalar(member)) return [...path, key];
      if (path.length < 2) queue.push([[...path, key], member]);
    }
  }
  return undefined;
}

/** How to get all of the list that a GET gives, or nothing if it gives no list. */
export function pagingOf(
  shapes: Shapes,
  get: Endpoint,
  given: PagingConfig = {},
): Paging | undefined {
  const { reply } = get;
  const next = nextAsGiven(given) ?? (reply && guessNext(shapes, get, reply));
  const guessed = reply && itemsIn(shapes, reply, nounOf(get.segments), next !== undefined);
  const items = given.items === undefined ? guessed : keyPathOf(given.items);
  return items && { items, next };
}

function nextAsGiven({ page, first = 1, offset, cursor, next }: PagingConfig): Paging["next"] {
  if (page) return { style: "page", key: page, first };
  if (offset) return { style: "offset", key: offset };
  if (cursor) return { style: "cursor", key: cursor, from: keyPathOf(next ?? cursor) };
  return next ? { style: "url", from: keyPathOf(next) } : undefined;
}

function guessNext(shapes: Shapes, { query }: Endpoint, reply: Shape): Paging["next"] {
  const named = (pattern: RegExp): Parameter | undefined =>
    query.find(({ name }) => pattern.test(plain(name)));
  const [page, offset, cursor] = [PAGE, OFFSET, CURSOR].map(named);
  const next = find(shapes, reply, NEXT);
  const isUrl =
    next !== undefined && !/^(?:integer|number)/.test(`${shapes.at(reply, next)?.kinds}`);
  const saysUrl = /link|ur[il]/i.test(`${next} ${next && shapes.at(reply, next)?.format}`);
  const from = find(shapes, reply, NEXT_CURSOR) ?? (saysUrl || page || offset ? undefined : next);
  if (cursor && from) return { style: "cursor", key: cursor.name, from };
  if (page) {
    const first = (page.shape.default ?? page.shape.minimum) === 0 ? 0 : 1;
    return { style: "page", key: page.name, first };
  }
  if (offset && !offset.shape.kinds.includes("string"))
    return { style: "offset", key: offset.name };
  return isUrl ? { style: "url", from: next } : undefined;
}

/** Whether a query parameter only picks a page, which means nothing once all pages are fetched. */
export function picksPage({ name, required }: Parameter, { next }: Paging): boolean {
  if (!next) return false;
  if ("key" in next && next.key === name) return true;
  return !required && [SIZE, PAGE, /cursor$/].some((pattern) => pattern.test(plain(name)));
}
