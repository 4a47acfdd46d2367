import { isUtf8 } from "node:buffer";
import {
  type ByteString,
  isArchive,
  isAsset,
  isByteString,
  isMarked,
  isResourceReference,
  isUnknown,
  type Marked,
  type ResourceReference,
} from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import { Fault, unsupported } from "./fault.ts";
import { SIGNATURES, safeNumber } from "./wire.ts";

/** What the receiver accepts. Each is assumed unless it is `false`. */
export interface Features {
  /** Without it, a secret is sent as its plain value. */
  readonly secrets?: boolean | undefined;
  /** Without it, a reference is sent as its id, or as its URN if it has none. */
  readonly resourceReferences?: boolean | undefined;
  /** Without it, dependencies are left out: send `propertyDependencies` beside the value. */
  readonly outputValues?: boolean | undefined;
  /** Without it, a byte string is sent as text, and is an error if it is not UTF-8. */
  readonly byteStrings?: boolean | undefined;
}

/** A special value as an encoder writes it: the signature, then each field that is defined. */
export class Envelope {
  constructor(
    readonly signature: string,
    readonly fields: Readonly<Record<string, unknown>>,
  ) {}
}

/**
 * What to write for anything that is neither JSON nor unknown: an envelope, or a simpler value.
 * Both encoders ask here, so every downgrade is decided once.
 */
export function lower(node: unknown, features: Features): unknown {
  if (isMarked(node)) return lowerMarked(node, features);
  if (isResourceReference(node)) return lowerReference(node, features);
  if (isAsset(node)) return new Envelope(SIGNATURES.asset, { ...node });
  if (isArchive(node)) return new Envelope(SIGNATURES.archive, { ...node });
  if (isByteString(node)) {
    if (features.byteStrings === false) return textOf(node);
    return new Envelope(SIGNATURES.bytes, { value: Buffer.from(node.bytes).toString("base64") });
  }
  if (typeof node === "bigint") return safeNumber(node);
  throw unsupported(node);
}

function lowerMarked({ value, secret, dependencies }: Marked, features: Features): unknown {
  // An envelope would leave `undefined` out, and so say that the value is unknown.
  if (value === undefined) throw unsupported(value);
  if (dependencies.length > 0 && features.outputValues !== false) {
    return new Envelope(SIGNATURES.output, {
      value: isUnknown(value) ? undefined : value,
      secret: secret || undefined,
      dependencies,
    });
  }
  return secret && features.secrets !== false ? new Envelope(SIGNATURES.secret, { value }) : value;
}

function lowerReference(reference: ResourceReference, features: Features): unknown {
  const { id, urn } = reference;
  if (features.resourceReferences === false) return id ?? urn;
  return new Envelope(SIGNATURES.resource, { ...reference, id: isUnknown(id) ? "" : id });
}

export function textOf({ bytes }: ByteString): string {
  if (!isUtf8(bytes)) throw new Fault(catalogue("bytes-not-accepted", []));
  return Buffer.from(bytes).toString();
}
