import { DiagnosticError } from "@corbel/diagnostics";
import type { Context, Provider, ResourceRequest } from "@corbel/provider/host";
import type { StartedProvider } from "@corbel/tf-client";
import type { ObjectMapping } from "@corbel/tf-values";
import { configMethodToken } from "../config-method.ts";
import type { BridgedPackage } from "../plugin-data.ts";
import { Assets } from "./assets.ts";
import { catalogue } from "./catalogue.ts";
import { checkConfig, configure, diffConfig, terraformConfig } from "./config.ts";
import { converterMapping } from "./converter-mapping.ts";
import { callFunction, openEphemeral, readDataSource } from "./invoke.ts";
import { listObjects } from "./list.ts";
import { type Bridge, Operation } from "./operation.ts";
import { ResourceOperation } from "./resource.ts";
import { storedType } from "./stored-state.ts";

/** Answers the engine through a Terraform provider, which may still be starting. */
export function bridgeProvider(
  plugin: BridgedPackage,
  starting: Promise<StartedProvider>,
  env: Bridge["env"],
): Provider {
  let bridge: Bridge | undefined;

  async function begin(mapping: ObjectMapping, context: Context): Promise<Operation> {
    const terraform = await starting;
    bridge ??= {
      terraform,
      assets: new Assets(terraform.folder),
      env,
      config: {},
      listedIds: new Map(),
    };
    return new Operation(bridge, mapping, context);
  }

  async function resource(
    { type }: ResourceRequest,
    context: Context,
    member = plugin.resource(type) ?? refuse(type),
  ): Promise<ResourceOperation> {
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
    // Pulumi's first converter called Terraform "tf".
    mappings: (key) =>
      key === "terraform" || key === "tf"
        ? [{ provider: plugin.config.terraformName, data: () => converterMapping(plugin) }]
        : [],
    checkConfig: async (request, context) => checkConfig(await begin(settings, context), request),
    diffConfig: (request) => diffConfig(settings, request),
    configure: async (config, context) => configure(await begin(settings, context), config),
    check: async (request, context) => (await resource(request, context)).check(request),
    diff: async (request, context) => (await resource(request, context)).diff(request),
    create: async (request, context) => (await resource(request, context)).create(request),
    read: async (request, context) => (await resource(request, context)).read(request),
    update: async (request, context) => (await resource(request, context)).update(request),
    async delete(request, context) {
      // An alias may have given the object a type that it was never moved to.
      const member = plugin.resourceNamed(storedType(request.state), request.type);
      await (await resource(request, context, member)).delete(request);
    },
    async *list(request, context) {
      const { token } = request;
      const [member, query] = [plugin.resource(token) ?? refuse(token), plugin.listQuery(token)];
      if (!query) throw new DiagnosticError(catalogue("not-listable", [], token));
      yield* listObjects(await begin(query.mapping, context), member, query, request);
    },
    async invoke({ token, args }, context) {
      const member = plugin.invoke(token) ?? refuse(token);
      if (member.kind === "ephemeral") {
        return openEphemeral(await begin(member.mapping, context), member, args);
      }
      return member.kind === "function"
        ? callFunction(await begin(member.parameters, context), member, args)
        : readDataSource(await begin(member.mapping, context), member, args);
    },
    plainCall: ({ token }) =>
      token === configMethodToken(plugin.name)
        ? { result: { result: terraformConfig(bridge) } }
        : refuse(token),
    endRun: () => bridge?.terraform.closeEphemeralResources(),
    async close() {
      await (await starting.catch(() => undefined))?.close();
    },
  };
}
