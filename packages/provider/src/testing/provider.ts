import type { Fields, Infer } from "@corbel/input-types";
import type { ComponentClass } from "../authoring/api/component.ts";
import type { Member } from "../authoring/api/context.ts";
import type { ProviderFunction } from "../authoring/api/function.ts";
import type { ResourceClass, StateFields, WithOptional } from "../authoring/api/resource.ts";
import { internalsOf, type ProviderDefinition } from "../authoring/definition.ts";
import { allMembers, type ResourceModel } from "../authoring/model.ts";
import type { Listed, LogLevel } from "../host/contract.ts";
import { Session } from "../host/session.ts";
import type { ConstructOptions, TestComponent } from "./component-api.ts";
import { type FuzzOptions, fuzz } from "./fuzz.ts";
import { type Given, overWire, refuseFailures, type Shown, show, urnOf } from "./given.ts";
import { checkLifeCycle, checkUpgrade } from "./life-cycle.ts";
import { DrivenResource, type Snapshot, type Step, type TestResource } from "./resource.ts";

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

  /**
   * Creates the resource with the first inputs, updates it to each of the others, and deletes it. It
   * throws if, after any step, the same inputs plan a change: at once, after a refresh, or after an
   * import. A resource with no `read` is not imported.
   */
  lifeCycle<In extends Fields = Fields, Out extends Fields = Fields, AutoNamed = never>(
    resource: ResourceClass<In, Out, AutoNamed> | string,
    first: WithOptional<Given<In>, AutoNamed>,
    ...later: WithOptional<Given<In>, AutoNamed>[]
  ): Promise<Step<Infer<StateFields<In, Out>>>[]>;

  /**
   * Opens what an older version of the provider stored, and gives the state that this version makes
   * of it. It throws if `inputs`, the same program written for this version, plan a change.
   * @param stored Written by hand, or an item of `resources` in `pulumi stack export --show-secrets`.
   */
  upgrade<In extends Fields = Fields, Out extends Fields = Fields, AutoNamed = never>(
    resource: ResourceClass<In, Out, AutoNamed> | string,
    stored: { readonly id: string; readonly inputs?: object; readonly outputs?: object },
    inputs: WithOptional<Given<In>, AutoNamed>,
  ): Promise<Snapshot<Infer<StateFields<In, Out>>>>;

  /** Everything that a resource's `list` finds. */
  list(resource: Member | string, query?: object): Promise<Listed[]>;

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

  function modelOf(resource: Member | string): ResourceModel {
    const token = tokenOf(resource);
    const member = allMembers(model).find((candidate) => candidate.token === token);
    if (member?.kind !== "resource") throw new Error(`The provider has no resource ${token}.`);
    return member;
  }
  const opener = (resource: Member | string) => (name: string) =>
    new DrivenResource<never>(session, tokenOf(resource), name);

  return {
    logs,
    resource: (resource, name = "test") => new DrivenResource(session, tokenOf(resource), name),

    fuzz: async (resource, fuzzOptions = {}) =>
      fuzz(modelOf(resource), model.registry, opener(resource), fuzzOptions as FuzzOptions<never>),
    lifeCycle: async (resource, ...steps) =>
      checkLifeCycle(modelOf(resource), model.registry, opener(resource), steps),
    upgrade: (resource, stored, inputs) =>
      checkUpgrade(opener(resource)("upgraded"), stored, inputs),

    async list(resource, query = {}) {
      const all: Listed[] = [];
      await session.list({ token: tokenOf(resource), query: overWire(query) }, async (found) => {
        all.push(found);
        return true;
      });
      return all;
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
