import type { Path } from "@corbel/diagnostics";
import type {
  DependencySpec,
  EnumValueSpec,
  ExtensionParameterizationSpec,
  GoOptions,
  NodeObjectOptions,
  NodeOptions,
  PackageMetadata,
  ParameterizationSpec,
  PrimitiveName,
  PythonOptions,
  Scalar,
} from "./spec.ts";

// The bound model is a graph with cycles. Each named member is one object, so identity compares
// them. Lists are sorted by token or name, in code units, unless they say otherwise.

/** What is known of any package: the bound one, or one that it refers to. */
export interface PackageInfo extends Readonly<PackageMetadata> {
  readonly name: string;
  /** Semver, with no leading `v`. For an external package, the version that was asked for. */
  readonly version?: string;
  /** Also set by either kind of parameterization. */
  readonly supportPack: boolean;
  readonly parameterization?: Readonly<ParameterizationSpec>;
  readonly extensionParameterization?: Readonly<ExtensionParameterizationSpec>;
  readonly dependencies: readonly Readonly<DependencySpec>[];
  readonly language: {
    readonly nodejs: Readonly<NodeOptions>;
    readonly python: Readonly<PythonOptions>;
    readonly go: Readonly<GoOptions>;
    /** The options of any other language, unchecked, for its own emitter to read. */
    readonly [language: string]: unknown;
  };
  /** An external package whose schema was not supplied: only its name and version are known. */
  readonly absent: boolean;
  /**
   * All of the package, unless it is absent. An external one is bound only as far as it is used, so
   * this binds it anew, once: match the members of the result by token, not by identity.
   */
  whole(): Package | undefined;
}

/** A member is local when its `package` is this very object. */
export interface Package extends PackageInfo {
  readonly config: readonly Property[];
  /** There even when the schema omits it. With `extensionParameterization`, SDKs leave it out. */
  readonly provider: Resource;
  /** Without the provider. */
  readonly resources: readonly Resource[];
  /** Without methods, which belong to their resources. */
  readonly functions: readonly PackageFunction[];
  readonly types: readonly (ObjectType | EnumType)[];
  /** The dangling tokens, and the overlays without a body that something uses. */
  readonly overlays: readonly Overlay[];
  /** The same members by module. The root is always first; other empty modules are left out. */
  readonly modules: readonly Module[];
  /** The packages that this one refers to directly. */
  readonly externals: readonly PackageInfo[];
  /** What each `{{% ref TARGET %}}` in a description names, by the text of its target. */
  readonly docReferences: ReadonlyMap<string, DocReference>;
}

/** The members of a package that share one module name. */
export interface Module {
  readonly name: string;
  readonly resources: readonly Resource[];
  readonly functions: readonly PackageFunction[];
  readonly types: readonly (ObjectType | EnumType)[];
  readonly overlays: readonly Overlay[];
}

/** The member, or property of a member, that a `{{% ref %}}` in a description names. */
export interface DocReference {
  readonly member: Resource | PackageFunction | ObjectType | EnumType | Overlay | AbsentType;
  /** The property's name in the schema. */
  readonly property?: string;
}

/** Anything with a token, such as `aws:s3/bucket:Bucket`. */
export interface Member {
  readonly token: string;
  readonly package: PackageInfo;
  /** After `moduleFormat`: `s3`. The root is `""`, and `/` nests. */
  readonly module: string;
  /** The token's middle part, under which the runtime registers it: `s3/bucket`. */
  readonly runtimeModule: string;
  /** The token's last part: `Bucket`. The provider's is `Provider`. */
  readonly name: string;
  /** Its place in its package's document, for diagnostics. */
  readonly path: Path;
}

/** A member that the schema defines in full. */
export interface Definition extends Member {
  readonly description?: string;
  /** Hand-written elsewhere, although the schema gives its body. */
  readonly isOverlay: boolean;
  readonly overlaySupportedLanguages?: readonly string[];
}

/**
 * Any type that a property can have, with references resolved. Switch on `kind`. Types can form
 * cycles.
 */
export type Type =
  | PrimitiveType
  | BuiltInType
  | ArrayType
  | MapType
  | UnionType
  | ObjectType
  | EnumType
  | Resource
  | OverlayType
  | AbsentType;

/** A boolean, integer, number or string. */
export interface PrimitiveType {
  readonly kind: PrimitiveName;
}

/** An `asset` also accepts an archive. */
export interface BuiltInType {
  readonly kind: "any" | "json" | "asset" | "archive";
}

/**
 * A type where it is used. Every type has two shapes. In its plain shape (outputs, direct invokes)
 * no level is an Output and `plain` means nothing. In its input shape each use may be an Output
 * unless it is `plain`. The flag holds for that one level: a plain use of an object still takes the
 * object's input shape, and a plain array's elements have a flag of their own.
 */
export interface TypeUse {
  readonly type: Type;
  readonly plain: boolean;
}

/** An array whose elements have one type. */
export interface ArrayType {
  readonly kind: "array";
  readonly element: TypeUse;
}

/** A map from strings to values of one type. */
export interface MapType {
  readonly kind: "map";
  readonly element: TypeUse;
}

/** A type whose values fit any one of its members: a schema's `oneOf`. */
export interface UnionType {
  readonly kind: "union";
  /** Two or more, in the schema's order. */
  readonly members: readonly TypeUse[];
  /** For languages without unions. */
  readonly fallback?: PrimitiveType;
  readonly discriminator?: {
    readonly propertyName: string;
    /** From a value of that property to its member. Entries that name no member are left out. */
    readonly mapping: ReadonlyMap<string, Type>;
  };
}

/** Named properties: an object type, or the inline inputs, outputs or state of a member. */
export interface Shape {
  readonly description?: string;
  readonly properties: readonly Property[];
  readonly language: { readonly nodejs: Readonly<NodeObjectOptions> };
  readonly path: Path;
}

/** A named type with properties. */
export interface ObjectType extends Definition, Shape {
  readonly kind: "object";
}

/** A named type whose values are listed. */
export interface EnumType extends Definition {
  readonly kind: "enum";
  readonly base: PrimitiveType;
  /** In the schema's order. */
  readonly values: readonly Readonly<EnumValueSpec>[];
}

/**
 * A hand-written name: a dangling token, or an overlay declared without a body. Nothing here tells
 * the two apart, so declaring a dangling token cannot change an SDK.
 */
export interface Overlay extends Member {
  readonly kind: "hand-written";
  /**
   * The languages that have the name; the others take each use's fallback. They are those of
   * `overlaySupportedLanguages`, or else `nodejs` alone, and any with a binding of its own.
   */
  readonly bindings: {
    readonly nodejs?: OverlayBinding;
    readonly python?: OverlayBinding;
    readonly go?: OverlayBinding;
  };
  /** The distinct fallbacks of its uses: what the name stands for where no file supplies it. */
  readonly fallbacks: readonly (PrimitiveType | BuiltInType)[];
  /** Set when a resource has this token: in TypeScript the name is then that resource's class. */
  readonly resource?: Resource;
}

/** Where one language's SDK finds the hand-written definition of an overlay. */
export interface OverlayBinding {
  /** An identifier. Without it, the language names the member as it would any type. */
  readonly name?: string;
  /** A module specifier; one with a leading dot starts at the SDK's root. Else the own module. */
  readonly import?: string;
}

/** One use of a hand-written name. */
export interface OverlayType {
  readonly kind: "overlay";
  readonly overlay: Overlay;
  /** The primitive beside this use's `$ref`, or else `any`. */
  readonly fallback: PrimitiveType | BuiltInType;
}

/** A member of an absent package. Its `module` is a guess, since `moduleFormat` is not known. */
export interface AbsentType extends Member {
  readonly kind: "absent";
  /** A `type` may be an object or an enum. */
  readonly of: "type" | "resource" | "provider" | "function";
  /** The primitive beside this use's `$ref`. It suggests an enum or a hand-written name. */
  readonly fallback?: PrimitiveType;
}

/** A property of an object, resource, function or configuration, with its type resolved. */
export interface Property extends TypeUse {
  readonly name: string;
  readonly required: boolean;
  readonly description?: string;
  readonly deprecationMessage?: string;
  readonly const?: Scalar;
  readonly default?: Scalar;
  /** The variables that supply a default, in order. They come before `default`. */
  readonly environment: readonly string[];
  readonly secret: boolean;
  readonly replaceOnChanges: boolean;
  readonly willReplaceOnChanges: boolean;
  readonly path: Path;
}

/** As a type, a reference to such a resource. */
export interface Resource extends Definition {
  readonly kind: "resource";
  readonly isProvider: boolean;
  readonly isComponent: boolean;
  readonly deprecationMessage?: string;
  readonly inputs: readonly Property[];
  /** A provider keeps only those that are strings. */
  readonly outputs: readonly Property[];
  /** The arguments of `get`. */
  readonly stateInputs?: Shape;
  readonly listInputs?: Shape;
  /** Earlier tokens, in the schema's order. */
  readonly aliases: readonly string[];
  readonly methods: readonly Method[];
}

/** A method of a resource, and the function that serves it. */
export interface Method {
  readonly name: string;
  /** Its inputs include `__self__`. */
  readonly function: PackageFunction;
}

/** At most one of `outputs` and `returnType` is set. With neither, it has no result. */
export interface PackageFunction extends Definition {
  readonly kind: "function";
  readonly deprecationMessage?: string;
  readonly inputs?: Shape;
  /** Every input, in the order of the arguments, when they are positional. */
  readonly multiArgumentInputs?: readonly Property[];
  /** A result that is an object declared in place. */
  readonly outputs?: Shape;
  /** Any other result, which may be a reference to an object type. */
  readonly returnType?: Type;
  /** The result is marked `plain`: a method then returns the value and not an Output. */
  readonly plainResult: boolean;
  /** When false, there is only the form that returns an Output. */
  readonly plain: boolean;
}
