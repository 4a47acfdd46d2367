import type { LanguageSpec, PackageMetadata } from "@corbel/schema";
import type { AutoNameOptions, FieldOverrides } from "@corbel/tf-values";
import type { Properties } from "@corbel/values";

/** How a Terraform provider is shown in Pulumi. Keys are Terraform names; values are Pulumi's. */
export interface Overrides extends Readonly<PackageMetadata> {
  /** The package's name. The default is the Terraform provider's. */
  readonly name?: string;
  /** The package's version. The default is the Terraform provider's. */
  readonly version?: string;
  /**
   * The Terraform provider's address, as `HOST/NAMESPACE/NAME`. A provider may check it when an alias
   * changes a resource's type. The default is taken from the provider's place in a mirror.
   */
  readonly address?: string;
  /** Options for each SDK, on top of those that every bridged package has. */
  readonly language?: LanguageSpec;
  /** The first word of Terraform's names, which tokens leave out. It is usually inferred. */
  readonly resourcePrefix?: string;
  /** Goes before each resource's name: `Random` turns `Password` into `RandomPassword`. */
  readonly tokenPrefix?: string;
  /** The words after the prefix that name a module, or a map from such words to modules. */
  readonly modules?: readonly string[] | Readonly<Record<string, string>>;
  /** Bridges only these resources, data sources and functions. `*` stands for any text. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** How an absent `name` is made up, on every resource that takes one. */
  readonly autoName?: boolean | AutoNameOptions;
  /** How a Terraform number is shown where its field has no `type`. The default is `number`. */
  readonly numbers?: "number" | "integer";
  readonly config?: FieldOverrides;
  /** In these three, a key with `*` is a rule for each member that it matches. */
  readonly resources?: Readonly<Record<string, ResourceOverride>>;
  readonly dataSources?: Readonly<Record<string, DataSourceOverride>>;
  readonly functions?: Readonly<Record<string, MemberOverride>>;
  readonly ephemeralResources?: Readonly<Record<string, DataSourceOverride>>;
}

/** Replaces the token or the documentation that a member would get. */
export interface MemberOverride {
  readonly token?: string;
  readonly description?: string;
  readonly deprecationMessage?: string;
}

/** Overrides for a data source and its fields. */
export interface DataSourceOverride extends MemberOverride {
  readonly fields?: FieldOverrides;
  /** Rules for the fields of these names, however deeply they are nested. */
  readonly anyDepth?: FieldOverrides;
  /** Whether identical nested types are one type. By default they are where there are over 100. */
  readonly shareTypes?: boolean;
}

/** Overrides for a resource, its fields and its life cycle. */
export interface ResourceOverride extends DataSourceOverride {
  /** Tokens that the resource had before, so that stacks that hold them replace nothing. */
  readonly aliases?: readonly string[];
  /** Further tokens under which SDKs still offer the resource, marked as deprecated. */
  readonly deprecatedTokens?: readonly string[];
  readonly deleteBeforeReplace?: boolean;
  /** The Terraform name of the attribute that gives the Pulumi ID, or a function of the outputs. */
  readonly id?: string | ((outputs: Properties) => string);
  /** Rewrites the inputs before defaults are applied and the provider validates them. */
  readonly preCheck?: (
    inputs: Properties,
    context: { readonly config: Properties },
  ) => Properties | Promise<Properties>;
  /** Rewrites stored Terraform state, as JSON text, before the provider upgrades it. */
  readonly preUpgrade?: (state: string, version: number) => { state: string; version: number };
}
