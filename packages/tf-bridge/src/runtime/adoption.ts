// Reads the state that Pulumi's own Terraform bridge stores.
import { blockType, cty, encodeJson, mapMembers, parseNumber } from "@corbel/cty";
import type { StoredState } from "@corbel/tf-client";
import { DEFAULTS_KEY, toTerraform } from "@corbel/tf-values";
import {
  getOwn,
  isArchive,
  isArray,
  isAsset,
  isObject,
  type Properties,
  removeMarks,
  type Value,
} from "@corbel/values";
import type { BridgedResource } from "../plugin-data.ts";
import type { Assets } from "./assets.ts";
import { MISSING_ID } from "./id.ts";
import { damaged, readJsonOutput } from "./stored-state.ts";

const META_KEY = "__meta";
const DELTA_KEY = "__pulumi_raw_state_delta";
export const UPSTREAM_KEYS: readonly string[] = [META_KEY, DELTA_KEY, DEFAULTS_KEY];

/** How the Terraform JSON differs from the outputs at one node. It has at most one key. */
interface Delta {
  readonly obj?: { ps?: Deltas; renamed?: Record<string, string>; ignored?: string[] };
  readonly map?: { el?: Deltas };
  readonly arr?: { el?: Deltas };
  readonly plu?: { i?: Delta };
  readonly num?: object;
  readonly replace?: { raw?: Value };
  readonly asset?: { kind?: number };
}

type Deltas = Record<string, Delta>;

/** The Terraform state behind outputs that hold no record of ours. */
export function adopt(
  member: BridgedResource,
  stored: { readonly id: string; readonly state: Properties; readonly isLookup: boolean },
  assets: Assets,
): StoredState {
  const outputs = removeMarks(stored.state).value;
  const {
    schema_version: version,
    private_state: data,
    ...rest
  } = readJsonOutput(outputs, META_KEY) ?? {};
  // What a user gives to `get` is in today's shape. Upstream leaves out a version of 0.
  const schemaVersion = Number(version ?? (stored.isLookup ? member.schema.version : 0));
  if (!Number.isInteger(schemaVersion)) throw damaged(META_KEY);
  // For SDKv2, the private data is the rest of the object.
  const own =
    Object.keys(rest).length > 0 ? Buffer.from(JSON.stringify(rest)).toString("base64") : undefined;
  const delta = outputs[DELTA_KEY] as Delta | undefined;
  return {
    version: schemaVersion,
    json: delta ? rebuild(delta, outputs, assets) : convert(member, outputs, stored.id, assets),
    private: typeof data === "string" ? data : own,
  };
}

function convert(
  { mapping, schema, idKey }: BridgedResource,
  outputs: Properties,
  id: string,
  assets: Assets,
): string {
  const state = toTerraform(mapping, outputs, { as: "state", readAsset: assets.read });
  const type = blockType(schema.block);
  const takesId = id !== MISSING_ID && type.attributes.get(idKey ?? "")?.kind === "string";
  const withId = mapMembers(state, (value, key) =>
    takesId && key === idKey && value.kind === "null" ? cty.string(id) : value,
  );
  return encodeJson(withId, type);
}

/** Gives JSON text, in which long numbers stay exact. It needs no schema, so any old shape works. */
function rebuild(delta: Delta | undefined, value: Value, assets: Assets): string {
  const { obj, map, arr, plu, num, replace, asset } = delta ?? {};
  const child = (
    deltas: Deltas | undefined,
    key: string | number,
    member: Value | undefined,
  ): string => rebuild(getOwn(deltas ?? {}, String(key)), member ?? null, assets);

  if (replace) return JSON.stringify(replace.raw ?? null);
  if (plu) return value === null ? "[]" : `[${rebuild(plu.i, value, assets)}]`;
  if (obj && isObject(value)) {
    const skipped = [...UPSTREAM_KEYS, ...(obj.ignored ?? [])];
    const present = Object.keys(value).filter((key) => !skipped.includes(key));
    const keys = [...new Set([...present, ...Object.keys(obj.ps ?? {})])];
    const nameOf = (key: string): string => getOwn(obj.renamed ?? {}, key) ?? snakeCase(key);
    // The Pulumi ID may sit beside an attribute that was renamed from `id`, which then wins.
    const ordered = keys.sort((a, b) => Number(b === "id") - Number(a === "id"));
    return objectText(ordered.map((key) => [nameOf(key), child(obj.ps, key, getOwn(value, key))]));
  }
  if (map && isObject(value)) {
    return objectText(
      Object.entries(value).map(([key, member]) => [key, child(map.el, key, member)]),
    );
  }
  if (asset && (isAsset(value) || isArchive(value))) {
    return JSON.stringify(assets.read(value, (asset.kind ?? 0) % 2 === 0 ? "file" : "bytes"));
  }
  const exact = num && typeof value === "string" && parseNumber(value);
  if (exact) return exact.decimal;
  if (!obj && !map && !asset && !num) {
    if (isArray(value)) return `[${value.map((member, index) => child(arr?.el, index, member))}]`;
    if (!arr && (value === null || typeof value !== "object")) return JSON.stringify(value);
  }
  throw damaged(DELTA_KEY);
}

function objectText(entries: [string, string][]): string {
  return `{${Array.from(new Map(entries), ([key, json]) => `${JSON.stringify(key)}:${json}`)}}`;
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital, at) => (at > 0 ? "_" : "") + capital.toLowerCase());
}
