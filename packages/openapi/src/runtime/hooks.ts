import type { Context } from "@corbel/provider";

/** A request to the service. The provider's `headers` and credentials are added when it is sent. */
export interface ApiRequest {
  readonly method: string;
  readonly url: URL;
  /** With names in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Data with the service's own names. It is sent as JSON, unless `content-type` says it is a form. */
  readonly body?: unknown;
}

/** What the service answered, whatever its status. */
export interface ApiReply {
  readonly status: number;
  /** With names in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The data if it is JSON, or else the text. It is `undefined` if there is none. */
  readonly body?: unknown;
  /** Where the answer came from, after any redirects. */
  readonly url?: URL;
}

/** What a hook gets beside the request. */
export interface HookContext extends Context {
  /** The provider's `baseUrl`, ending in a slash. */
  readonly baseUrl: URL;
  /** Sends any request, with the provider's credentials and retries. No hook sees it. */
  send(request: ApiRequest): Promise<ApiReply>;
}

/**
 * Stands in for one operation of the document. It can change the request or the reply, or send others.
 * @example
 * const hook: Hook = (request, { send }) => send({ ...request, headers: { "if-match": "*" } });
 */
export type Hook = (request: ApiRequest, context: HookContext) => ApiReply | Promise<ApiReply>;

/** By operation, written as `POST /things`. */
export type Hooks = Readonly<Record<string, Hook>>;
