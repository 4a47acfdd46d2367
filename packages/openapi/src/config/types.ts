import type { Comparison, Scalar } from "../model.ts";
import type { Hooks } from "../runtime/hooks.ts";

/** The config of `corbel openapi`. An operation is written `POST /things`, as the document has it. */
export interface Config {
  readonly name: string;
  readonly version: string;
  readonly displayName?: string;
  readonly description?: string;
  readonly keywords?: readonly string[];
  readonly homepage?: string;
  readonly license?: string;
  readonly repository?: string;
  readonly publisher?: string;
  readonly logoUrl?: string;
  readonly pluginDownloadURL?: string;
  /** The npm scope of the TypeScript SDK. */
  readonly namespace?: string;
  /** The schema's options for each language. */
  readonly language?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** Of what is discovered, keeps only these names and operations. `*` stands for any text. */
  readonly include?: readonly string[];
  /** Of what is discovered, leaves out these names and operations. `*` stands for any text. */
  readonly exclude?: readonly string[];
  /** Resources to add, rename or correct, by name: `Thing` or `module:Thing`. */
  readonly resources?: Readonly<Record<string, ResourceConfig>>;
  /** Functions to add, rename or correct, by name. `false` makes none. */
  readonly functions?: false | Readonly<Record<string, FunctionConfig>>;
  /**
   * Names for types. Each leads to a property that has the type, as `Thing.address`, whose holder is
   * a resource, a function or another of these types. A function's inputs are in `getThingArgs`.
   */
  readonly types?: Readonly<Record<string, string>>;
  /** The default for every resource. */
  readonly poll?: false | PollConfig;
  /** The default for every resource. */
  readonly gone?: readonly GoneConfig[];
  /** Code for single operations, which only a TypeScript config can have. */
  readonly hooks?: Hooks;
}

/** Whatever is left out is guessed. */
export interface ResourceConfig {
  /** Without it, this corrects the resource that is discovered under the same name. */
  readonly create?: string;
  readonly read?: string;
  readonly update?: string | false;
  readonly delete?: string | false;
  readonly list?: string | false;
  readonly description?: string;
  /** The field that fills the last placeholder of the object's path. */
  readonly id?: string;
  /** What fills each placeholder: a field, a path in the reply, or a placeholder of the create. */
  readonly parameters?: Readonly<Record<string, string>>;
  /** Where replies have the object, such as `data`. `false` is their top. */
  readonly envelope?:
    | string
    | false
    | { readonly request?: string | false; readonly response?: string | false };
  readonly poll?: false | PollConfig;
  readonly gone?: readonly GoneConfig[];
  /** How a create finds out that the object is already there. */
  readonly guard?: "read" | "list" | false;
  readonly singleton?: boolean;
  readonly deleteBeforeReplace?: boolean;
  /** An update also sends the live value of each input that the program does not set. */
  readonly keepUnset?: boolean;
  readonly fields?: FieldsConfig;
}

/** Whatever is left out is guessed. */
export interface FunctionConfig {
  /** Without it, this corrects the function that is discovered under the same name. */
  readonly call?: string;
  readonly description?: string;
  /** `false` gives one reply as it is. */
  readonly paging?: false | PagingConfig;
  readonly fields?: FieldsConfig;
}

/** By the service's name for a field, or its camelCase form. `config.url` is a nested field. */
export type FieldsConfig = Readonly<Record<string, FieldConfig>>;

/** Corrects one field. */
export interface FieldConfig {
  /** Its name in Pulumi. */
  readonly name?: string;
  readonly description?: string;
  readonly type?: "string" | "integer" | "number" | "boolean" | "any";
  readonly secret?: boolean;
  readonly required?: boolean;
  readonly replaceOnChanges?: boolean;
  /** The order of the list does not count. */
  readonly unordered?: boolean;
  /** Where a reply has the value, such as `data` or `labels.*.id`. */
  readonly readFrom?: string;
  /** A read does not show the true value, so the stored one stays. */
  readonly writeOnly?: boolean;
  /** The update's key for it, or `false` if the update must not send it. */
  readonly updateAs?: string | false;
  /** Spellings that are the same value, which matters most to an import. */
  readonly compare?: Comparison;
  /** The provider knows nothing of it. */
  readonly omit?: boolean;
}

/** How to wait for the task that a write starts. Keys in a path are separated by dots. */
export interface PollConfig {
  /** The GET that shows the task. Without it, the write's `Location` does. */
  readonly operation?: string;
  /** Where the write's reply has each placeholder's value. */
  readonly parameters?: Readonly<Record<string, string>>;
  readonly status?: string;
  readonly success?: readonly Scalar[];
  readonly failure?: readonly Scalar[];
  readonly reason?: string;
}

/** A status, or a reply or failed task in which `field` has a value. */
export type GoneConfig =
  number | { readonly status?: number; readonly field?: string; readonly equals?: Scalar };

/** How to get all of a list. At most one of `page`, `offset` and `cursor` names a query parameter. */
export interface PagingConfig {
  /** Where a reply has the list. */
  readonly items?: string;
  readonly page?: string;
  /** The number of the first page. */
  readonly first?: number;
  readonly offset?: string;
  readonly cursor?: string;
  /** Where a reply has the next cursor or, without `cursor`, the next page's URL. */
  readonly next?: string;
}
