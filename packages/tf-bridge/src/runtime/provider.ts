import { DiagnosticError } from "@corbel/diagnostics";
import type { Context, Provider, ResourceRequest } from "@corbel/provider/host";
import type { Provider as Terraform } from "@corbel/tf-client";
import type { ObjectMapping } from "@corbel/tf-values";
import type { BridgedPackage } from "../plugin-data.ts";
import { Assets } from "./assets.ts";
import { catalogue } from "./catalogue.ts";
import { checkConfig, configure, diffConfig } from "./config.ts";
import { callFunction, readDataSource } from "./invoke.ts";
import { type Bridge, Operation } from "./operation.ts";
import { ResourceOperation } from "./resource.ts";

/** Answers the engine through a Terraform provider, which may still be starting. */
export function bridgeProvider(
  plugin: BridgedPackage,
  starting: Promise<Terraform>,
  env: Bridge["env"],
): Provider {
  const assets = new Assets();
  let bridge: Bridge | undefined;

  async function begin(mapping: ObjectMapping, context: Context): Promise<Operation> {
    const terraform = await starting;
    bridge ??= { terraform, assets, env, config: {} };
    return new Operation(bridge, mapping, context);
  }

  async function resource({ type }: ResourceRequest, context: Context): Promise<ResourceOperation> {
    const member = plugin.resource(type) ?? refuse(type);
    const operation = await begin(member.mapping, context);
    const options = { schema: member.schema, onWarning: operation.onWarning };
    const client = await operation.bridge.terraform.resource(member.terraformName, options);
    return new ResourceOperation(operation, member, client);
  }

  function refuse(token: string): never {
    throw new DiagnosticError(catalogue("unknown-token", [], { token, name: plugin.name }));
  }

  const settings = plugin.config.mapping;
  return {
    version: plugin.version,
    schema: plugin.schemaText,
    // For an inline program, the engine takes a default provider's parameters from the stack. One
    // that upstream's dynamic bridge wrote has some, naming the provider that we already hold.
    parameterize(request) {
      if ("args" in request) throw new DiagnosticError(catalogue("no-parameters", []));
      return { name: plugin.name, version: request.version };
    },
    checkConfig: async (request, context) => checkConfig(await begin(settings, context), request),
    diffConfig: (request) => diffConfig(settings, request),
    configure: async (config, context) => configure(await begin(settings, context), config),
    check: async (request, context) => (await resource(request, context)).check(request),
    diff: async (request, context) => (await resource(request, context)).diff(request),
    create: async (request, context) => (await resource(request, context)).create(request),
    read: async (request, context) => (await resource(request, context)).read(request),
    update: async (request, context) => (await resource(request, context)).update(request),
    delete: async (request, context) => (await resource(request, context)).delete(request),
    async invoke({ token, args }, context) {
      const member = plugin.invoke(token) ?? refuse(token);
      return member.kind === "function"
        ? callFunction(await begin(member.parameters, context), member, args)
        : readDataSource(await begin(member.mapping, context), member, args);
    },
    async close() {
      assets.close();
      await (await starting.catch(() => undefined))?.close();
    },
  };
}
