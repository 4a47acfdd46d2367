import { parseNumber } from "@corbel/cty";
import {
  isArray,
  isEngineSetting,
  isObject,
  mark,
  type Properties,
  secret,
  unmark,
  type Value,
} from "@corbel/values";
import { type Mapping, type ObjectMapping, shown, showsArray } from "./mapping.ts";
import { exactNumber, parseBoolean } from "./primitives.ts";
import { rewriteMembers } from "./traverse.ts";

/**
 * Reads a provider's configuration as the engine sends it: among keys of the engine's own, and
 * with anything but a string possibly as JSON text. Text that does not parse is left to fail later.
 */
export function decodeConfig(mapping: ObjectMapping, config: Properties): Properties {
  const own = Object.entries(config).filter(
    ([name]) => mapping.byName.has(name) || !isEngineSetting(name, { parameterized: true }),
  );
  return rewriteMembers(mapping, Object.fromEntries(own), (member) => {
    const marks = unmark(member.value);
    if (typeof marks.value !== "string") return member.value;
    const parsed = parseText(member.mapping, marks.value);
    return parsed === undefined ? member.value : mark(parsed, marks);
  }) as Properties;
}

/** Reads text as the mapping's Pulumi type, if it can be. Empty text is the type's zero value. */
export function parseText(mapping: Mapping, text: string): Value | undefined {
  const visible = shown(mapping);
  if (visible.kind === "asset") return text;
  if (visible.kind === "dynamic") return parseJson(text) ?? text;
  if (visible.kind === "primitive") {
    if (visible.pulumi === "string") return text;
    if (visible.pulumi === "boolean") return text === "" ? false : parseBoolean(text);
    // A number that a double would round stays text, which converts exactly.
    return text === "" ? 0 : (exactNumber(text) ?? parseNumber(text)?.decimal);
  }
  if (text === "") return showsArray(mapping) ? [] : {};
  const parsed = parseJson(text);
  if (parsed === undefined || parsed === null) return parsed;
  return (showsArray(mapping) ? isArray : isObject)(unmark(parsed).value) ? parsed : undefined;
}

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

function parseJson(text: string): Value | undefined {
  try {
    return JSON.parse(text, (_key, node: Value) =>
      isObject(node) && node[SIGNATURE_KEY] === SECRET_SIGNATURE
        ? secret(node.value ?? null)
        : node,
    );
  } catch {
    return undefined;
  }
}
