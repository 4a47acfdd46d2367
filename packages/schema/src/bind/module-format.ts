import { load } from "#lazy/re2js";
import { LIMITS } from "../limits.ts";
import { remember } from "../support.ts";

/** From the middle part of a token to its module, which is `""` for the root. */
export type ModuleFormat = (runtimeModule: string) => string;

/** Gives the format, or else the reason why the pattern cannot be used. */
export function compileModuleFormat(pattern = "(.*)"): ModuleFormat | string {
  const capture = compileCapture(pattern);
  if (typeof capture === "string") return capture;
  return (runtimeModule) => {
    const module = capture(runtimeModule);
    return module === "index" ? "" : module;
  };
}

function compileCapture(pattern: string): ModuleFormat | string {
  // Nearly every schema has one of these two, and then no regular expression engine is loaded.
  if (pattern === "(.*)") return (middle) => middle;
  if (pattern === "(.*)(?:/[^/]*)") {
    return (middle) => middle.slice(0, Math.max(0, middle.lastIndexOf("/")));
  }
  const tooLarge = `it is past the limit of ${LIMITS.moduleFormat} characters or compiled steps`;
  if (pattern.length > LIMITS.moduleFormat) return tooLarge;
  const { RE2JS, RE2JSException } = load();
  try {
    // RE2 is the dialect of the format and, unlike RegExp, takes linear time on any pattern.
    const expression = RE2JS.compile(pattern);
    if (expression.programSize() > LIMITS.moduleFormat) return tooLarge;
    const modules = new Map<string, string>();
    return (middle) =>
      remember(modules, middle, () => {
        const matcher = expression.matcher(middle);
        return (matcher.groupCount() > 0 && matcher.find() && matcher.group(1)) || "";
      });
  } catch (error) {
    if (error instanceof RE2JSException) return error.message;
    throw error;
  }
}

/** For an absent package. Bridged providers end the module with the member's own name. */
export function guessModule(runtimeModule: string, name: string): string {
  const last = `/${name.toLowerCase()}`;
  const module = runtimeModule.toLowerCase().endsWith(last)
    ? runtimeModule.slice(0, -last.length)
    : runtimeModule;
  return module === "index" ? "" : module;
}
