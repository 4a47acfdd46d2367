import { DiagnosticError } from "@corbel/diagnostics";
import { diagnostic } from "./catalogue.ts";
import { fetchIfPresent } from "./http.ts";
import { type Credentials, showUrl } from "./policy.ts";

/** A JSON object from a registry or a mirror. Nothing in it can be taken on trust. */
export interface JsonAnswer {
  /** Where the redirects led. */
  readonly url: URL;
  readonly json: Readonly<Record<string, unknown>>;
  /** Reads a URL in the answer, which may be relative to it. `name` is its key, for messages. */
  link(value: unknown, name: string): URL;
  refuse(fault: string): never;
}

/** Gives `undefined` if the server does not have it. */
export async function fetchJson(
  from: URL,
  credentials: Credentials | undefined,
): Promise<JsonAnswer | undefined> {
  const document = await fetchIfPresent(from, credentials);
  if (!document) return undefined;
  const { url, bytes } = document;

  function refuse(fault: string): never {
    throw new DiagnosticError(diagnostic("bad-answer", [], { url: showUrl(url), fault }));
  }
  function link(value: unknown, name: string): URL {
    const isLink = typeof value === "string" && value !== "" && URL.canParse(value, url.href);
    return isLink ? new URL(value, url) : refuse(`it has no URL under ${name}`);
  }
  try {
    return { url, json: asObject(JSON.parse(new TextDecoder().decode(bytes))), link, refuse };
  } catch {
    return refuse("it is not JSON");
  }
}

/** Go writes an empty map as `null`, so anything but an object counts as an empty one. */
export function asObject(value: unknown): Readonly<Record<string, unknown>> {
  return isObject(value) ? value : {};
}

/** Likewise for a list. */
export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Whether parsed JSON is an object. */
export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Without a slash at its end, a base URL would lose its last part to a relative one. */
export function below(base: URL, path: string): URL {
  const url = new URL(base);
  url.pathname = `${base.pathname.replace(/\/$/, "")}/${path}`;
  return url;
}
