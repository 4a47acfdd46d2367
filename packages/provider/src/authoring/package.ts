import { DiagnosticError } from "@corbel/diagnostics";
import { createRegistry, type Descriptor, type Fields } from "@corbel/input-types";
import { qualify } from "@corbel/input-types/schema";
import type { DependencySpec, LanguageSpec, PackageMetadata } from "@corbel/schema";
import { RESERVED_OUTPUTS } from "@corbel/values";
import { catalogue } from "../catalogue.ts";
import type {
  ComponentClass,
  ComponentContext,
  ComponentHandlers,
  ComponentOptions,
} from "./api/component.ts";
import type {
  ClientHandlers,
  ConfiguredContext,
  Documentation,
  Member,
  NoFields,
} from "./api/context.ts";
import type { Returning, UndeclaredIn, UndeclaredResult } from "./api/exact.ts";
import type { FunctionOptions, ProviderFunction } from "./api/function.ts";
import type { ResourceClass, ResourceOptions } from "./api/resource.ts";
import { constructorFor } from "./constructors.ts";
import { checkMembers, createDefinition, type ProviderDefinition } from "./definition.ts";
import { deriveSchema } from "./derive-schema.ts";
import type { MemberModel, ProviderModel } from "./model.ts";

/**
 * What `definePackage` takes: the package's name and metadata, its configuration and its client.
 */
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
    Query extends Fields = NoFields,
    Create = unknown,
    Read = unknown,
    Update = unknown,
  >(
    name: string,
    options: ResourceOptions<In, Out, ConfiguredContext<Config, Client>, AutoNamed, Query> &
      Returning<"create", Create, UndeclaredIn<Create, "outputs", Out, In>> &
      Returning<"update", Update, UndeclaredIn<Update, "outputs", Out, In>> &
      Returning<
        "read",
        Read,
        UndeclaredIn<Read, "inputs", In> | UndeclaredIn<Read, "outputs", Out, In>
      >,
  ): ResourceClass<In, Out, AutoNamed>;

  component<In extends Fields = NoFields, Out extends Fields = NoFields, Handler = unknown>(
    name: string,
    options: ComponentOptions<In, Out, ComponentContext<Config, Client>> &
      Returning<
        "construct",
        Handler,
        UndeclaredResult<
          Handler,
          ComponentHandlers<In, Out, ComponentContext<Config, Client>>["construct"],
          Out
        >
      >,
  ): ComponentClass<In, Out, ComponentContext<Config, Client>>;

  function<In extends Fields = NoFields, Out extends Fields = NoFields, Handler = unknown>(
    name: string,
    options: FunctionOptions<In, Out, ConfiguredContext<Config, Client>> &
      Returning<
        "invoke",
        Handler,
        UndeclaredResult<
          Handler,
          FunctionOptions<In, Out, ConfiguredContext<Config, Client>>["invoke"],
          Out
        >
      >,
  ): ProviderFunction<In, Out>;

  /**
   * The provider that serves these members. Make it the module's default export.
   * @param deferred For a large provider: resources and functions by name, each defined when it is
   * first needed, so that the plugin starts as fast as a small one. `t.ref` does not see their types.
   */
  provider(
    members: readonly Member[],
    deferred?: Readonly<Record<string, () => Member>>,
  ): ProviderDefinition<Config>;
}

/** What the options of every kind of member have in common. */
interface MemberOptions extends Documentation {
  readonly inputs?: Fields;
  readonly outputs?: Fields;
  readonly aliases?: readonly string[];
}

/**
 * Starts a package. Define its resources, components and functions with the methods of the result.
 */
export function definePackage<Config extends Fields = NoFields, Client = undefined>(
  options: PackageOptions<Config, Client>,
): Package<Config, Client> {
  const { config = {}, types = [], configure, close, ...metadata } = options;
  const { name, version, pluginDownloadURL } = metadata;
  const plugin = { name, version, pluginDownloadURL };
  const models = new WeakMap<object, MemberModel>();
  const defined = new Set<string>();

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
    defined.add(model.token);
    return Object.assign(target, { token: model.token }) as Handle;
  }

  function modelOf(member: Member, index: number): MemberModel {
    const model = models.get(member);
    if (!model) throw new DiagnosticError(catalogue("invalid-member", [], { index }));
    return model;
  }

  function defer([memberName, define]: [string, () => Member], index: number) {
    const token = qualify(memberName, name);
    let model: MemberModel | undefined;
    const once = (): MemberModel => {
      model ??= modelOf(define(), index);
      if (model.token !== token) throw new TypeError(`${model.token} is deferred as ${token}.`);
      checkMembers([model]);
      return model;
    };
    return [token, once] as const;
  }

  return {
    resource(memberName, member) {
      const base = describe(memberName, member);
      const model = {
        ...base,
        kind: "resource",
        listInputs: member.listInputs,
        // A lazy input may name a type that is defined further down.
        get state() {
          return { ...asOutputs(base.inputs), ...base.outputs };
        },
      } as const;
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

    provider(listed, later = {}) {
      const members = listed.map(modelOf);
      const deferred = new Map(Object.entries(later).map(defer));
      const fields: Fields[] = [
        config,
        ...members.flatMap(({ inputs, outputs }) => [inputs, outputs]),
        ...members.map((member) => (member.kind === "resource" && member.listInputs) || {}),
      ];
      const registry = createRegistry().including([...types, ...fields.flatMap(Object.values)]);
      const handlers = { configure, close } as ProviderModel["handlers"];
      const model = { ...plugin, config, handlers, registry, members, deferred, defined };
      return createDefinition(model, () => deriveSchema(metadata, model));
    },
  };
}

/** Inputs as they are stored: with their defaults applied, and without the engine's own names. */
function asOutputs(inputs: Fields): Fields {
  return Object.fromEntries(
    Object.entries(inputs)
      .filter(([name]) => !RESERVED_OUTPUTS.includes(name))
      .map(([name, { shape, traits }]) => {
        const { secret, writeOnly, equals, description, deprecationMessage } = traits;
        const optional = traits.optional && traits.default === undefined;
        return [
          name,
          {
            shape,
            traits: { optional, secret, writeOnly, equals, description, deprecationMessage },
          },
        ];
      }),
  );
}
