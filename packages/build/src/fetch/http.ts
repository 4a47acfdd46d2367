import { STATUS_CODES } from "node:http";
import { unescape as decode } from "node:querystring";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import { DiagnosticError } from "@corbel/diagnostics";
import type { Dispatcher } from "undici";
import { diagnostic } from "./catalogue.ts";
import { type Credentials, proxyFor, refusalOf, showUrl } from "./policy.ts";

const RETRY_DELAYS_MS = [250, 1000, 3000];
const LONGEST_RETRY_AFTER_MS = 60_000;
/** How long a server may say nothing. A download as a whole has no time limit. */
const SILENCE_MS = 30_000;
const MAX_REDIRECTS = 10;
const MAX_DOCUMENT_BYTES = 16 * 2 ** 20;

/** A successful answer, whose body has not been read. */
export interface Answer {
  /** Where the redirects led. */
  readonly url: URL;
  readonly length: number | undefined;
  readonly body: AsyncIterable<Buffer>;
  /** An object store sends a file that was uploaded compressed as it is, even unasked. */
  readonly isGzipped: boolean;
}

interface RequestOptions {
  readonly maxBytes: number;
  /** Sent until a redirect leaves the first URL's host. */
  readonly credentials?: Credentials | undefined;
}

/** A fault of the network or the server. Errors of whoever reads the body are never wrapped so. */
class Failure extends Error {
  readonly details: { isPassing?: boolean; waitMs?: number; hint?: string | undefined };

  constructor(cause: string, details: Failure["details"] = {}) {
    super(cause);
    this.details = details;
  }
}

/**
 * Requests `url` and gives what `read` makes of the answer, or `undefined` for a 404. After a fault
 * that may pass, the request is made again, and `read` starts over.
 */
export async function get<T>(
  url: URL,
  options: RequestOptions,
  read: (answer: Answer) => Promise<T>,
): Promise<T | undefined> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await follow(url, options, read, 0);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const { isPassing, waitMs = 0, hint } = error.details;
      const delay = RETRY_DELAYS_MS[attempt];
      if (!isPassing || delay === undefined) {
        const tries = attempt > 0 ? `, after ${attempt + 1} tries` : "";
        throw requestFailed(url, error.message + tries, hint);
      }
      await sleep(Math.max(delay, Math.min(waitMs, LONGEST_RETRY_AFTER_MS)));
    }
  }
}

/** A small file, and the URL that the links in it are relative to. */
export interface FetchedDocument {
  readonly url: URL;
  readonly bytes: Buffer;
}

/** Reads a small file into memory, or gives `undefined` if the server does not have it. */
export function fetchIfPresent(
  url: URL,
  credentials?: Credentials,
): Promise<FetchedDocument | undefined> {
  return get(url, { maxBytes: MAX_DOCUMENT_BYTES, credentials }, async (answer) => {
    const { body, isGzipped } = answer;
    const bytes = await buffer(body);
    if (!isGzipped) return { url: answer.url, bytes };
    const plain = limited(createGunzip().end(bytes), undefined, MAX_DOCUMENT_BYTES);
    return { url: answer.url, bytes: await buffer(plain) };
  });
}

/** Reads a small file that must exist. */
export async function fetchDocument(url: URL): Promise<FetchedDocument> {
  return (await fetchIfPresent(url)) ?? notFound(url);
}

/** Reports a 404 for a file that must exist. */
export function notFound(url: URL): never {
  throw requestFailed(url, describeStatus(404));
}

function requestFailed(url: URL, cause: string, hint?: string): DiagnosticError {
  return new DiagnosticError(diagnostic("request-failed", [], { url: showUrl(url), cause, hint }));
}

async function follow<T>(
  url: URL,
  { maxBytes, credentials }: RequestOptions,
  read: (answer: Answer) => Promise<T>,
  redirects: number,
): Promise<T | undefined> {
  const reason = refusalOf(url, process.env);
  if (reason) {
    throw new DiagnosticError(diagnostic("refused-url", [], { url: showUrl(url), reason }));
  }
  const agent = await agentFor(url);
  try {
    const path = url.pathname + url.search;
    const { statusCode, headers, body } = await agent
      .request({ method: "GET", origin: url.origin, path, headers: headersFor(url, credentials) })
      .catch(connectionFailed);
    // Destroying the agent fails a body that nobody has read.
    body.on("error", () => {});
    if (statusCode === 200) {
      const length = Number(headers["content-length"]) || undefined;
      const isGzipped = headers["content-encoding"] === "gzip";
      return await read({ url, length, isGzipped, body: limited(body, length, maxBytes) });
    }
    if (statusCode === 404) return undefined;

    const { location } = headers;
    const isRedirect = [301, 302, 303, 307, 308].includes(statusCode);
    if (!isRedirect || typeof location !== "string" || !URL.canParse(location, url.href)) {
      throw statusFailure(statusCode, String(headers["retry-after"]), credentials);
    }
    if (redirects === MAX_REDIRECTS) throw new Failure("it redirects without end");
    const next = new URL(location, url);
    const kept = next.origin === url.origin ? credentials : undefined;
    return await follow(next, { maxBytes, credentials: kept }, read, redirects + 1);
  } finally {
    await agent.destroy();
  }
}

async function agentFor(url: URL): Promise<Dispatcher> {
  // A run that finds everything in the cache does not pay for loading this.
  const { EnvHttpProxyAgent } = await import("undici");
  const proxy = proxyFor(url, process.env) ?? "";
  try {
    return new EnvHttpProxyAgent({
      httpProxy: proxy,
      httpsProxy: proxy,
      headersTimeout: SILENCE_MS,
      bodyTimeout: SILENCE_MS,
    });
  } catch {
    // The library's error quotes the setting, which may hold a password.
    throw new Failure(`${url.protocol.slice(0, -1).toUpperCase()}_PROXY is not a proxy's URL`);
  }
}

function headersFor(url: URL, credentials: Credentials | undefined): Record<string, string> {
  const headers: Record<string, string> = { "user-agent": "corbel" };
  if (credentials?.token) headers.authorization = `Bearer ${credentials.token}`;
  else if (url.username) {
    const login = Buffer.from(decode(`${url.username}:${url.password}`));
    headers.authorization = `Basic ${login.toString("base64")}`;
  }
  return headers;
}

async function* limited(
  body: AsyncIterable<Buffer>,
  length: number | undefined,
  maxBytes: number,
): AsyncIterable<Buffer> {
  const tooLarge = new Failure(`it is larger than the limit of ${maxBytes / 2 ** 20} MiB`);
  if (length !== undefined && length > maxBytes) throw tooLarge;
  let received = 0;
  try {
    for await (const chunk of body) {
      received += chunk.length;
      if (received > maxBytes) break;
      yield chunk;
    }
  } catch (error) {
    connectionFailed(error);
  }
  if (received > maxBytes) throw tooLarge;
}

function connectionFailed(error: unknown): never {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (/CERT|SIGNATURE/.test(code)) {
    const hint = "To trust your own authority, set NODE_EXTRA_CA_CERTS to its certificate's file.";
    throw new Failure(message, { hint });
  }
  if (code.startsWith("ERR_SSL")) throw new Failure(`it does not speak https (${code})`);
  // Where a name has several addresses, the error for them all has a code but no message.
  throw new Failure(message || code, {
    isPassing: !/^(ENOTFOUND|UND_ERR_INVALID_ARG)$/.test(code),
  });
}

function statusFailure(status: number, retryAfter: string, credentials?: Credentials): Failure {
  if (credentials && (status === 401 || status === 403)) {
    const hint = credentials.token
      ? `Check the token in ${credentials.variable}.`
      : `If it needs a token, set ${credentials.variable}.`;
    return new Failure(describeStatus(status), { hint });
  }
  return new Failure(describeStatus(status), {
    isPassing: status === 408 || status === 429 || (status >= 500 && status !== 501),
    waitMs: /^\d+$/.test(retryAfter)
      ? Number(retryAfter) * 1000
      : Date.parse(retryAfter) - Date.now() || 0,
  });
}

function describeStatus(status: number): string {
  return `the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trim();
}
