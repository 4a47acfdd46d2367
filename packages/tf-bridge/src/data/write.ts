import type { Block, Schema } from "@corbel/cty";
import type { FunctionSignature, ProviderSchemas } from "@corbel/tf-client";
import type { Identity } from "../members.ts";
import { SECTIONS, type Tokens } from "../tokens.ts";
import { type Entry, type Extent, FILES, FORMAT, type Index } from "./format.ts";
import { schemaToJson, signatureToJson } from "./schema-json.ts";

/** One file of a bridged plugin's data. Its path is relative to the data's folder. */
export interface DataFile {
  readonly path: string;
  readonly contents: string | Uint8Array;
}

/** What a plugin reads in place of asking the provider for its schemas. */
export function dataFiles(
  about: Identity & Pick<Index, "version" | "binary">,
  schemas: ProviderSchemas,
  tokens: Tokens,
  schemaBytes: Uint8Array,
): DataFile[] {
  const lines: string[] = [];
  let size = 0;
  const append = (json: unknown): Extent => {
    const line = `${JSON.stringify(json)}\n`;
    const extent = [size, Buffer.byteLength(line)] as const;
    lines.push(line);
    size += extent[1];
    return extent;
  };

  const config = append(
    schemaToJson({ ...schemas.config, block: unrequired(schemas.config.block) }),
  );
  const members: Record<string, Entry> = {};
  const ephemeralResources: Record<string, Entry> = {};
  for (const section of SECTIONS) {
    const entries = section === "ephemeralResources" ? ephemeralResources : members;
    for (const [name, token] of tokens[section]) {
      const json =
        section === "functions"
          ? signatureToJson(schemas.functions.get(name) as FunctionSignature)
          : schemaToJson(schemas[section]?.get(name) as Schema);
      entries[token] = [section, name, ...append(json)];
    }
  }
  const listQueries: Record<string, Extent> = {};
  for (const [name, token] of tokens.resources) {
    const query = schemas.listResources?.get(name);
    if (query) listQueries[token] = append(schemaToJson(query));
  }
  const { capabilities } = schemas;
  const index: Index = {
    format: FORMAT,
    ...about,
    capabilities,
    config,
    members,
    ephemeralResources,
    listQueries,
  };
  return [
    { path: FILES.index, contents: JSON.stringify(index) },
    { path: FILES.members, contents: lines.join("") },
    { path: FILES.schema, contents: schemaBytes },
  ];
}

/**
 * SDKv2 calls a setting required only while the environment gives it no default, so what held when
 * the plugin was built may not hold where it runs. The provider itself refuses a missing one.
 */
function unrequired(block: Block): Block {
  const attributes = Array.from(block.attributes, ([key, one]) => {
    return [key, one.required ? { ...one, required: false, optional: true } : one] as const;
  });
  const blocks = Array.from(block.blocks, ([key, one]) => {
    return [key, { ...one, block: unrequired(one.block) }] as const;
  });
  return { ...block, attributes: new Map(attributes), blocks: new Map(blocks) };
}
