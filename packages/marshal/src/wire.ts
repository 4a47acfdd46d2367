import { type Unknown, type UnknownType, unknown } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import { Fault } from "./fault.ts";

/** An object with this key is an envelope: a special value, whose kind the key's value gives. */
export const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";

export const SIGNATURES = {
  secret: "1b47061264138c4ac30d75fd1eb44270",
  output: "d0e6a833031e9bbcd3f4e8bde6ca49a4",
  resource: "5cf8f73096256a8f31e491e813e4eb8e",
  asset: "c44067f5952c0a294b673a41bacd8c17",
  archive: "0def7320c3a5731c473e5ecbe6d01bc7",
  bytes: "803fd3297a5875dc03ca845dda5d2a98",
} as const;

export const SENTINELS: Readonly<Record<UnknownType, string>> = {
  string: "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
  boolean: "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  number: "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  array: "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  object: "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
  asset: "030794c1-ac77-496b-92df-f27374a8bd58",
  archive: "e48ece36-62e2-4504-bad9-02848725956a",
};

const SENTINEL_LENGTH = 36;
const UNKNOWNS = new Map(
  Object.entries(SENTINELS).map(([type, text]) => [text, unknown(type as UnknownType)]),
);

/** What a string on the wire means. */
export function fromWireText(text: string): string | Unknown {
  return text.length === SENTINEL_LENGTH ? (UNKNOWNS.get(text) ?? text) : text;
}

/** Refuses a user's string that the receiver would take for an unknown. */
export function checkNotSentinel(text: string): void {
  if (fromWireText(text) !== text) throw reserved("the string that stands for an unknown value");
}

export function reservedKey(): Fault {
  return reserved("the key that marks a special value");
}

function reserved(what: string): Fault {
  return new Fault(catalogue("reserved-text", [], { what }));
}

export function checkWellFormed(text: string): string {
  if (!text.isWellFormed()) throw new Fault(catalogue("lone-surrogate", []));
  return text;
}

export function safeNumber(value: bigint): number {
  if (!Number.isSafeInteger(Number(value))) throw new Fault(catalogue("unsafe-integer", []));
  return Number(value);
}

/** The protobuf tags (field number and wire type) of Struct, its map entries, Value and ListValue. */
export const TAG = {
  entry: 0x0a,
  key: 0x0a,
  value: 0x12,
  item: 0x0a,
  null: 0x08,
  number: 0x11,
  string: 0x1a,
  boolean: 0x20,
  struct: 0x2a,
  list: 0x32,
} as const;
