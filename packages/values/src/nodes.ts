import { INSPECT, secretsAndUnknownsCannotBeCopied } from "./guard.ts";
import {
  type Archive,
  type Asset,
  type ByteString,
  KIND,
  type ResourceReference,
  type Unknown,
  type UnknownType,
} from "./value.ts";

/** A node's public fields, where an optional one may also be given as `undefined`. */
type Fields<Node> = {
  [Key in keyof Node as Exclude<Key, symbol>]: undefined extends Node[Key]
    ? Node[Key] | undefined
    : Node[Key];
};

class UnknownNode implements Unknown {
  readonly toJSON = secretsAndUnknownsCannotBeCopied;
  readonly [INSPECT] = secretsAndUnknownsCannotBeCopied;

  constructor(readonly type: UnknownType) {}

  get [KIND](): "unknown" {
    return "unknown";
  }

  toString(): string {
    return "[unknown]";
  }
}

/** Makes a value that is not known yet, as in a preview. `type` is the kind that it will have. */
export function unknown(type: UnknownType = "string"): Unknown {
  return new UnknownNode(type);
}

/** An empty `hash`, `path` or `uri` is none, as on the wire. An empty `text` is an empty file. */
export function asset({ hash, text, path, uri }: Fields<Asset> = {}): Asset {
  const source = oneSource({ text, path: path || undefined, uri: uri || undefined });
  return { [KIND]: "asset", ...(hash && { hash }), ...source };
}

/** Makes an archive from one of `assets`, `path` and `uri`, or with only a `hash`. */
export function archive({ hash, assets, path, uri }: Fields<Archive> = {}): Archive {
  const source = oneSource({ assets, path: path || undefined, uri: uri || undefined });
  return { [KIND]: "archive", ...(hash && { hash }), ...source };
}

/** An empty `id` means an unknown one, as it does on the wire. */
export function resourceReference(fields: Fields<ResourceReference>): ResourceReference {
  const { urn, packageVersion, name, type } = fields;
  const id = fields.id === "" ? unknown() : fields.id;
  return { [KIND]: "resource", urn, ...defined({ id, packageVersion, name, type }) };
}

/** Makes a string that need not be valid UTF-8, from a copy of its bytes. */
export function byteString(bytes: Uint8Array): ByteString {
  return { [KIND]: "bytes", bytes: new Uint8Array(bytes) };
}

type Defined<Given> = { [Key in keyof Given]?: Exclude<Given[Key], undefined> };

function defined<Given extends object>(fields: Given): Defined<Given> {
  const result: Partial<Given> = {};
  for (const key in fields) if (fields[key] !== undefined) result[key] = fields[key];
  return result as Defined<Given>;
}

function oneSource<Given extends object>(sources: Given): Defined<Given> {
  const given = defined(sources);
  if (Object.keys(given).length > 1) {
    throw new TypeError(`Give at most one of ${Object.keys(sources).join(", ")}.`);
  }
  return given;
}
