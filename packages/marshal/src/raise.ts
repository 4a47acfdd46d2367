import {
  type Archive,
  type Asset,
  archive,
  asset,
  byteString,
  containsUnknown,
  isArchive,
  isArray,
  isAsset,
  isObject,
  isUnknown,
  mark,
  type Properties,
  removeMarks,
  resourceReference,
  secret,
  unknown,
  type Value,
} from "@corbel/values";
import { malformed } from "./fault.ts";
import { SIGNATURES } from "./wire.ts";

/** The value that an envelope stands for, given its decoded fields. Both decoders ask here. */
export function raise(signature: unknown, fields: Properties): Value {
  switch (signature) {
    case SIGNATURES.secret:
      if (fields.value === undefined) throw malformed("a secret has no value");
      return secret(fields.value);
    case SIGNATURES.output:
      return raiseOutput(fields);
    case SIGNATURES.resource:
      return withMarksOutside(fields, raiseReference);
    case SIGNATURES.asset:
      return withMarksOutside(fields, raiseAsset);
    case SIGNATURES.archive:
      return withMarksOutside(fields, raiseArchive);
    case SIGNATURES.bytes:
      return raiseBytes(fields);
    default:
      throw malformed("a special value has a signature that this version does not know");
  }
}

function raiseOutput({ value = unknown(), secret = false, dependencies = [] }: Properties): Value {
  if (typeof secret !== "boolean") throw malformed("an output value's secret is not a boolean");
  if (!isArray(dependencies) || !dependencies.every((urn) => typeof urn === "string")) {
    throw malformed("an output value's dependencies are not a list of URNs");
  }
  return mark(value, { secret, dependencies });
}

/** A program can put an Output in an asset or an id. Their fields hold no marks, so the node does. */
function withMarksOutside(fields: Properties, build: (bare: Properties) => Value): Value {
  const { value, marks } = removeMarks(fields);
  return mark(build(value), {
    secret: marks.some(({ secret }) => secret),
    dependencies: marks.flatMap(({ dependencies = [] }) => dependencies),
  });
}

function raiseReference(fields: Properties): Value {
  if (isUnknown(fields.urn)) return unknown();
  const urn = textField(fields, "urn");
  if (urn === undefined) throw malformed("a resource reference has no urn");
  return resourceReference({
    urn,
    id: isUnknown(fields.id) ? unknown() : textField(fields, "id"),
    packageVersion: textField(fields, "packageVersion"),
    name: textField(fields, "name"),
    type: textField(fields, "type"),
  });
}

function raiseAsset(fields: Properties): Value {
  if (containsUnknown(fields)) return unknown("asset");
  const text = textField(fields, "text");
  const { located, ...place } = placeOf(fields, Boolean(text));
  return asset({ ...place, text: located ? undefined : text });
}

function raiseArchive(fields: Properties): Value {
  if (containsUnknown(fields)) return unknown("archive");
  const assets = fields.assets ?? undefined;
  if (assets !== undefined && !isFileMap(assets)) {
    throw malformed("an archive holds something other than assets and archives");
  }
  const { located, ...place } = placeOf(fields, Object.keys(assets ?? {}).length > 0);
  return archive({ ...place, assets: located ? undefined : assets });
}

function isFileMap(value: Value): value is Readonly<Record<string, Asset | Archive>> {
  return isObject(value) && Object.values(value).every((file) => isAsset(file) || isArchive(file));
}

/** Some senders write the sources that they do not use as empty, so only a full one counts. */
function placeOf(fields: Properties, hasContents: boolean) {
  const [hash, path, uri] = ["hash", "path", "uri"].map((name) => textField(fields, name));
  if ([hasContents, path, uri].filter(Boolean).length > 1) {
    throw malformed("an asset or archive has more than one source");
  }
  return { hash, path, uri, located: Boolean(path || uri) };
}

function raiseBytes(fields: Properties): Value {
  const text = textField(fields, "value");
  const bytes = Buffer.from(text ?? "", "base64");
  // Node skips what is not base64, so only writing it back shows that all of it was read.
  if (bytes.toString("base64") !== text) throw malformed("a byte string is not padded base64");
  return byteString(bytes);
}

function textField(fields: Properties, name: string): string | undefined {
  const field = fields[name];
  if (field === undefined || typeof field === "string") return field;
  throw malformed(`the ${name} of a special value is not a string`);
}
