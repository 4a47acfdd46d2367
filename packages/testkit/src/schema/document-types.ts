/** The parts of a Pulumi Package Schema that the arbitraries write, as plain JSON. */

export type SchemaScalar = string | number | boolean;

/** A type expression in a generated schema. */
export type SchemaTypeSpec = {
  type?: "string" | "boolean" | "integer" | "number" | "array" | "object";
  $ref?: string;
  items?: SchemaTypeSpec;
  additionalProperties?: SchemaTypeSpec;
  oneOf?: SchemaTypeSpec[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
  plain?: boolean;
};

export type Documented = { description?: string; deprecationMessage?: string };

export type PropertySpec = SchemaTypeSpec &
  Documented & {
    const?: SchemaScalar;
    default?: SchemaScalar;
    defaultInfo?: { environment: string[] };
    secret?: boolean;
    replaceOnChanges?: boolean;
  };

export type ObjectSpec = {
  type?: SchemaTypeSpec["type"];
  description?: string;
  properties?: Record<string, PropertySpec>;
  required?: string[];
};

export type NamedTypeSpec = ObjectSpec & {
  enum?: (Documented & { value: SchemaScalar; name?: string })[];
};

export type ResourceSpec = ObjectSpec &
  Documented & {
    inputProperties?: Record<string, PropertySpec>;
    requiredInputs?: string[];
    stateInputs?: ObjectSpec;
    isComponent?: boolean;
    aliases?: { type: string }[];
    methods?: Record<string, string>;
  };

export type FunctionSpec = Documented & {
  inputs?: ObjectSpec;
  outputs?: ObjectSpec | SchemaTypeSpec;
  multiArgumentInputs?: string[];
  plain?: boolean;
};

/** A generated package schema, as plain JSON data. */
export type SchemaDocument = {
  name: string;
  version?: string;
  description?: string;
  meta?: { moduleFormat: string };
  config?: { variables: Record<string, PropertySpec>; defaults?: string[] };
  provider?: ResourceSpec;
  types?: Record<string, NamedTypeSpec>;
  resources?: Record<string, ResourceSpec>;
  functions?: Record<string, FunctionSpec>;
  language?: Record<string, Record<string, unknown>>;
};
