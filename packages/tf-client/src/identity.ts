import { decodeJson, encodeJson, encodeMsgpack, isWhollyKnown } from "@corbel/cty";
import { DiagnosticError } from "@corbel/diagnostics";
import { calls } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import { type Channel, decodeValue, type Msgpack } from "./channel.ts";
import type { Connection } from "./connection.ts";
import type { EncodedIdentity } from "./gen/calls_pb.ts";
import { type IdentitySchema, readIdentities, type SchemaTable } from "./schemas.ts";
import type { Identity } from "./state.ts";

const tables = new WeakMap<Connection, Promise<SchemaTable<IdentitySchema>>>();

/** The identities of one resource type. Their schemas are fetched only once one is met. */
export class Identities {
  readonly #channel: Channel;
  readonly #name: string;

  constructor(channel: Channel, name: string) {
    this.#channel = channel;
    this.#name = name;
  }

  async encode(
    identity: Pick<Identity, "json"> | undefined,
  ): Promise<{ data: Msgpack } | undefined> {
    const schema = identity && (await this.#schema());
    if (!schema) return undefined;
    return {
      data: { msgpack: encodeMsgpack(decodeJson(identity.json, schema.type), schema.type) },
    };
  }

  async decode(encoded: EncodedIdentity | undefined): Promise<Identity | undefined> {
    const schema = encoded?.data && (await this.#schema());
    if (!schema) return undefined;
    const value = decodeValue(encoded.data, schema.type);
    if (value.kind === "null" || !isWhollyKnown(value)) return undefined;
    return { version: schema.version, json: encodeJson(value, schema.type) };
  }

  async upgrade(identity: Identity | undefined): Promise<Identity | undefined> {
    const schema = identity && (await this.#schema());
    if (!schema) return undefined;
    if (identity.version === schema.version) return identity;
    checkVersion(`${this.#name}'s identity`, identity.version, schema.version);
    const response = await this.#channel.connection.call(calls.upgradeIdentity, {
      name: this.#name,
      version: BigInt(identity.version),
      stored: { json: Buffer.from(identity.json) },
    });
    return this.decode(this.#channel.accept(response).identity);
  }

  async #schema(): Promise<IdentitySchema | undefined> {
    const { connection } = this.#channel;
    const table =
      tables.get(connection) ??
      connection
        .call(calls.identities, {})
        .then((response) => readIdentities(this.#channel.accept(response)));
    tables.set(connection, table);
    return (await table).get(this.#name);
  }
}

export function checkVersion(name: string, stored: number, known: number): void {
  if (stored > known)
    throw new DiagnosticError(catalogue("newer-state", [], { name, stored, known }));
}
