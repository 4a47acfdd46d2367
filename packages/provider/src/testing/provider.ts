import type { Fields, Infer } from "@corbel/input-types";
import type { ComponentClass } from "../authoring/api/component.ts";
import type { Member } from "../authoring/api/context.ts";
import type { ProviderFunction } from "../authoring/api/function.ts";
import type { ResourceClass, StateFields, WithOptional } from "../authoring/api/resource.ts";
import { internalsOf, type ProviderDefinition } from "../authoring/definition.ts";
import type { LogLevel } from "../host/contract.ts";
import { Session } from "../host/session.ts";
import type { ConstructOptions, TestComponent } from "./component-api.ts";
import { type FuzzOptions, fuzz } from "./fuzz.ts";
import { type Given, overWire, refuseFailures, type Shown, show, urnOf } from "./given.ts";
import { DrivenResource, type TestResource } from "./resource.ts";

/** A configured provider. Members are named by their definition or, without types, by token. */
export interface TestProvider {
  /** What handlers have logged, as the engine would get it. */
  readonly logs: readonly { readonly level: LogLevel; readonly message: string }[];

  resource<In extends Fields = Fields, Out extends Fields = Fields, AutoNamed = never>(
    resource: ResourceClass<In, Out, AutoNamed> | string,
    name?: string,
  ): TestResource<WithOptional<Given<In>, AutoNamed>, Infer<StateFields<In, Out>>>;

  /**
   * Takes the resource through whole life cycles with generated inputs. It throws unless previews
   * tell the truth, a refresh finds no change, and a deleted resource is gone.
   */
  fuzz<In extends Fields = Fields, Out extends Fields = Fields, AutoNamed = never>(
    resource: ResourceClass<In, Out, AutoNamed> | string,
    options?: FuzzOptions<WithOptional<Given<In>, AutoNamed>>,
  ): Promise<void>;

  construct<In extends Fields = Fields, Out extends Fields = Fields>(
    component: (Member & Pick<ComponentClass<In, Out>, "~types">) | string,
    inputs: Given<In>,
    options?: ConstructOptions,
  ): Promise<TestComponent<Infer<Out>>>;

  invoke<In extends Fields = Fields, Out extends Fields = Fields>(
    providerFunction: ProviderFunction<In, Out> | string,
    inputs: Given<In>,
  ): Promise<Shown<Infer<Out>>>;

  /** Aborts the calls in flight, and runs the package's `close`. */
  close(): Promise<void>;
}

const tokenOf = (member: Member | string): string =>
  typeof member === "string" ? member : member.token;

/** Configures a provider in this process, behind the same host as under the engine. */
export async function testProvider<Config extends Fields>(
  definition: ProviderDefinition<Config>,
  options: { readonly config?: Partial<Given<Config>> } = {},
): Promise<TestProvider> {
  const { model, implement } = internalsOf(definition);
  const logs: TestProvider["logs"][number][] = [];
  const session = new Session(
    implement(),
    ({ level, message }) => void logs.push({ level, message }),
  );

  const type = `pulumi:providers:${model.name}`;
  const checked = await session.checkConfig({
    type,
    name: "default",
    urn: urnOf(type, "default"),
    inputs: overWire(options.config ?? {}),
    oldInputs: {},
    randomSeed: new Uint8Array(),
  });
  refuseFailures(checked.failures);
  await session.configure(overWire(checked.inputs));

  return {
    logs,
    resource: (resource, name = "test") => new DrivenResource(session, tokenOf(resource), name),

    async fuzz(resource, fuzzOptions = {}) {
      const token = tokenOf(resource);
      const member = model.members.find((candidate) => candidate.token === token);
      if (member?.kind !== "resource") throw new Error(`The provider has no resource ${token}.`);
      const open = (name: string) => new DrivenResource<never>(session, token, name);
      await fuzz(member, model.registry, open, fuzzOptions as FuzzOptions<never>);
    },

    async construct(component, inputs, constructOptions = {}) {
      const { DrivenComponent } = await import("./component.ts");
      const { name = "test", dependencies } = constructOptions;
      const driven = new DrivenComponent(session, model, constructOptions);
      const { urn, state } = await driven
        .construct(tokenOf(component), name, overWire(inputs, {}), dependencies)
        .catch(async (error) => {
          await driven.destroy();
          throw error;
        });
      return {
        ...show<never>(state),
        children: driven.children,
        call: async (method, args) =>
          show(await driven.call(tokenOf(method), urn, overWire(args, {}))),
        destroy: () => driven.destroy(),
      };
    },

    async invoke(providerFunction, inputs) {
      const request = {
        token: tokenOf(providerFunction),
        args: overWire(inputs),
        dependencies: {},
        preview: false,
      };
      const { result, failures } = await session.invoke(request);
      refuseFailures(failures);
      return show(overWire(result));
    },

    async close() {
      session.calls.abortAll("The test closed the provider.");
      await session.provider.close?.();
    },
  };
}
