// This file loads on the first Construct or Call, and @pulumi/pulumi with it.
import { isDiagnosticError } from "@corbel/diagnostics";
import { copyTo, type Fields } from "@corbel/input-types";
import { fromPulumi, toOutput, toPulumi } from "@corbel/marshal/pulumi";
import { isResourceReference, mark, type Properties, parseUrn, unmark } from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import type * as host from "../../host/contract.ts";
import { InvalidInputsError } from "../../host/errors.ts";
import { resourceAt } from "../../host/pulumi-runtime.ts";
import type { ComponentContext, Inputs } from "../api/component.ts";
import { enableConstructors, type Register } from "../constructors.ts";
import type { ComponentModel, MethodModel, ProviderModel } from "../model.ts";
import { checkResult, failuresOf, withoutInternal } from "./properties.ts";

export interface Scope {
  readonly model: ProviderModel;
  readonly config: Properties;
  readonly client: unknown;
  readonly context: host.Context;
}

class Custom extends pulumi.CustomResource {}

class Component extends pulumi.ComponentResource {
  /** The SDK calls this with nothing just after the constructor, and ignores every later call. */
  protected override registerOutputs(): void {}

  finish(outputs: pulumi.Inputs): void {
    super.registerOutputs(outputs);
  }
}

/** What a generated SDK's constructor does. Defaults and secrets are left to the provider. */
const register: Register = ({ kind, token, plugin, aliases, state }, name, args, options) => {
  const outputs = Object.fromEntries(Object.keys(state).map((key) => [key, undefined]));
  const properties = { ...outputs, ...args };
  const { version, pluginDownloadURL } = plugin;
  const defaults = { version, pluginDownloadURL, aliases: aliases.map((type) => ({ type })) };
  const merged = pulumi.mergeOptions(defaults, options);
  return kind === "resource"
    ? new Custom(token, name, properties, merged)
    : new Component(token, name, properties, merged, true);
};

enableConstructors(register);

export async function construct(
  component: ComponentModel,
  request: host.ConstructRequest,
  scope: Scope,
): Promise<host.ConstructResult> {
  const { name } = request;
  const shared = enter(scope, request.preview);
  const copied = copy(component.inputs, request.inputs, scope, request.dependencies);
  const options = { ...request.options, ...waitingFor(copied.dependencies) };
  const self = new Component(request.type, name, copied.args, options);
  const returned = await component.handlers.construct({
    ...shared,
    name,
    inputs: copied.args,
    self,
    options: request.options,
  });
  const state = checkResult(component, await fromPulumi(returned ?? {}), scope.model.registry);
  self.finish(toPulumi(state) as pulumi.Inputs);
  return { urn: unmark(await fromPulumi(self.urn)).value as string, state };
}

export async function call(
  method: MethodModel,
  request: host.InvokeRequest,
  scope: Scope,
): Promise<host.InvokeResult> {
  const shared = enter(scope, request.preview);
  const receiver = unmark(request.args.__self__ ?? null).value;
  if (!isResourceReference(receiver)) {
    throw new InvalidInputsError([
      { path: ["__self__"], reason: "Expected a resource reference." },
    ]);
  }
  const { urn } = receiver;
  const self = register(method.owner, parseUrn(urn).name, undefined, { urn });
  const { __self__, ...listed } = request.dependencies;
  const { args, dependencies } = copy(method.inputs, request.args, scope, listed);
  const returned = await method.handlers.call({ ...shared, self: self as never, inputs: args });
  const result = checkResult(method, await fromPulumi(returned ?? null), scope.model.registry);
  const members = Object.entries(result).map(([key, value]) => [
    key,
    mark(value, { dependencies }),
  ]);
  return { result: Object.fromEntries(members) };
}

function enter(scope: Scope, preview: boolean): ComponentContext {
  const { model, client, context } = scope;
  registerModules(model);
  const config = copy(model.config, scope.config, scope).args;
  return { pulumi, config, client, preview, log: context.log, signal: context.signal };
}

/** So that a reference to one of the package's own resources arrives with its outputs. */
function registerModules({ name, version, members }: ProviderModel): void {
  const own = members.filter((member) => member.kind === "resource" || member.kind === "component");
  for (const module of new Set(own.map(({ token }) => token.split(":")[1] ?? ""))) {
    pulumi.runtime.registerResourceModule(name, module, {
      version,
      construct(resourceName, type, urn) {
        const member = own.find(({ token }) => token === type);
        return member ? register(member, resourceName, undefined, { urn }) : resourceAt(urn);
      },
    });
  }
}

function copy(
  fields: Fields,
  given: Properties,
  { model: { registry }, context }: Scope,
  dependencies: host.DependencyLists = {},
): { args: Inputs<Fields>; dependencies: readonly string[] } {
  const output = (value: Parameters<typeof toOutput>[0]): unknown => {
    context.conceal(value);
    return toOutput(value);
  };
  try {
    const inputs = withoutInternal(fields, given);
    return copyTo(fields, inputs, { registry, dependencies, output, special: toPulumi }) as never;
  } catch (error) {
    throw isDiagnosticError(error) ? new InvalidInputsError(failuresOf(error.diagnostics)) : error;
  }
}

/** A plain argument cannot carry its dependencies, so the component and all beneath it take them. */
function waitingFor(urns: readonly string[]): pulumi.ComponentResourceOptions {
  if (urns.length === 0) return {};
  const dependsOn = urns.map(resourceAt);
  return {
    transformations: [
      ({ props, opts }) => ({ props, opts: pulumi.mergeOptions(opts, { dependsOn }) }),
    ],
  };
}
