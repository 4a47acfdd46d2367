// Where a request may go, by which way, and with which token. Nothing here touches the network.
import { domainToASCII } from "node:url";

type Environment = Readonly<Record<string, string | undefined>>;

const TOKEN_PREFIX = "TF_TOKEN_";

/** `URL` has already written every spelling of an IP address in its usual form. */
function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Why `url` may not be requested, if it may not. */
export function refusalOf(url: URL, env: Environment): string | undefined {
  if (url.protocol !== "https:" && !(url.protocol === "http:" && isLoopback(url))) {
    return "only https is allowed, or http on loopback";
  }
  const isOffline = !["", "0", "false"].includes(env.CORBEL_OFFLINE ?? "");
  return isOffline && !isLoopback(url) ? "CORBEL_OFFLINE allows only loopback" : undefined;
}

/** The proxy for `url`, unless `NO_PROXY` exempts it. */
export function proxyFor(url: URL, env: Environment): string | undefined {
  const variable = url.protocol === "https:" ? "https_proxy" : "http_proxy";
  const setting = env[variable.toUpperCase()] || env[variable];
  if (!setting) return undefined;
  const proxy = setting.includes("://") ? setting : `http://${setting}`;
  // To a proxy on another machine, loopback would mean that machine.
  const canReach = !isLoopback(url) || (URL.canParse(proxy) && isLoopback(new URL(proxy)));
  return canReach ? proxy : undefined;
}

/** What a host's `TF_TOKEN_*` variable holds, and its name for messages. */
export interface Credentials {
  readonly variable: string;
  readonly token: string | undefined;
}

/** As in OpenTofu, the variable's name spells a dot as `_` and a hyphen as `__`, or as they are. */
export function credentialsFor({ host }: URL, env: Environment): Credentials {
  const variable = Object.keys(env).find((name) => {
    if (!name.startsWith(TOKEN_PREFIX)) return false;
    const spelt = name.slice(TOKEN_PREFIX.length).replaceAll("__", "-").replaceAll("_", ".");
    return spelt.replace(/:443$/, "").replace(/^[^:]+/, domainToASCII) === host;
  });
  return {
    variable: variable ?? TOKEN_PREFIX + host.replaceAll("-", "__").replaceAll(".", "_"),
    token: (variable && env[variable]?.trim()) || undefined,
  };
}

/** A URL for a message. Its password and its query, which may be a signature, are left out. */
export function showUrl({ protocol, host, pathname }: URL): string {
  return `${protocol}//${host}${pathname}`;
}
