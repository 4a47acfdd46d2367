/**
 * The Package Schema as it is written in a file. Only `name` is required. These types are for
 * programs that write schemas; those that read one should bind it and use the model.
 */
export interface PackageSpec extends PackageMetadata {
  name: string;
  version?: string;
  meta?: { moduleFormat?: string; supportPack?: boolean };
  /** Names besides `name` that may start a token. */
  allowedPackageNames?: string[];
  dependencies?: DependencySpec[];
  parameterization?: ParameterizationSpec;
  extensionParameterization?: ExtensionParameterizationSpec;
  /** Despite its name, `defaults` lists the required variables. */
  config?: { variables?: Record<string, PropertySpec>; defaults?: string[] };
  provider?: ResourceSpec;
  types?: Record<string, ObjectTypeSpec | EnumTypeSpec>;
  resources?: Record<string, ResourceSpec>;
  functions?: Record<string, FunctionSpec>;
  language?: LanguageSpec;
}

/** What a schema says about its package, for registries and the manifests of SDKs. */
export interface PackageMetadata {
  displayName?: string;
  description?: string;
  keywords?: string[];
  homepage?: string;
  license?: string;
  attribution?: string;
  repository?: string;
  logoUrl?: string;
  pluginDownloadURL?: string;
  publisher?: string;
  /** Lower-case kebab. It takes the place of `pulumi` in the names of SDKs. */
  namespace?: string;
}

/** Another package whose types a schema refers to. */
export interface DependencySpec {
  name: string;
  version?: string;
  pluginDownloadURL?: string;
  /** With this, `name` is the base plugin and these are the package that references name. */
  parameterization?: { name: string; version: string; value: string };
}

/** Says that a package is served by another plugin, once that has been given `parameter`. */
export interface ParameterizationSpec {
  baseProvider: { name: string; version: string };
  /** Base64. */
  parameter?: string;
}

/** Says that a package adds members to another, and has no provider of its own. */
export interface ExtensionParameterizationSpec {
  baseProvider: {
    name: string;
    version: string;
    parameterization?: { basePlugin: { name: string; version: string }; parameter?: string };
  };
  /** Base64. */
  parameter?: string;
}

/** The names that a schema's `type` gives to the primitive types. */
export type PrimitiveName = "boolean" | "integer" | "number" | "string";

/** A value that a schema can give as a constant, a default or a member of an enum. */
export type Scalar = boolean | number | string;

/** A type expression. The first of `$ref`, `oneOf` and `type` decides what it is. */
export interface TypeSpec {
  $ref?: string;
  oneOf?: TypeSpec[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
  /** Beside `$ref` or `oneOf`, the fallback. `object` is a map, of strings unless told otherwise. */
  type?: PrimitiveName | "array" | "object";
  items?: TypeSpec;
  additionalProperties?: TypeSpec;
  /** As an input, this level takes a plain value and not an Output. */
  plain?: boolean;
}

/** A property as a schema document writes it: a type, with its documentation and default. */
export interface PropertySpec extends TypeSpec {
  description?: string;
  deprecationMessage?: string;
  const?: Scalar;
  default?: Scalar;
  defaultInfo?: { environment: string[]; language?: Record<string, unknown> };
  secret?: boolean;
  replaceOnChanges?: boolean;
  /** For documentation only. */
  willReplaceOnChanges?: boolean;
  language?: Record<string, unknown>;
}

/** The keys that mark a member of a schema as an overlay, and name the languages that have it. */
export interface OverlaySpec {
  /** Hand-written elsewhere: SDKs leave the definition out. */
  isOverlay?: boolean;
  overlaySupportedLanguages?: ("nodejs" | "python" | "go" | "csharp" | "java" | "yaml")[];
}

/** Corbel's addition: what a language calls an overlay without a body, and where it lives. */
export interface OverlayBindingSpec {
  /** An identifier. By default, the last part of the token. */
  name?: string;
  /**
   * What to import it from: an npm specifier, a Python module or a Go import path. One that starts
   * with a dot is relative to the SDK's root. By default, the token's own module.
   */
  import?: string;
}

/** An object type as a schema document writes it. */
export interface ObjectTypeSpec extends OverlaySpec {
  type?: "object";
  description?: string;
  properties?: Record<string, PropertySpec>;
  required?: string[];
  language?: {
    nodejs?: NodeObjectOptions & { overlay?: OverlayBindingSpec };
    python?: { overlay?: OverlayBindingSpec };
    go?: { overlay?: OverlayBindingSpec };
    [language: string]: unknown;
  };
}

/** An enum as a schema document writes it. */
export interface EnumTypeSpec extends OverlaySpec {
  type: PrimitiveName;
  description?: string;
  enum: EnumValueSpec[];
  language?: Record<string, unknown>;
}

/** One value of an enum. Without a `name`, SDKs make one from the value. */
export interface EnumValueSpec {
  value: Scalar;
  name?: string;
  description?: string;
  deprecationMessage?: string;
}

/** `properties` and `required` are the outputs. */
export interface ResourceSpec extends ObjectTypeSpec {
  inputProperties?: Record<string, PropertySpec>;
  requiredInputs?: string[];
  /** The arguments of `get`. */
  stateInputs?: ObjectTypeSpec;
  listInputs?: ObjectTypeSpec;
  aliases?: (string | { type?: string })[];
  deprecationMessage?: string;
  isComponent?: boolean;
  /** From a method's name to its function's token. */
  methods?: Record<string, string>;
}

/** A function as a schema document writes it. */
export interface FunctionSpec extends OverlaySpec {
  description?: string;
  deprecationMessage?: string;
  inputs?: ObjectTypeSpec;
  /** Makes the inputs positional, in this order. */
  multiArgumentInputs?: string[];
  /** An object if it has `properties`, no result if it is empty, else a type expression. */
  outputs?: (ObjectTypeSpec & { plain?: boolean }) | TypeSpec;
  /** `false` leaves only the form that returns an Output. */
  plain?: boolean;
  language?: Record<string, unknown>;
}

/** A schema's `language` section: options for each language's SDK. */
export interface LanguageSpec {
  nodejs?: NodeOptions;
  python?: PythonOptions;
  go?: GoOptions;
  [language: string]: unknown;
}

/** A mode in which SDKs keep the conventions of older bridged or Kubernetes packages. */
export type Compatibility = "tfbridge20" | "kubernetes20";

/** A schema's `language.nodejs` section: options for the TypeScript SDK. */
export interface NodeOptions {
  packageName?: string;
  packageDescription?: string;
  readme?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  resolutions?: Record<string, string>;
  typescriptVersion?: string;
  moduleToPackage?: Record<string, string>;
  compatibility?: Compatibility;
  disableUnionOutputTypes?: boolean;
  containsEnums?: boolean;
  /**
   * Corbel's own: whether the type files take the form that spares the compiler's memory. By
   * default they do from 3,000 members on, unless there are overlay files.
   */
  denseTypes?: boolean;
  /** From an external package's name to its npm name. */
  providerNameToModuleName?: Record<string, string>;
  extraTypeScriptFiles?: string[];
  liftSingleValueMethodReturns?: boolean;
  respectSchemaVersion?: boolean;
  useTypeOnlyReferences?: boolean;
}

/** Each list replaces an object's `required` for that direction, in TypeScript. */
export interface NodeObjectOptions {
  requiredInputs?: string[];
  requiredOutputs?: string[];
}

/** A schema's `language.python` section: options for the Python SDK. */
export interface PythonOptions {
  packageName?: string;
  pythonRequires?: string;
  requires?: Record<string, string>;
  readme?: string;
  moduleNameOverrides?: Record<string, string>;
  compatibility?: Compatibility;
  liftSingleValueMethodReturns?: boolean;
  respectSchemaVersion?: boolean;
  pyproject?: { enabled?: boolean };
  inputTypes?: "classes" | "classes-and-dicts";
}

/** A schema's `language.go` section: options for the Go SDK. */
export interface GoOptions {
  importBasePath?: string;
  modulePath?: string;
  rootPackageName?: string;
  moduleToPackage?: Record<string, string>;
  packageImportAliases?: Record<string, string>;
  importPathPattern?: string;
  generateResourceContainerTypes?: boolean;
  generateExtraInputTypes?: boolean;
  omitExtraInputTypes?: boolean;
  pulumiSDKVersion?: number;
  disableFunctionOutputVersions?: boolean;
  disableInputTypeRegistrations?: boolean;
  disableObjectDefaults?: boolean;
  liftSingleValueMethodReturns?: boolean;
  internalModuleName?: string;
  internalDependencies?: string[];
  respectSchemaVersion?: boolean;
  generics?: "none" | "side-by-side" | "generics-only";
}
