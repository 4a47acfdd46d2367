import type { Diagnostic } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type {
  FunctionSpec,
  ObjectTypeSpec,
  PackageMetadata,
  PackageSpec,
  PropertySpec,
  ResourceSpec,
  TypeSpec,
} from "../spec.ts";
import { describeValue, isRecord } from "../support.ts";
import { parseVersion } from "../version.ts";
import { type Fields, objectLanguage, packageLanguage, stringMap, strings } from "./language.ts";
import {
  choice,
  flag,
  formatted,
  list,
  matching,
  type Rule,
  record,
  scalar,
  struct,
  text,
} from "./rules.ts";

const anyObject = struct({});
const name = matching("a name of letters, digits, - and _, from a letter", /^[A-Za-z][\w-]*$/);
const base64 = formatted("base64", (written) =>
  written.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(written) ? written : undefined,
);

export const version = formatted("a semantic version such as 1.2.3", parseVersion);

const removedList: Rule = (value, walk) => {
  const isEmpty = Array.isArray(value) && value.length === 0;
  if (!isEmpty) walk.diagnostics.push(catalogue("removed-key", walk.path));
};

const nestedType: Rule = (value, walk) => typeExpression(value, walk);

const typeFields = {
  // What `type` may be depends on its siblings, so the binder checks it.
  type: text,
  $ref: text,
  oneOf: list(nestedType, {}),
  items: nestedType,
  additionalProperties: nestedType,
  discriminator: struct({ propertyName: text, mapping: stringMap }, { required: ["propertyName"] }),
  plain: flag,
} satisfies Fields<TypeSpec>;

const typeMistakes = {
  properties: 'Declare the object under "types", and refer to it with "$ref".',
  required: 'List the property\'s name in the "required" of the object that has it.',
  anyOf: 'Use "oneOf".',
};

const typeExpression: Rule = struct(typeFields, {
  mistakes: { ...typeMistakes, secret: "Only a whole property can be secret." },
});

const properties = record(
  struct(
    {
      ...typeFields,
      description: text,
      deprecationMessage: text,
      const: scalar,
      default: scalar,
      defaultInfo: struct(
        { environment: strings, language: anyObject },
        { required: ["environment"] },
      ),
      secret: flag,
      replaceOnChanges: flag,
      willReplaceOnChanges: flag,
      language: anyObject,
    } satisfies Fields<PropertySpec>,
    { mistakes: { ...typeMistakes, sensitive: 'Use "secret".' } },
  ),
  {},
);

const overlayFields = {
  isOverlay: flag,
  overlaySupportedLanguages: list(choice("nodejs", "python", "go", "csharp", "java", "yaml"), ""),
};

const objectFields = {
  ...overlayFields,
  type: text,
  description: text,
  properties,
  required: strings,
  language: objectLanguage,
  plain: removedList,
} satisfies Fields<ObjectTypeSpec & { plain: never }>;

const object = struct(objectFields);

const enumValue = struct(
  { value: scalar, name: text, description: text, deprecationMessage: text },
  { required: ["value"] },
);

const enumValues = list(enumValue, {});
const objectType = struct({ ...objectFields, enum: enumValues });
// Pulumi refuses a list of plain properties only on an object, and a published enum has one.
const enumType = struct({ ...objectFields, enum: enumValues, plain: strings });
const namedType: Rule = (value, walk) =>
  (isRecord(value) && value.enum && value.type !== "object" ? enumType : objectType)(value, walk);

const aliasObject = struct({ type: text });

const resource = struct(
  {
    ...objectFields,
    inputProperties: properties,
    requiredInputs: strings,
    plainInputs: removedList,
    stateInputs: object,
    listInputs: object,
    aliases: list(
      (value, walk) => (typeof value === "string" ? value : aliasObject(value, walk)),
      {},
    ),
    deprecationMessage: text,
    isComponent: flag,
    methods: stringMap,
  } satisfies Fields<ResourceSpec & { plainInputs: never }>,
  { mistakes: { inputs: 'Use "inputProperties".', outputs: 'Use "properties".' } },
);

const resultObject = struct({
  ...objectFields,
  plain: (value, walk) => (Array.isArray(value) ? removedList : flag)(value, walk),
});
const resultType = struct({ ...typeFields, description: text, properties });

const packageFunction = struct({
  ...overlayFields,
  description: text,
  deprecationMessage: text,
  inputs: object,
  multiArgumentInputs: strings,
  outputs: (value, walk) =>
    (isRecord(value) && value.properties ? resultObject : resultType)(value, walk),
  plain: flag,
  language: anyObject,
} satisfies Fields<FunctionSpec>);

const plugin = (fields: Record<string, Rule> = {}): Rule =>
  struct({ name, version, ...fields }, { required: ["name", "version"] });

export const METADATA = {
  displayName: text,
  description: text,
  keywords: strings,
  homepage: text,
  license: text,
  attribution: text,
  repository: text,
  logoUrl: text,
  pluginDownloadURL: text,
  publisher: text,
  namespace: matching("a lower-case kebab name", /^[a-z](?!.*--)[a-z\d-]*(?<!-)$/),
} satisfies Fields<PackageMetadata>;

const schema = struct(
  {
    ...METADATA,
    name,
    version,
    meta: struct({ moduleFormat: text, supportPack: flag }),
    allowedPackageNames: strings,
    dependencies: list(
      struct(
        { name, version, pluginDownloadURL: text, parameterization: plugin({ value: base64 }) },
        { required: ["name"] },
      ),
      {},
    ),
    parameterization: struct(
      { baseProvider: plugin(), parameter: base64 },
      { required: ["baseProvider"] },
    ),
    extensionParameterization: struct(
      {
        baseProvider: plugin({
          parameterization: struct(
            { basePlugin: plugin(), parameter: base64 },
            { required: ["basePlugin"] },
          ),
        }),
        parameter: base64,
      },
      { required: ["baseProvider"] },
    ),
    config: struct(
      { variables: properties, defaults: strings },
      { mistakes: { required: 'The required variables are listed in "defaults".' } },
    ),
    provider: resource,
    types: record(namedType, {}),
    resources: record(resource, {}),
    functions: record(packageFunction, {}),
    language: packageLanguage,
  } satisfies Fields<PackageSpec>,
  { required: ["name"] },
);

/** Files that lie beside a schema, and that may have a `name` too, by a key that gives them away. */
const OTHER_FILES: readonly [RegExp, string][] = [
  [/^(runtime)$/, "a Pulumi project file"],
  [/^(deployment|checkpoint)$/, "the state of a Pulumi stack"],
  [/^(provider_schemas)$/, "a Terraform provider's schema"],
  [/^(openapi|swagger)$/, "an OpenAPI description"],
  [/^(scripts|main|exports|devDependencies|lockfileVersion)$/, "an npm package file"],
];

function otherKindOf(value: unknown): string | undefined {
  if (value === null || value === undefined) return "an empty document";
  if (!isRecord(value)) return typeof value === "string" ? "plain text" : describeValue(value);
  const hasMembers = [value.types, value.resources, value.functions].some(
    (members) => isRecord(members) && Object.keys(members).some((key) => key.includes(":")),
  );
  if (hasMembers || value.provider) return undefined;
  return OTHER_FILES.find(([pattern]) => Object.keys(value).some((key) => pattern.test(key)))?.[1];
}

/**
 * Checks the form of a document, and gives it back without its nulls and ill-formed values. A
 * required key may still be missing, but only where an error says so.
 */
export function conform(value: unknown, diagnostics: Diagnostic[]): PackageSpec | undefined {
  const found = otherKindOf(value);
  if (found) {
    diagnostics.push(catalogue("not-a-schema", [], { found }));
    return undefined;
  }
  const spec = schema(value, { path: [], diagnostics }) as PackageSpec;
  // Even under a bad name, the rest can be checked.
  const { name: written } = value as { name?: unknown };
  return spec.name ? spec : { ...spec, name: typeof written === "string" ? written : "" };
}
