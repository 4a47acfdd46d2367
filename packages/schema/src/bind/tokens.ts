import type { Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import { LIMITS } from "../limits.ts";
import type { Member } from "../model.ts";
import { guessModule } from "./module-format.ts";
import type { Scope } from "./scope.ts";

export const PROVIDER_PREFIX = "pulumi:providers:";

const USUAL_TOKEN = /^[A-Za-z][\w-]*:[A-Za-z][\w./-]*:[A-Za-z]\w*$/;
const VISIBLE_ASCII = /^[!-~]*$/;
const UNPRINTABLE = /[\p{C}\p{Z}]/u;

/** Names the first whitespace or unprintable character, if there is one. */
export function findUnprintable(name: string): string | undefined {
  if (VISIBLE_ASCII.test(name)) return undefined;
  const code = UNPRINTABLE.exec(name)?.[0].codePointAt(0);
  return code === undefined ? undefined : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Says why the text is not a token, if it is not. */
export function tokenFault(token: string): string | undefined {
  if (token.length > LIMITS.tokenLength) return `the limit is ${LIMITS.tokenLength} characters`;
  if (USUAL_TOKEN.test(token)) return undefined;
  const parts = token.split(":");
  if (parts.length !== 3) return "it needs three parts, as in package:module:Name";
  const unprintable = findUnprintable(token);
  if (unprintable) return `it has whitespace or an unprintable character (${unprintable})`;
  const [prefix, module, name] = parts as [string, string, string];
  if (!/^[A-Za-z][\w-]*$/.test(prefix)) return "its first part is not the name of a package";
  if (name === "") return "its name is empty";
  if (/^\d/.test(module) || /^\d/.test(name)) return "its module or name starts with a digit";
  // Pulumi leaves the first character of each part free.
  if (!/^.?[\w./-]*$/u.test(module)) return "a module has only letters, digits and . _ / -";
  return /^.[\w./-]*$/u.test(name) ? undefined : "a name has only letters, digits and . _ / -";
}

export function memberOf(scope: Scope, token: string, path: Path): Member {
  const [prefix, runtimeModule = "", name = ""] = token.split(":");
  let module = "";
  if (scope.info.absent) module = guessModule(runtimeModule, name);
  else if (token.length <= LIMITS.tokenLength) module = scope.moduleFormat(runtimeModule);
  if (prefix === "pulumi" && /^(providers|pulumi)$/.test(runtimeModule)) module = "";
  const isProvider = token === scope.providerToken;
  return {
    token,
    package: scope.info,
    module,
    runtimeModule,
    name: isProvider ? "Provider" : name,
    path,
  };
}

/** The rules for a token that a package declares. */
export function checkToken(scope: Scope, member: Member): void {
  const { token, module, runtimeModule, name, path } = member;
  const isFunction = path[0] === "functions";
  const cause = tokenFault(token);
  if (cause) {
    scope.report(catalogue("invalid-token", path, { token, cause }));
    return;
  }
  const isProviderMethod = isFunction && token.startsWith(PROVIDER_PREFIX);
  const isOwn = scope.info.name === "" || scope.prefixes.has(token.slice(0, token.indexOf(":")));
  if (!isProviderMethod && !isOwn) {
    scope.report(catalogue("foreign-token", path, { token, name: scope.info.name }));
  }
  if (name === "pulumi") {
    scope.report(catalogue("reserved-name", path, { name, of: "a type, resource or function" }));
  } else if (/^provider$/i.test(name) && /^(index)?$/i.test(runtimeModule)) {
    scope.report(catalogue("reserved-name", path, { name, of: "a member of the root module" }));
  }
  if (module.startsWith("index/") && scope.isFirst(`module ${module}`)) {
    scope.report(catalogue("module-under-index", path, { module }));
  }
}
