import {
  isMarked,
  isObject,
  kindOf,
  MAX_DEPTH,
  mark,
  type Properties,
  setOwn,
  unknown,
  type Value,
} from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import { inMember, inSecret, reported, tooDeep, unsupported } from "../fault.ts";
import { raise } from "../raise.ts";
import { SIGNATURES, safeNumber } from "../wire.ts";
import { contentsOf, type OutputParts, readOutput } from "./internals.ts";
import { originOf } from "./references.ts";

/**
 * Awaits every promise and Output in a Pulumi program's input, and keeps what each Output knew on
 * its own node. `undefined` is left out of an object, and is null anywhere else.
 */
export async function fromPulumi(input: unknown): Promise<Value> {
  try {
    return (await convert(input, 0)) ?? null;
  } catch (error) {
    throw reported(error);
  }
}

/** As `fromPulumi`, for a resource's inputs or outputs. */
export async function propertiesFromPulumi(inputs: object): Promise<Properties> {
  const properties = await fromPulumi(inputs);
  if (!isObject(properties)) throw new TypeError("Properties must be a plain object.");
  return properties;
}

async function convert(pending: unknown, depth: number): Promise<Value | undefined> {
  const input: unknown = await pending;
  if (typeof input === "bigint") return safeNumber(input);
  if (typeof input === "function" || typeof input === "symbol") throw unsupported(input);
  if (typeof input !== "object" || input === null) return input as Value | undefined;
  if (pulumi.Output.isInstance(input)) return fromMarked(await readOutput(input), depth);
  if (isMarked(input)) return fromMarked(input, depth);
  if (pulumi.isUnknown(input)) return unknown();
  if (pulumi.Resource.isInstance(input)) return originOf(input) ?? fromResource(input, depth);
  if (pulumi.asset.Asset.isInstance(input)) {
    return raise(SIGNATURES.asset, await fromObject(input, depth));
  }
  if (pulumi.asset.Archive.isInstance(input)) {
    return raise(SIGNATURES.archive, await fromObject(input, depth));
  }
  if (Array.isArray(input)) return fromArray(input, depth);
  if (!isObject(input) && kindOf(input) !== undefined) return input as Value;
  // Programs do pass instances of their own classes. Built-in ones keep their data out of reach.
  if (Object.prototype.toString.call(input) !== "[object Object]") throw unsupported(input);
  return fromObject(input, depth);
}

async function fromMarked(parts: OutputParts, depth: number): Promise<Value> {
  try {
    return mark((await convert(parts.value, depth)) ?? null, parts);
  } catch (error) {
    throw parts.secret ? inSecret(error) : error;
  }
}

async function fromResource(resource: pulumi.Resource, depth: number): Promise<Value> {
  const fields: Record<string, unknown> = { urn: await contentsOf(resource.urn) };
  if (pulumi.CustomResource.isInstance(resource)) {
    // A stand-in for a dependency has no id at all, which is as good as an unknown one.
    fields.id = (resource.id && (await contentsOf(resource.id))) ?? "";
  }
  return raise(SIGNATURES.resource, await fromObject(fields, depth));
}

async function fromArray(list: unknown[], depth: number): Promise<Value[]> {
  const results: Value[] = [];
  for (const item of list)
    results.push((await fromMember(item, results.length, list, depth)) ?? null);
  return results;
}

async function fromObject(object: object, depth: number): Promise<Properties> {
  const results: Record<string, Value> = {};
  for (const [key, member] of Object.entries(object)) {
    const value = await fromMember(member, key, object, depth);
    if (value !== undefined) setOwn(results, key, value);
  }
  return results;
}

async function fromMember(
  member: unknown,
  step: string | number,
  container: object,
  depth: number,
): Promise<Value | undefined> {
  if (depth >= MAX_DEPTH) throw tooDeep();
  try {
    return await convert(member, depth + 1);
  } catch (error) {
    throw inMember(error, step, container);
  }
}
