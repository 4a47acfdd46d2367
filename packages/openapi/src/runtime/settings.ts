import { type Fields, t } from "@corbel/provider";
import type { ApiPackage } from "../model.ts";
import type { Members } from "./json.ts";

/** Where the service is, and what every request to it carries. */
export interface Endpoint {
  /** Its path ends in a slash. */
  readonly baseUrl: URL;
  readonly headers: Headers;
  readonly query: readonly (readonly [key: string, value: string])[];
}

/** The provider's settings. The document's `servers` are never used, since they name real hosts. */
export function settingsOf({ credentials }: ApiPackage): Fields {
  const ofDocument = credentials.map(({ property, description, in: place }) => {
    const setting = description
      ? t.string().optional().describe(description)
      : t.string().optional();
    return [property, place === "username" ? setting : setting.secret()];
  });
  return {
    baseUrl: t
      .string()
      .validate((text) => problemWith(text))
      .describe("The service's URL, with any path that comes before those of its operations."),
    headers: t
      .map(t.string())
      .optional()
      .secret()
      .describe("Headers to send with every request, such as `Authorization`."),
    ...Object.fromEntries(ofDocument),
  };
}

function problemWith(baseUrl: string): string | undefined {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return "Expected an http or https URL.";
  if (!url.username && !url.password) return undefined;
  return "The URL cannot hold a user or a password. Give an Authorization header in `headers`.";
}

/** What the settings come to. An entry of `headers` wins over a credential that has its name. */
export function endpointOf({ credentials }: ApiPackage, settings: Members): Endpoint {
  const problem = problemWith(String(settings.baseUrl));
  if (problem) throw new Error(`baseUrl: ${problem}`);
  const baseUrl = new URL(String(settings.baseUrl));
  baseUrl.pathname = baseUrl.pathname.replace(/\/*$/, "/");

  const given = (place: string): (readonly [string, string])[] =>
    credentials
      .filter((credential) => credential.in === place && settings[credential.property])
      .map(({ property, key = "", prefix = "" }) => {
        const value = String(settings[property]);
        return [key, value.startsWith(prefix) ? value : prefix + value];
      });
  const [user, password] = ["username", "password"].map((place) => given(place)[0]?.[1]);
  const basic = Buffer.from(`${user ?? ""}:${password ?? ""}`).toString("base64");
  const cookies = given("cookie").map((pair) => pair.join("="));

  const headers = new Headers();
  for (const [name, value] of [
    ...(user || password ? [["authorization", `Basic ${basic}`] as const] : []),
    ...(cookies.length > 0 ? [["cookie", cookies.join("; ")] as const] : []),
    ...given("header"),
    ...Object.entries((settings.headers ?? {}) as Record<string, string>),
  ]) {
    try {
      headers.set(name, value);
    } catch {
      // The error would quote the value.
      throw new Error(`The header ${name} has a character that HTTP does not allow.`);
    }
  }
  return { baseUrl, headers, query: [...baseUrl.searchParams, ...given("query")] };
}
