import type { Properties, Value } from "@corbel/values";

/** The Pulumi types in which a Terraform primitive can be shown. */
export type PulumiPrimitive = "string" | "number" | "integer" | "boolean";

/** Keyed by Terraform name. */
export interface FieldOverrides {
  readonly [terraformName: string]: FieldOverride;
}

/** How one attribute or block is shown in Pulumi. `type` and `fields` look through collections. */
export interface FieldOverride {
  readonly name?: string;
  readonly type?: PulumiPrimitive;
  /** Shows a list or set as its one element, or as an array although it holds at most one. */
  readonly maxItemsOne?: boolean;
  readonly secret?: boolean;
  /** Hides the field. With a `default`, that value is always sent. */
  readonly omit?: boolean;
  /** Shows the field as an output only. */
  readonly computedOnly?: boolean;
  /** Whether SDKs treat the field as optional, whatever Terraform says. */
  readonly optional?: boolean;
  /** The same for the input alone. It wins over `optional`. */
  readonly optionalInput?: boolean;
  /** The same for the output alone. It wins over `optional`. */
  readonly optionalOutput?: boolean;
  /** For an object that only the provider sets: Python and Go show its properties as optional. */
  readonly optionalProperties?: boolean;
  /** Keeps a field that the provider now computes as a deprecated input, whose value is not sent. */
  readonly ignoreInput?: boolean;
  /** A change replaces the resource; in a provider's configuration, every resource of it. */
  readonly forceNew?: boolean;
  readonly default?: DefaultOverride;
  /** Takes an asset or archive in place of a string. */
  readonly asset?: AssetOverride;
  /** Rewrites a known value, whatever its source, just before it is converted for Terraform. */
  readonly transform?: (value: Value) => Value;
  /** Keeps the field among imported inputs, even when it is empty or deprecated. */
  readonly alwaysImport?: boolean;
  readonly description?: string;
  readonly deprecationMessage?: string;
  /** The name of the field's object type in SDKs. */
  readonly typeName?: string;
  /** The token of a hand-written type that SDKs show in place of the primitive. */
  readonly overlayType?: string;
  /** Tokens of hand-written types that SDKs accept as inputs besides the primitive. */
  readonly altTypes?: readonly string[];
  /** The property's `language` options in the schema, such as `{ csharp: { name } }`. */
  readonly language?: Readonly<Record<string, unknown>>;
  readonly fields?: FieldOverrides;
}

/** Sources of a Pulumi value for a field that was left out. They are tried in this order. */
export interface DefaultOverride {
  /** Environment variables. The first that is not empty, and parses as the field's Pulumi type, is used. */
  readonly env?: readonly string[];
  /** The Pulumi name of one of the provider's settings. */
  readonly config?: string;
  readonly value?: Value;
  readonly compute?: (request: DefaultRequest) => Value | undefined | Promise<Value | undefined>;
  readonly autoName?: boolean | AutoNameOptions;
}

/** What an override's function is given to compute a field's default. */
export interface DefaultRequest {
  /** Absent for a provider's configuration and for a data source. */
  readonly urn: string | undefined;
  /** The object that lacks the field. */
  readonly inputs: Properties;
  /** What the field held in the last deployment. */
  readonly previous: Value | undefined;
  readonly config: Properties;
}

/** How a field that the user left out is named after its resource. */
export interface AutoNameOptions {
  /** Between the logical name and the random digits. The default is `-`. */
  readonly separator?: string;
  /** How many hexadecimal digits. The default is 7. */
  readonly randomLength?: number;
  /** The default is 255. */
  readonly maxLength?: number;
  /** Rewrites the logical name, or the name that the engine proposes. */
  readonly transform?: (name: string) => string;
}

/** Makes a string field take a Pulumi asset or archive. */
export interface AssetOverride {
  readonly kind: "asset" | "archive";
  /** Whether Terraform gets the path of a file, or its contents. The default is `file`. */
  readonly as?: "file" | "bytes";
  /** The Terraform name of a sibling that gets the asset's hash, unless it is set. */
  readonly hashField?: string;
}
