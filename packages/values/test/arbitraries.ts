import { type WireValue, wireProperties, wireValue } from "@corbel/testkit";
import {
  archive,
  asset,
  byteString,
  mark,
  type Properties,
  resourceReference,
  secret,
  unknown,
  type Value,
} from "../src/index.ts";

const SIGNATURE = "4dabf18193072939515e22adb298388d";

/** A few lines in place of marshal, which depends on this package. */
function fromWire(wire: WireValue): Value {
  if (typeof wire === "string") return /^[0-9a-f-]{36}$/.test(wire) ? unknown() : wire;
  if (typeof wire !== "object" || wire === null) return wire;
  if (Array.isArray(wire)) return wire.map(fromWire);
  const fields: any = Object.fromEntries(Object.entries(wire).map(([k, v]) => [k, fromWire(v)]));
  const build: Record<string, () => Value> = {
    "1b47": () => secret(fields.value),
    d0e6: () => mark("value" in fields ? fields.value : unknown(), fields),
    "5cf8": () => resourceReference(fields),
    c440: () => asset(fields),
    "0def": () => archive(fields),
    "803f": () => byteString(Buffer.from(fields.value, "base64")),
  };
  return SIGNATURE in fields ? build[fields[SIGNATURE].slice(0, 4)]!() : fields;
}

export const anyValue = wireValue().map(fromWire);
export const anyProperties = wireProperties().map((wire) => fromWire(wire) as Properties);
export const unmarkedValue = wireValue({ secrets: false, outputValues: false }).map(fromWire);
