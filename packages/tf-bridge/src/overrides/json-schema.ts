/** The part of JSON Schema that overrides need, and that `checkShape` understands. */
export interface Shape {
  readonly $ref?: string;
  readonly anyOf?: readonly Shape[];
  readonly type?: "string" | "boolean" | "integer" | "array" | "object";
  readonly enum?: readonly string[];
  readonly pattern?: string;
  /** What `pattern` asks for, in words. Editors show it too. */
  readonly patternErrorMessage?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Shape;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Shape | false;
  /** Marks a function, which no JSON value can be. */
  readonly not?: Record<string, never>;
  readonly description?: string;
}

const text: Shape = { type: "string" };
/** Words for people to read, which may be left blank. */
export const prose: Shape = { type: "string" };
const flag: Shape = { type: "boolean" };
const code: Shape = { not: {}, description: "A function, so only in a TypeScript module." };
const fields: Shape = { $ref: "#/definitions/fields" };

const listOf = (items: Shape): Shape => ({ type: "array", items });
const mapOf = (member: Shape): Shape => ({ type: "object", additionalProperties: member });
const oneOf = (...choices: string[]): Shape => ({ type: "string", enum: choices });
const record = (properties: Record<string, Shape>): Shape => ({
  type: "object",
  properties,
  additionalProperties: false,
});
const matching = (pattern: RegExp, patternErrorMessage: string): Shape => ({
  type: "string",
  pattern: pattern.source,
  patternErrorMessage,
});

const identifier = matching(/^[A-Za-z_]\w*$/, "a name of letters, digits and underscores");
const moduleName = matching(/^[A-Za-z]\w*(\/[A-Za-z]\w*)*$/, "a module's name, such as s3");
const token = matching(
  /^[A-Za-z][\w-]*:[A-Za-z_][\w./-]*:[A-Za-z_]\w*$/,
  "a token, such as aws:sqs/queue:Queue",
);

const autoName: Shape = {
  anyOf: [
    flag,
    record({
      separator: text,
      randomLength: { type: "integer", minimum: 0, maximum: 256 },
      maxLength: { type: "integer", minimum: 1 },
      transform: code,
    }),
  ],
};

export const FIELDS: Shape = mapOf(
  record({
    name: identifier,
    type: oneOf("string", "number", "integer", "boolean"),
    maxItemsOne: flag,
    secret: flag,
    omit: flag,
    computedOnly: flag,
    optional: flag,
    optionalInput: flag,
    optionalOutput: flag,
    optionalProperties: flag,
    ignoreInput: flag,
    forceNew: flag,
    default: record({
      env: listOf(matching(/^[^=\s]+$/, "the name of an environment variable")),
      config: text,
      value: {},
      compute: code,
      autoName,
    }),
    asset: {
      ...record({ kind: oneOf("asset", "archive"), as: oneOf("file", "bytes"), hashField: text }),
      required: ["kind"],
    },
    transform: code,
    alwaysImport: flag,
    description: prose,
    deprecationMessage: prose,
    typeName: identifier,
    overlayType: token,
    altTypes: listOf(token),
    language: { type: "object" },
    fields,
  }),
);

const member = { token, description: prose, deprecationMessage: prose };
const memberWithFields = { ...member, fields, anyDepth: fields, shareTypes: flag };

export const METADATA = {
  displayName: prose,
  description: prose,
  keywords: listOf(text),
  homepage: prose,
  license: prose,
  attribution: prose,
  repository: prose,
  logoUrl: prose,
  pluginDownloadURL: text,
  publisher: prose,
  namespace: matching(/^[a-z][a-z0-9-]*$/, "lower-case letters, digits and hyphens"),
} as const;

export const OVERRIDES: Shape = record({
  $schema: text,
  name: matching(/^[A-Za-z][\w-]*$/, "a letter, then letters, digits, hyphens and underscores"),
  version: matching(/^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/, "a version, such as 1.2.0"),
  address: matching(/^[\w.:-]+\/[\w-]+\/[\w-]+$/, "an address, as HOST/NAMESPACE/NAME"),
  ...METADATA,
  language: mapOf({ type: "object" }),
  resourcePrefix: text,
  tokenPrefix: identifier,
  modules: { anyOf: [listOf(moduleName), mapOf(moduleName)] },
  include: listOf(text),
  exclude: listOf(text),
  autoName,
  numbers: oneOf("number", "integer"),
  config: fields,
  resources: mapOf(
    record({
      ...memberWithFields,
      aliases: listOf(token),
      deprecatedTokens: listOf(token),
      deleteBeforeReplace: flag,
      id: { anyOf: [text, code] },
      preCheck: code,
      preUpgrade: code,
    }),
  ),
  dataSources: mapOf(record(memberWithFields)),
  functions: mapOf(record(member)),
  ephemeralResources: mapOf(record(memberWithFields)),
});

/** The JSON Schema of an overrides file, for editors. */
export const overridesJsonSchema: Readonly<Record<string, unknown>> = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Overrides for corbel bridge",
  ...OVERRIDES,
  definitions: { fields: FIELDS },
};
