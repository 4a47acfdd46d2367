import { DiagnosticError } from "@corbel/diagnostics";
import { createRegistry, type Descriptor, type Fields } from "@corbel/input-types";
import { qualify } from "@corbel/input-types/schema";
import type { DependencySpec, LanguageSpec, PackageMetadata } from "@corbel/schema";
import { catalogue } from "../catalogue.ts";
import type { ComponentClass, ComponentContext, ComponentOptions } from "./api/component.ts";
import type {
  ClientHandlers,
  ConfiguredContext,
  Documentation,
  Member,
  NoFields,
} from "./api/context.ts";
import type { FunctionOptions, ProviderFunction } from "./api/function.ts";
import type { ResourceClass, ResourceOptions } from "./api/resource.ts";
import { constructorFor } from "./constructors.ts";
import { createDefinition, type ProviderDefinition } from "./definition.ts";
import { deriveSchema } from "./derive-schema.ts";
import type { MemberModel, ProviderModel } from "./model.ts";

export interface PackageOptions<Config extends Fields, Client>
  extends Readonly<PackageMetadata>,
    ClientHandlers<Config, Client> {
  readonly name: string;
  readonly version: string;
  readonly config?: Config;
  /** Objects and enums that are used only through `t.ref`. */
  readonly types?: readonly Descriptor[];
  /** For tokens such as `aws:s3/bucket:Bucket`, whose middle part is more than the module. */
  readonly meta?: { readonly moduleFormat?: string };
  /** Options for the SDK generators. */
  readonly language?: LanguageSpec;
  /** The other packages that types refer to. */
  readonly dependencies?: DependencySpec[];
}

/** Defines the members of one package. A member's name is `Name`, or `module:Name`. */
export interface Package<Config extends Fields, Client> {
  resource<
    In extends Fields,
    Out extends Fields = NoFields,
    AutoNamed extends keyof In & string = never,
  >(
    name: string,
    options: ResourceOptions<In, Out, ConfiguredContext<Config, Client>, AutoNamed>,
  ): ResourceClass<In, Out, AutoNamed>;

  component<In extends Fields = NoFields, Out extends Fields = NoFields>(
    name: string,
    options: ComponentOptions<In, Out, ComponentContext<Config, Client>>,
  ): ComponentClass<In, Out, ComponentContext<Config, Client>>;

  function<In extends Fields = NoFields, Out extends Fields = NoFields>(
    name: string,
    options: FunctionOptions<In, Out, ConfiguredContext<Config, Client>>,
  ): ProviderFunction<In, Out>;

  /** The provider that serves these members. Make it the module's default export. */
  provider(members: readonly Member[]): ProviderDefinition<Config>;
}

/** What the options of every kind of member have in common. */
interface MemberOptions extends Documentation {
  readonly inputs?: Fields;
  readonly outputs?: Fields;
  readonly aliases?: readonly string[];
}

export function definePackage<Config extends Fields = NoFields, Client = undefined>(
  options: PackageOptions<Config, Client>,
): Package<Config, Client> {
  const { config = {}, types = [], configure, close, ...metadata } = options;
  const { name, version, pluginDownloadURL } = metadata;
  const plugin = { name, version, pluginDownloadURL };
  const models = new WeakMap<object, MemberModel>();

  /** The compiler has checked the handlers against their fields; from here on they are untyped. */
  function describe(memberName: string, member: MemberOptions) {
    const { inputs = {}, outputs = {}, aliases = [], description, deprecationMessage } = member;
    return {
      plugin,
      token: qualify(memberName, name),
      aliases: aliases.map((alias) => qualify(alias, name)),
      inputs,
      outputs,
      documentation: { description, deprecationMessage },
      handlers: member as never,
    };
  }

  function handle<Handle>(model: MemberModel, target: object = {}): Handle {
    models.set(target, model);
    return Object.assign(target, { token: model.token }) as Handle;
  }

  return {
    resource(memberName, member) {
      const base = describe(memberName, member);
      const state = { ...asOutputs(base.inputs), ...base.outputs };
      const model = { ...base, kind: "resource", state } as const;
      return handle(model, constructorFor(model));
    },

    component(memberName, member) {
      const base = describe(memberName, member);
      const owner = { ...base, kind: "component", state: base.outputs } as const;
      const method = (methodName: string, methodOptions: MemberOptions): Member =>
        handle({
          ...describe(`${owner.token}/${methodName}`, methodOptions),
          kind: "method",
          owner,
        });
      return handle(owner, Object.assign(constructorFor(owner), { method }));
    },

    function: (memberName, member) => handle({ ...describe(memberName, member), kind: "function" }),

    provider(listed) {
      const members = listed.map((member, index) => {
        const model = models.get(member);
        if (!model) throw new DiagnosticError(catalogue("invalid-member", [], { index }));
        return model;
      });
      const fields: Fields[] = [
        config,
        ...members.flatMap(({ inputs, outputs }) => [inputs, outputs]),
      ];
      const registry = createRegistry().including([...types, ...fields.flatMap(Object.values)]);
      const handlers = { configure, close } as ProviderModel["handlers"];
      const model = { ...plugin, config, handlers, registry, members };
      return createDefinition(model, () => deriveSchema(metadata, model));
    },
  };
}

/** Inputs as they are stored: with their defaults applied, and without the engine's own names. */
function asOutputs(inputs: Fields): Fields {
  return Object.fromEntries(
    Object.entries(inputs)
      .filter(([name]) => name !== "id" && name !== "urn")
      .map(([name, { shape, traits }]) => {
        const { secret, description, deprecationMessage } = traits;
        const optional = traits.optional && traits.default === undefined;
        return [name, { shape, traits: { optional, secret, description, deprecationMessage } }];
      }),
  );
}
