import { type Context, retry } from "@corbel/provider";

/** Gitea gives no more than this in a page, whatever is asked. */
const PAGE_SIZE = 50;

/** Gitea's REST API. A reply that is not a success is thrown as it is, and Corbel reports it. */
export class Client {
  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  async send<Reply = void>(
    call: Context,
    method: string,
    path: string,
    body?: object,
  ): Promise<Reply> {
    const attempt = async (): Promise<Reply> => {
      const response = await fetch(`${this.url.replace(/\/$/, "")}/api/v1${path}`, {
        method,
        headers: { authorization: `token ${this.token}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
        signal: call.signal,
      });
      if (!response.ok) throw response;
      return JSON.parse((await response.text()) || "null");
    };
    // A POST that seemed to fail may still have made its object.
    return method === "POST"
      ? attempt()
      : retry(call, `${method} ${path}`, attempt, { when: isPassing });
  }

  /** `undefined` if it is gone. */
  find<Reply>(call: Context, path: string): Promise<Reply | undefined> {
    return this.send<Reply>(call, "GET", path).catch(unlessGone);
  }

  /** Succeeds for what is gone already. */
  async remove(call: Context, path: string): Promise<void> {
    await this.send(call, "DELETE", path).catch(unlessGone);
  }

  /** The items of every page. */
  async *list<Item>(call: Context, path: string): AsyncGenerator<Item> {
    for (let page = 1; ; page++) {
      const items = await this.send<Item[]>(call, "GET", `${path}?limit=${PAGE_SIZE}&page=${page}`);
      if (items.length === 0) return;
      yield* items;
    }
  }
}

/** A path in which each value is one segment, whatever it holds. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  // `fetch` would fold these away, even encoded.
  if (values.some((value) => /^\.{0,2}$/.test(`${value}`))) {
    throw new Error('A name or id cannot be empty, "." or "..".');
  }
  return String.raw(parts, ...values.map(encodeURIComponent));
}

function isPassing(error: unknown): boolean {
  return error instanceof Response && [429, 502, 503, 504].includes(error.status);
}

function unlessGone(error: unknown): undefined {
  if (error instanceof Response && error.status === 404) return undefined;
  throw error;
}
