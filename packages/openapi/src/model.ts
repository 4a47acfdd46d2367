// What a build learns from a document and its config, and all that a plugin knows of the service.
// It is plain JSON, in which every guess is already made: the run time follows it and infers nothing.
// A "property" is a name that Pulumi shows, and a "key" is a name that the service uses.

/** The keys that lead to a value in a reply. `*` stands for each member of a list. */
export type KeyPath = readonly string[];

/** A value that is neither a list nor an object. */
export type Scalar = string | number | boolean;

/** A whole provider. */
export interface Api {
  readonly package: ApiPackage;
  /** By their names in tokens: `Thing` is `shop:index:Thing`, and `dns:Zone` is `shop:dns:Zone`. */
  readonly resources: Table<Resource>;
  readonly functions: Table<ApiFunction>;
  readonly types: Table<NamedType>;
}

/** The part of a `Map` that a plugin can serve without parsing the entries that it does not use. */
export interface Table<Entry> {
  keys(): Iterable<string>;
  get(name: string): Entry | undefined;
}

/** What holds for the provider as a whole. */
export interface ApiPackage {
  readonly name: string;
  readonly version: string;
  /** The rest of the schema's metadata, such as `description`, `namespace` and `language`. */
  readonly metadata: Readonly<Record<string, unknown>>;
  /** The settings besides `baseUrl` and `headers`. Each is an optional string. */
  readonly credentials: readonly Credential[];
}

/** A setting that is sent with every request, if it is set. */
export interface Credential {
  readonly property: string;
  readonly description?: string;
  /** `username` and `password` make one header of Basic authentication. All but `username` are secret. */
  readonly in: "header" | "query" | "cookie" | "username" | "password";
  /** The name of the header, the query parameter or the cookie. */
  readonly key?: string;
  /** Goes before the value, as `Bearer ` does. */
  readonly prefix?: string;
}

/** The type of a value. Null is no type: a null in a reply is a value that is not set. */
export type ValueType =
  | { readonly kind: "string" | "integer" | "number" | "boolean" | "any" }
  | { readonly kind: "array"; readonly element: ValueType; readonly unordered?: boolean }
  | { readonly kind: "map"; readonly element: ValueType }
  /** An entry of `Api.types`, which may lead back to itself. */
  | { readonly kind: "named"; readonly name: string }
  /**
   * No two members are the same kind of JSON, so a value's kind picks its member. A document's
   * choice between objects is one object type, with the fields of them all.
   */
  | { readonly kind: "union"; readonly members: readonly ValueType[] };

/** A type that has a name in the SDKs. */
export type NamedType =
  | { readonly kind: "object"; readonly description?: string; readonly fields: readonly Field[] }
  | { readonly kind: "enum"; readonly description?: string; readonly values: readonly EnumValue[] };

/** The values of one enum are all strings or all numbers. */
export interface EnumValue {
  readonly value: string | number;
  /** For the SDKs, where the value makes no name, or the same one as another value. */
  readonly name?: string;
}

/** An input, an output, or a member of an object type. */
export interface Field {
  readonly property: string;
  /** Its key in an object. At the top of a request, the operation's `Argument` has the key. */
  readonly key: string;
  readonly type: ValueType;
  readonly description?: string;
  readonly deprecated?: boolean;
  /** A user must give it. An output has this only if it is part of the id. */
  readonly required?: boolean;
  /** The service takes null for it. With `required` on its argument, null is sent when it is unset. */
  readonly nullable?: boolean;
  /** The service needs the key, if only with null. It is for the members of object types. */
  readonly alwaysSent?: boolean;
  /** A member of an object type that only the create takes, so an update leaves it out. */
  readonly createOnly?: boolean;
  /** A member of an object type that only the update takes, so a create leaves it out. */
  readonly updateOnly?: boolean;
  /** Its object is a choice between several, of which only some have it. Those may require it. */
  readonly variant?: "optional" | "required";
  /** The service takes no 0, empty text or empty list for it. */
  readonly neverEmpty?: boolean;
  /** What the document says that the service assumes. It is not a Pulumi default. */
  readonly default?: unknown;
  readonly secret?: boolean;
  /** It holds maps or free-form data, in which a value is secret if its key is named like a secret. */
  readonly secretByKey?: boolean;
  /**
   * A read does not show it, so the stored value stays: an input such as a password, an output that
   * only the create's reply has, or a parameter that only the path holds.
   */
  readonly writeOnly?: boolean;
  /**
   * Where a reply has the value, from the object that holds the field, if not at `key`: `["data"]`,
   * or `["labels", "*", "id"]`. What is there may be another scalar, such as "7" for 7.
   */
  readonly readFrom?: KeyPath;
  /** An output that is beside the envelope of the create's reply, at `key` from its top. It is `writeOnly`. */
  readonly besideEnvelope?: boolean;
  /** An input for which the service may make up a value, and show it only in the reply to a write. */
  readonly generated?: boolean;
  /** A change replaces the resource. It is set on each input that the update cannot change. */
  readonly replaceOnChanges?: boolean;
  /** How the service respells it. In a list, this applies to each member. */
  readonly compare?: Comparison;
}

/** Differences that are no change. After a write, the run time needs none of these; after an import, it does. */
export interface Comparison {
  readonly ignoreCase?: boolean;
  /** Text that either value may start with, such as the `#` of a colour. */
  readonly ignorePrefix?: string;
  /** Two times are the same if they name one instant. */
  readonly time?: boolean;
}

/** One kind of object that the service keeps. */
export interface Resource {
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly inputs: readonly Field[];
  /** No output has the property of an input. */
  readonly outputs: readonly Field[];
  /**
   * The properties whose values make the id, parents first. They fill every path of the resource,
   * and none is secret. It is empty for a singleton that has no parent.
   *
   * A part has the value in the latest reply, unless it is `writeOnly`; or else that of the input;
   * or else what the create's `Location` has in its place in the read's path. An input among them
   * that lacks `replaceOnChanges` is renamed by the update, which moves the object to another path.
   */
  readonly identity: readonly string[];
  /** An input that only the update sends is set by an update right after the create. */
  readonly create: Operation;
  /** With `paging`, it gives a list, in which the object is the one that has the id's values. */
  readonly read: Operation;
  readonly update?: Operation;
  /** Without it, the object is only forgotten. */
  readonly delete?: Operation;
  /** Lists the objects under the same parents. It has `paging`. */
  readonly list?: Operation;
  /** It exists as long as its parent does: a create writes to it, and a delete at most resets it. */
  readonly singleton?: boolean;
  /**
   * How a create avoids adopting an object. With `read`, the inputs give the whole id, at which
   * nothing may exist yet. With `list`, the new id must not be one that `list` gave just before.
   * `glance` is the same, but reads only the start of the list, and warns if that fails or is slow.
   */
  readonly guard?: "read" | "list" | "glance";
  /** What means that the object is gone, besides a 404. */
  readonly gone?: readonly GoneRule[];
  readonly deleteBeforeReplace?: boolean;
  /** The update also sends the live value of each field that no input sets. By default, a PUT does. */
  readonly keepUnset?: boolean;
}

/** A reply, or a failed task, that fits every member that is given. */
export interface GoneRule {
  readonly status?: number;
  /** From the top of the body. */
  readonly field?: KeyPath;
  readonly equals?: Scalar;
}

/** A GET that programs can call. */
export interface ApiFunction {
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly inputs: readonly Field[];
  /** With `paging`, the one output holds the members of all pages. */
  readonly outputs: readonly Field[];
  readonly call: Operation;
}

/** One request, and how to read its reply. */
export interface Operation {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** As the document has it. `${method} ${path}` names the operation in errors and in `hooks`. */
  readonly path: string;
  /** The property that fills each `{placeholder}` of the path. */
  readonly parameters: Readonly<Record<string, string>>;
  readonly query?: readonly Argument[];
  readonly body?: Body;
  /** Where the reply has the object, if not at its top. */
  readonly envelope?: KeyPath;
  /** The reply, inside any envelope, is no object of fields: all of it is this property's value. */
  readonly replyProperty?: string;
  /** The reply is about something else, such as a task, so no field is taken from it. */
  readonly ignoreReply?: boolean;
  /** Where a create's reply, from its top, has parts of the id that it shows in no usual place. */
  readonly ids?: Readonly<Record<string, KeyPath>>;
  /** The statuses of success that the document lists. Where 201 is one, a create's 200 gives an old object. */
  readonly statuses?: readonly number[];
  readonly poll?: Poll;
  readonly paging?: Paging;
}

/** A property that a request carries, if it is set. */
export interface Argument {
  readonly key: string;
  /** An input, or an output that the service wants back, such as its own id. */
  readonly property: string;
  /** The service needs the key. If no input sets it, it has the value last read, or else null. */
  readonly required?: boolean;
  /** A list in a query is joined by this. Without it, the key is repeated. */
  readonly separator?: string;
  /** A member of a body that goes at its top, and not in its envelope. */
  readonly besideEnvelope?: boolean;
}

/** What a request sends. */
interface Body {
  /** A JSON type, such as `application/merge-patch+json`, or `application/x-www-form-urlencoded`. */
  readonly mediaType: string;
  /** The keys to wrap it in. */
  readonly envelope?: KeyPath;
  /** The members of the object. An input that is not listed is never sent. */
  readonly members: readonly Argument[];
  /** The body is no object of fields, but this input's value, such as a list. `members` is empty. */
  readonly property?: string;
}

/**
 * How to wait for the task that a write starts. Without this, a 202's `Location` is followed until it
 * answers with neither 202 nor a `status` such as "running".
 */
export interface Poll {
  /** The GET that shows the task. Without it, the write's `Operation-Location` or `Location` does. */
  readonly path?: string;
  /**
   * Where the write's reply, from its top, has each placeholder's value. A reply that lacks one
   * started no task. A placeholder that is not listed is filled as in the write's own path.
   */
  readonly parameters?: Readonly<Record<string, KeyPath>>;
  /** From the top of the task's body, as `reason` is. */
  readonly status: KeyPath;
  /** Any status that is in neither list means that the task is still running. */
  readonly success: readonly Scalar[];
  readonly failure: readonly Scalar[];
  readonly reason?: KeyPath;
}

/**
 * How to get all of a list. A `Link` header with `rel="next"` is followed in any style. A short page
 * is not the last, since services cap the size: the list ends with a page that has nothing new.
 */
export interface Paging {
  /** Where a reply has the list. It is empty if the reply is the list. */
  readonly items: KeyPath;
  readonly next?: /** The query parameter counts pages, from `first`. */
    | { readonly style: "page"; readonly key: string; readonly first: number }
    /** The query parameter counts the members so far. */
    | { readonly style: "offset"; readonly key: string }
    /** The query parameter repeats what the last reply has at `from`, until that is empty. */
    | { readonly style: "cursor"; readonly key: string; readonly from: KeyPath }
    /** The last reply has the next page's URL at `from`, until that is empty. */
    | { readonly style: "url"; readonly from: KeyPath };
}
