// These constants repeat marshal's on purpose: a generator that shared them could not catch a slip.

/** A Pulumi value in its JSON wire form, with envelopes and sentinels. */
export type WireValue = null | boolean | number | string | WireValue[] | WireProperties;

/** An object of properties in the form that the engine sends, as plain JSON data. */
export interface WireProperties {
  [key: string]: WireValue;
}

export const SIGNATURE = "4dabf18193072939515e22adb298388d";
export const SECRET = "1b47061264138c4ac30d75fd1eb44270";
export const OUTPUT = "d0e6a833031e9bbcd3f4e8bde6ca49a4";
export const REFERENCE = "5cf8f73096256a8f31e491e813e4eb8e";
export const ASSET = "c44067f5952c0a294b673a41bacd8c17";
export const ARCHIVE = "0def7320c3a5731c473e5ecbe6d01bc7";
export const BYTES = "803fd3297a5875dc03ca845dda5d2a98";

/** The usual spelling of an unknown value of any type. */
export const WIRE_UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

export const SENTINELS: readonly string[] = [
  WIRE_UNKNOWN,
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
  "030794c1-ac77-496b-92df-f27374a8bd58",
  "e48ece36-62e2-4504-bad9-02848725956a",
];

/** Wraps a value as a secret, in the form that the engine sends. */
export function wireSecret(value: WireValue): WireProperties {
  return { [SIGNATURE]: SECRET, value };
}

/** An output value. It is unknown unless it has a `value`. */
export function wireOutput(fields: {
  readonly value?: WireValue;
  readonly secret?: boolean;
  readonly dependencies?: string[];
}): WireProperties {
  return { [SIGNATURE]: OUTPUT, ...fields };
}

export function signatureOf(value: WireValue): WireValue | undefined {
  return isRecord(value) ? value[SIGNATURE] : undefined;
}

export function isRecord(value: unknown): value is WireProperties {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
