import { type Context, retry } from "@corbel/provider";
import { Failure, isSuccess, SEE_OTHER } from "./failures.ts";
import type { ApiReply, ApiRequest, Hooks } from "./hooks.ts";
import { isSet, jsonOf, type Members, parseBody } from "./json.ts";
import type { Endpoint } from "./settings.ts";

const ATTEMPTS = 6;
const MOST_REDIRECTS = 10;

/** These say that the service did not take the request up, so any request can be sent again. */
const DECLINED = [408, 429];
const NEVER_SENT = ["ECONNREFUSED", "EAI_AGAIN", "ENOTFOUND", "UND_ERR_CONNECT_TIMEOUT"];
/** These may pass, but the request may have had its effect. */
const PASSING = [502, 503, 504];

/** After a cancel, the answer to a create is still worth a wait: it may be all that names the object. */
const GRACE_MS = 2000;

/** Who sends a request. */
export interface Caller extends Context {
  /** How many times to make it, if not as many as usual. */
  readonly attempts?: number;
}

/** How to send a request. */
export interface Sending {
  /** Its name in messages and in hooks, such as `POST /things`. */
  readonly operation: string;
  /** It must not take effect twice. That holds for every POST. */
  readonly once?: boolean;
}

/** Sends requests to one service, with its credentials, its hooks and retries. */
export class Client {
  /** The objects that this process is creating, which no read can show yet. */
  readonly creating = new Set<string>();
  /** The objects that it has made under the guard of a list, in order. An earlier list lacks them. */
  readonly created: string[] = [];
  /** The objects that it has set out to delete, and has not made again. */
  readonly deleted = new Set<string>();

  constructor(
    readonly endpoint: Endpoint,
    private readonly hooks: Hooks,
  ) {}

  /** Gives the last reply, whatever its status. @throws Failure if there is none. */
  async send(call: Caller, request: ApiRequest, sending: Sending): Promise<ApiReply> {
    const send = (each: ApiRequest): Promise<ApiReply> => this.#retrying(call, each, sending);
    const hook = this.hooks[sending.operation];
    if (!hook) return send(request);
    const baseUrl = new URL(this.endpoint.baseUrl);
    const reply = await hook(request, { signal: call.signal, log: call.log, baseUrl, send });
    if (typeof reply?.status === "number") return { url: request.url, ...reply };
    throw new Failure(`The hook for ${sending.operation} must return a reply, with a status.`, {
      mayHaveHappened: true,
    });
  }

  async #retrying(call: Caller, request: ApiRequest, sending: Sending): Promise<ApiReply> {
    const once = request.method === "POST" || (sending.once === true && request.method !== "GET");
    const retried = once ? DECLINED : [...DECLINED, ...PASSING];
    let last: ApiReply | undefined;
    const attempt = async (signal: AbortSignal): Promise<ApiReply> => {
      // An earlier refusal says nothing about an attempt that gets no reply.
      last = undefined;
      last = await this.#following(request, once ? delayed(signal) : signal);
      if (!retried.includes(last.status)) return last;
      // `retry` honours the Retry-After of a Response.
      throw new Response(null, { status: last.status, headers: last.headers });
    };
    const when = (error: unknown): boolean =>
      error instanceof Response || (!(error instanceof Failure) && (!once || wasNeverSent(error)));
    try {
      const { attempts = ATTEMPTS } = call;
      return await retry(call, sending.operation, attempt, { attempts, when });
    } catch (cause) {
      if (last && cause instanceof Response) return last;
      const mayHaveHappened = !last && !wasNeverSent(cause) && !(cause instanceof Failure);
      throw new Failure(`${sending.operation} failed`, { cause, mayHaveHappened });
    }
  }

  /** `fetch` would follow redirects itself, but takes most headers along, and turns a POST into a GET. */
  async #following(request: ApiRequest, signal: AbortSignal): Promise<ApiReply> {
    const isRead = request.method === "GET";
    const followed = [301, 307, 308, ...(isRead ? SEE_OTHER : [])];
    let { url } = request;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const reply = await this.#exchange({ ...request, url }, signal);
      const next = followed.includes(reply.status) ? locationOf(reply) : undefined;
      if (!next) {
        // Without credentials, a 404 does not show that an object is gone.
        if (isSuccess(reply) || redirects === 0) return reply;
        if (this.#isOurs(url)) {
          if (reply.status !== 404 || this.#isMove(request.url, url)) return reply;
          throw new Failure(`it was redirected to ${url.pathname}, which answered HTTP 404.`);
        }
        throw new Failure(
          `it was redirected to ${url.origin}, which gets no headers and answered HTTP ${reply.status}.`,
        );
      }
      if (!isRead && next.origin !== url.origin) {
        throw new Failure(
          `it was redirected (HTTP ${reply.status}) to ${next.origin}, and a write is never sent to another origin. Is baseUrl right?`,
        );
      }
      if (!isRead && !this.#isMove(url, next)) {
        throw new Failure(
          `it was redirected (HTTP ${reply.status}) to ${next.pathname}, which may be something else, so it was not sent there.`,
        );
      }
      url = next;
    }
    throw new Failure(`it was redirected more than ${MOST_REDIRECTS} times.`);
  }

  async #exchange(request: ApiRequest, signal: AbortSignal): Promise<ApiReply> {
    const { method, body } = request;
    const url = new URL(request.url);
    const headers = new Headers({ accept: "application/json, */*;q=0.1" });
    if (body !== undefined) headers.set("content-type", "application/json");
    if (this.#isOurs(url)) {
      const own = Object.entries(request.headers ?? {});
      for (const [name, value] of [...this.endpoint.headers, ...own]) headers.set(name, value);
      for (const [key, value] of this.endpoint.query) url.searchParams.set(key, value);
    }
    const isForm = headers.get("content-type")?.includes("x-www-form-urlencoded");
    const text = isForm && body !== undefined ? formOf(body as Members) : jsonOf(body);
    const response = await fetch(url, { method, headers, body: text, signal, redirect: "manual" });
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: parseBody(await response.text()),
      url: request.url,
    };
  }

  /** Whether a path may be the same thing under a new name or prefix, and not its list or a login page. */
  #isMove(from: URL, to: URL): boolean {
    const segmentsOf = ({ pathname }: URL): string[] => pathname.split("/").filter(Boolean);
    const [old, next] = [segmentsOf(from), segmentsOf(to)];
    const top = Math.min(segmentsOf(this.endpoint.baseUrl).length, old.length - 2);
    const isRenamed = old.length === next.length && old[top] === next[top];
    const isAbove = next.length < old.length && next.every((one, index) => one === old[index]);
    return isRenamed || (old.at(-1) === next.at(-1) && !isAbove);
  }

  #isOurs({ origin }: URL): boolean {
    return origin === this.endpoint.baseUrl.origin;
  }
}

/** The URL in one of a reply's headers. */
export function locationOf({ headers, url }: ApiReply, header = "location"): URL | undefined {
  const text = headers?.[header];
  return text && URL.canParse(text, url?.href) ? new URL(text, url) : undefined;
}

/** A value as a query or a form holds it. */
export function textOf(value: unknown): string {
  return typeof value === "object" ? (jsonOf(value) as string) : String(value);
}

function formOf(body: Members): string {
  const pairs = Object.entries(body).flatMap(([key, value]) =>
    [value].flat().map((each): [string, string] => [key, isSet(each) ? textOf(each) : ""]),
  );
  return new URLSearchParams(pairs).toString();
}

function wasNeverSent(error: unknown): boolean {
  return NEVER_SENT.includes(Object(Object(error).cause).code);
}

function delayed(signal: AbortSignal): AbortSignal {
  const later = new AbortController();
  const abort = (): void => later.abort(signal.reason);
  signal.addEventListener("abort", () => setTimeout(abort, GRACE_MS).unref());
  return later.signal;
}
