import type { Operation, Paging } from "../model.ts";
import { expectSuccess, Failure } from "./failures.ts";
import type { ApiReply, ApiRequest } from "./hooks.ts";
import { isSet, pick } from "./json.ts";
import { type Call, nameOf } from "./requests.ts";

const NEXT_LINK = /<([^>]*)>[^<]*;\s*rel="?(?:[^",;]* )?next\b/i;

/**
 * The members of every page of a list, each with its page's URL. A page is fetched only when it is needed.
 * @param identify - What tells a member from all others, though its fields may change between pages.
 */
export async function* membersOf(
  call: Call,
  operation: Operation,
  first: ApiRequest,
  identify: (member: unknown) => unknown = (member) => member,
): AsyncGenerator<{ member: unknown; url: URL }> {
  const { paging = { items: [] } } = operation;
  const name = nameOf(operation);
  const isCounted = paging.next?.style === "page" || paging.next?.style === "offset";
  const [visited, seen] = [new Set<string>(), new Set<string>()];
  let url: URL | undefined = first.url;
  while (url && !visited.has(url.href)) {
    visited.add(url.href);
    const reply = await call.client.send(call, { ...first, url }, { operation: name });
    // Some services answer so for the page after the last.
    if (reply.status === 404 && isCounted && visited.size > 1) return;
    const members = listIn(expectSuccess(name, reply), paging, name);
    const texts = members.map((member) => JSON.stringify(identify(member)));
    // Others repeat the last page, or ignore the parameter.
    if (isCounted && texts.every((text) => seen.has(text))) return;
    for (const text of texts) seen.add(text);
    for (const member of members) yield { member, url: reply.url ?? url };
    url = nextUrl(url, reply, paging, members.length);
  }
}

function listIn({ body, status }: ApiReply, { items }: Paging, operation: string): unknown[] {
  const list = pick(body, items);
  if (Array.isArray(list)) return list;
  // An empty list is often null, or is left out. An error, or a list elsewhere, shows nothing.
  const holdsOther = [body, pick(body, items.slice(0, -1))].some(
    (holder) =>
      pick(holder, ["error"]) ||
      Object.values(holder ?? {}).some((member) => Array.isArray(member) && member.length > 0),
  );
  const isEmpty = list === null || (list === undefined && !Array.isArray(body) && !holdsOther);
  if (isEmpty && typeof body !== "string") return [];
  throw new Failure(
    `${operation} answered HTTP ${status} without the list that its document says.`,
  );
}

function nextUrl(url: URL, reply: ApiReply, { next }: Paging, count: number): URL | undefined {
  const withQuery = (key: string, value: unknown): URL => {
    const changed = new URL(url);
    changed.searchParams.set(key, String(value));
    return changed;
  };
  const told = next && "from" in next ? pick(reply.body, next.from) : undefined;
  const link = NEXT_LINK.exec(reply.headers?.link ?? "")?.[1] ?? (next?.style === "url" && told);
  if (link) {
    const linked = new URL(String(link), reply.url);
    // Behind a proxy, a service may not know its own address. Another origin would get no headers.
    return linked.origin === url.origin ? linked : new URL(linked.search, url);
  }
  if (!next || next.style === "url") return undefined;
  if (next.style === "cursor") {
    return isSet(told) && told !== "" ? withQuery(next.key, told) : undefined;
  }
  const [start, step] = next.style === "page" ? [next.first, 1] : [0, count];
  return withQuery(next.key, Number(url.searchParams.get(next.key) ?? start) + step);
}
