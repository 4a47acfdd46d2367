import { setTimeout as delay } from "node:timers/promises";
import type { CtyValue } from "@corbel/cty";
import { type Diagnostic, DiagnosticError, didYouMean, hasErrors } from "@corbel/diagnostics";
import type {
  DataSource,
  EphemeralResource,
  ListResource,
  ListResourceOptions,
  MemberOptions,
  Resource,
  StartedProvider,
  StartOptions,
  WarningOptions,
} from "./api.ts";
import { CLIENT_FEATURES, calls, NULL } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import { Channel, readFindings, requireKnown } from "./channel.ts";
import { Connection } from "./connection.ts";
import { ephemeralResource } from "./ephemeral.ts";
import { callFunction } from "./functions.ts";
import type { Lease } from "./lease.ts";
import { listResource } from "./list.ts";
import type { Address, ProviderProcess } from "./process.ts";
import { ResourceClient } from "./resource.ts";
import {
  type FunctionSignature,
  type ProviderSchemas,
  readSchemas,
  type SchemaTable,
} from "./schemas.ts";

/** Some providers check it. This is the first version with every feature that we use. */
const TERRAFORM_VERSION = "1.12.0";

/** How long `close` waits for ephemeral resources to close. */
const CLOSE_MILLISECONDS = 10_000;

type Basics = NonNullable<StartOptions["cached"]>;

export class ProviderClient implements StartedProvider {
  readonly protocol: 5 | 6;
  readonly pid: number;
  readonly folder: string;
  readonly #connection: Connection;
  readonly #cached: Basics | undefined;
  readonly #leases = new Set<Lease>();
  #stopped: Promise<unknown> | undefined;
  #schemas: Promise<ProviderSchemas> | undefined;

  constructor(process: ProviderProcess, address: Address, cached: Basics | undefined) {
    this.protocol = address.protocol;
    this.pid = process.pid;
    this.folder = process.folder;
    this.#connection = new Connection(process, address);
    this.#cached = cached;
  }

  schemas(): Promise<ProviderSchemas> {
    this.#schemas ??= this.#connection.call(calls.schemas, {}).then((response) => {
      const diagnostics = readFindings(response.findings, this.#connection);
      if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
      return readSchemas(response, this.protocol);
    });
    return this.#schemas;
  }

  async validateConfig(config: CtyValue): Promise<readonly Diagnostic[]> {
    const channel = new Channel(this.#connection, (await this.#basics()).config.block, {});
    return channel.validate(config, (config) =>
      this.#connection.call(calls.validateConfig, { config }),
    );
  }

  async configure(given: CtyValue, options: WarningOptions = {}): Promise<void> {
    const channel = new Channel(this.#connection, (await this.#basics()).config.block, options);
    const config = channel.encode(channel.convert(given));
    this.#connection.secrets.keepCurrent();
    const request = { terraformVersion: TERRAFORM_VERSION, config, features: CLIENT_FEATURES };
    channel.accept(await this.#connection.call(calls.configure, request));
  }

  async resource(name: string, options: MemberOptions = {}): Promise<Resource> {
    const { capabilities } = await this.#basics();
    const schema = options.schema ?? find((await this.schemas()).resources, "resource", name);
    const channel = new Channel(this.#connection, schema.block, options);
    return new ResourceClient(name, schema, channel, capabilities);
  }

  async dataSource(name: string, options: MemberOptions = {}): Promise<DataSource> {
    await this.#basics();
    const schema = options.schema ?? find((await this.schemas()).dataSources, "data source", name);
    const connection = this.#connection;
    const channel = new Channel(connection, schema.block, options);
    return {
      name,
      schema,
      validate: (config) =>
        channel.validate(config, (config) => connection.call(calls.validateData, { name, config })),
      async read(given) {
        requireKnown(given);
        const config = channel.encode(channel.convert(given));
        const request = { name, config, meta: NULL, features: CLIENT_FEATURES };
        return channel.decode(channel.accept(await connection.call(calls.readData, request)).value);
      },
    };
  }

  async ephemeralResource(name: string, options: MemberOptions = {}): Promise<EphemeralResource> {
    await this.#basics();
    const schema =
      options.schema ?? find((await this.schemas()).ephemeralResources, "ephemeral resource", name);
    const channel = new Channel(this.#connection, schema.block, options);
    return ephemeralResource(name, schema, channel, this.#leases);
  }

  async closeEphemeralResources(): Promise<void> {
    // A stop that is on its way would cut the closing short too.
    await this.#stopped;
    const leases = [...this.#leases];
    await Promise.all(leases.map((lease) => lease.closeOrWarn()));
    for (const lease of leases) this.#leases.delete(lease);
  }

  async listResource(name: string, options: ListResourceOptions = {}): Promise<ListResource> {
    await this.#basics();
    const schema =
      options.schema ?? find((await this.schemas()).listResources, "list resource", name);
    const { block } =
      options.resourceSchema ?? find((await this.schemas()).resources, "resource", name);
    const queries = new Channel(this.#connection, schema.block, options);
    return listResource(name, schema, queries, new Channel(this.#connection, block, options));
  }

  async callFunction(
    name: string,
    args: readonly CtyValue[],
    options: { readonly signature?: FunctionSignature } = {},
  ): Promise<CtyValue> {
    await this.#basics();
    const signature = options.signature ?? find((await this.schemas()).functions, "function", name);
    return callFunction(this.#connection, name, signature, args);
  }

  conceal(secret: string): void {
    this.#connection.secrets.add(secret.normalize("NFC"));
  }

  async stop(): Promise<void> {
    const stopping = this.#connection.call(calls.stop, {});
    this.#stopped = Promise.allSettled([this.#stopped, stopping]);
    await stopping;
  }

  async close(): Promise<void> {
    if (this.#leases.size > 0) {
      const patience = delay(CLOSE_MILLISECONDS, undefined, { ref: false });
      await Promise.race([this.closeEphemeralResources(), patience]);
    }
    return this.#connection.close();
  }

  /** Every other call waits for this, since some providers set themselves up in the schema call. */
  #basics(): Basics | Promise<Basics> {
    return this.#cached?.capabilities.schemaOptional ? this.#cached : this.schemas();
  }
}

function find<T>(table: SchemaTable<T> | undefined, kind: string, name: string): T {
  const found = table?.get(name);
  if (found) return found;
  const hint = didYouMean(name, table?.names ?? []);
  throw new DiagnosticError(catalogue("no-such-member", [], { kind, name, hint }));
}
