import {
  type Archive,
  type Asset,
  isArchive,
  isArray,
  isAsset,
  isByteString,
  isMarked,
  isObject,
  isResourceReference,
  isUnknown,
  type Value,
} from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import { inSecret, reported } from "../fault.ts";
import { textOf } from "../lower.ts";
import { mapItems, mapMembers } from "../members.ts";
import { BareArchive, BareAsset, makeOutput } from "./internals.ts";
import { toResource } from "./references.ts";

/** The marks found so far inside the Output that is being made. */
interface Gathered {
  secret: boolean;
  readonly dependencies: Set<string>;
}

/**
 * A value as Pulumi programs see it. Only the nodes that are marked or unknown become Outputs, so
 * `{ foo: "bar", hello: unknown() }` keeps `foo` plain. Assets and references become the SDK's own.
 */
export function toPulumi(value: Value): unknown {
  try {
    return convert(value, undefined, 0);
  } catch (error) {
    throw reported(error);
  }
}

/** One Output for the whole value: secret or unknown if any part is, and with every dependency. */
export function toOutput(value: Value): pulumi.Output<unknown> {
  try {
    return wholeOutput(value, 0);
  } catch (error) {
    throw reported(error);
  }
}

function wholeOutput(value: Value, depth: number): pulumi.Output<unknown> {
  const marks: Gathered = { secret: false, dependencies: new Set() };
  const contents = convert(value, marks, depth);
  return makeOutput({
    value: contents,
    secret: marks.secret,
    dependencies: [...marks.dependencies],
  });
}

/** Outputs do not nest, so inside one, marks go to `outer` instead. */
function convert(value: Value, outer: Gathered | undefined, depth: number): unknown {
  if (!outer && (isMarked(value) || isUnknown(value))) return wholeOutput(value, depth);
  if (outer && isMarked(value)) {
    outer.secret ||= value.secret;
    for (const urn of value.dependencies) outer.dependencies.add(urn);
    try {
      return convert(value.value, outer, depth);
    } catch (error) {
      throw value.secret ? inSecret(error) : error;
    }
  }
  if (isArray(value)) return mapItems(value, depth, (item) => convert(item, outer, depth + 1));
  if (isObject(value))
    return mapMembers(value, depth, (member) => convert(member, outer, depth + 1));
  if (isUnknown(value)) return pulumi.unknown;
  if (isResourceReference(value)) return toResource(value);
  if (isAsset(value)) return withHash(toAsset(value), value);
  if (isArchive(value)) return withHash(toArchive(value, depth), value);
  return isByteString(value) ? textOf(value) : value;
}

function toAsset({ text, path, uri }: Asset): pulumi.asset.Asset {
  if (text !== undefined) return new pulumi.asset.StringAsset(text);
  if (path !== undefined) return new pulumi.asset.FileAsset(path);
  return uri === undefined ? new BareAsset() : new pulumi.asset.RemoteAsset(uri);
}

function toArchive({ assets, path, uri }: Archive, depth: number): pulumi.asset.Archive {
  if (assets !== undefined) {
    return new pulumi.asset.AssetArchive(
      convert(assets, undefined, depth) as pulumi.asset.AssetMap,
    );
  }
  if (path !== undefined) return new pulumi.asset.FileArchive(path);
  return uri === undefined ? new BareArchive() : new pulumi.asset.RemoteArchive(uri);
}

function withHash(file: object, { hash }: Asset | Archive): object {
  return hash === undefined ? file : Object.assign(file, { hash });
}
