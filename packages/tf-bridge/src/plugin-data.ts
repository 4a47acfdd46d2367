import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { join, resolve } from "node:path";
import { DiagnosticError } from "@corbel/diagnostics";
import type { Capabilities } from "@corbel/tf-client";
import { getOwn } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import { type Entry, type Extent, FILES, FORMAT, type Index } from "./data/format.ts";
import { schemaFromJson, signatureFromJson } from "./data/schema-json.ts";
import { ignoringNestedOutputs } from "./ignored-outputs.ts";
import {
  type BridgedDataSource,
  type BridgedEphemeral,
  type BridgedFunction,
  type BridgedResource,
  bridgeConfig,
  bridgeDataSource,
  bridgeEphemeral,
  bridgeFunction,
  bridgeListQuery,
  bridgeResource,
  type Member,
} from "./members.ts";
import type { Overrides } from "./overrides/types.ts";

export type { BridgedDataSource, BridgedEphemeral, BridgedFunction, BridgedResource };

/** A built plugin's view of its provider. Each member is read when it is first asked for. */
export interface BridgedPackage {
  readonly name: string;
  readonly version: string;
  /** The absolute path of the Terraform provider. */
  readonly binary: string;
  readonly capabilities: Capabilities;
  readonly config: Member;
  schemaText(): string;
  resource(token: string): BridgedResource | undefined;
  /** The resource with this Terraform name. `likelyToken` is tried before all the others. */
  resourceNamed(
    terraformName: string | undefined,
    likelyToken: string,
  ): BridgedResource | undefined;
  /** The query by which a resource is listed, if it can be. */
  listQuery(token: string): Member | undefined;
  invoke(token: string): BridgedDataSource | BridgedEphemeral | BridgedFunction | undefined;
  /** Every resource or every data source, with its token. None of them is kept in memory. */
  all(section: "resources" | "dataSources"): Iterable<readonly [string, Member]>;
}

type AnyMember = BridgedResource | BridgedDataSource | BridgedEphemeral | BridgedFunction;

/** Opens the files that `bridgePackage` gave, with the overrides that it was given. */
export function loadPlugin(folder: string, overrides: Overrides): BridgedPackage {
  const index: Index = JSON.parse(readFileSync(join(folder, FILES.index), "utf8"));
  if (index.format !== FORMAT) {
    throw new DiagnosticError(catalogue("newer-plugin-data", [], { format: index.format }));
  }

  function read<Json>([offset, length]: Extent): Json {
    const bytes = Buffer.alloc(length);
    const file = openSync(join(folder, FILES.members), "r");
    try {
      readSync(file, bytes, 0, length, offset);
    } finally {
      closeSync(file);
    }
    return JSON.parse(bytes.toString());
  }

  function bridge([section, name, ...extent]: Entry): AnyMember {
    if (section === "functions") return bridgeFunction(name, signatureFromJson(read(extent)));
    const schema = schemaFromJson(read(extent));
    if (section === "ephemeralResources") return bridgeEphemeral(name, schema, overrides);
    return section === "resources"
      ? bridgeResource(name, schema, index, overrides)
      : bridgeDataSource(name, schema, overrides);
  }

  function deprecatedEntry(token: string): Entry | undefined {
    return Object.values(index.members).find(
      ([section, name]) =>
        section === "resources" &&
        getOwn(overrides.resources ?? {}, name)?.deprecatedTokens?.includes(token),
    );
  }

  const loaded = new Map<string, AnyMember>();
  function member(token: string): AnyMember | undefined {
    const entry =
      getOwn(index.members, token) ??
      getOwn(index.ephemeralResources ?? {}, token) ??
      deprecatedEntry(token);
    if (entry && !loaded.has(token)) {
      const found = bridge(entry);
      const isSource = found.kind === "dataSource" || found.kind === "ephemeral";
      loaded.set(token, isSource ? ignoringNestedOutputs(found) : found);
    }
    return loaded.get(token);
  }

  function resource(token: string): BridgedResource | undefined {
    const found = member(token);
    return found?.kind === "resource" ? found : undefined;
  }

  return {
    name: index.name,
    version: index.version,
    binary: resolve(folder, index.binary),
    capabilities: index.capabilities,
    config: bridgeConfig(schemaFromJson(read(index.config)), index, overrides),
    schemaText: () => readFileSync(join(folder, FILES.schema), "utf8"),
    resource,
    resourceNamed(terraformName, likelyToken) {
      if (terraformName === undefined) return undefined;
      const isNamed = (token: string): boolean => {
        const [section, name] = getOwn(index.members, token) ?? [];
        return section === "resources" && name === terraformName;
      };
      const token = isNamed(likelyToken) ? likelyToken : Object.keys(index.members).find(isNamed);
      return token === undefined ? undefined : resource(token);
    },
    listQuery(token) {
      const extent = getOwn(index.listQueries ?? {}, token);
      const name = resource(token)?.terraformName;
      return extent && name ? bridgeListQuery(name, schemaFromJson(read(extent))) : undefined;
    },
    invoke(token) {
      const found = member(token);
      return found?.kind === "resource" ? undefined : found;
    },
    *all(section) {
      for (const [token, entry] of Object.entries(index.members)) {
        if (entry[0] === section) yield [token, bridge(entry) as Member];
      }
    },
  };
}
