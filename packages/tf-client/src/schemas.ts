import { type DescMessage, fromBinary, type MessageShape } from "@bufbuild/protobuf";
import {
  type Attribute,
  type Block,
  type CtyType,
  type NestedBlock,
  type Nesting,
  nestedType,
  type Schema,
  typeFromJson,
} from "@corbel/cty";
import { DiagnosticError } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";
import * as wire from "./gen/schemas_pb.ts";

/** The optional parts of Terraform's protocol that a provider says it follows. */
export interface Capabilities {
  /** The provider wants to plan a destroy before it is applied. */
  readonly planDestroy: boolean;
  /** The provider works without first being asked for its schemas. */
  readonly schemaOptional: boolean;
}

/** One parameter of a Terraform provider's function. */
export interface FunctionParameter {
  readonly name: string;
  readonly type: CtyType;
  readonly allowsNull: boolean;
  readonly allowsUnknown: boolean;
  readonly description?: string;
}

/** The parameters, result and documentation of a Terraform provider's function. */
export interface FunctionSignature {
  readonly parameters: readonly FunctionParameter[];
  /** Takes any number of further arguments. */
  readonly variadic?: FunctionParameter;
  readonly result: CtyType;
  readonly summary?: string;
  readonly description?: string;
  readonly deprecationMessage?: string;
}

/** Schemas by name. Each is decoded when it is first asked for. */
export interface SchemaTable<T> {
  /** Sorted. */
  readonly names: readonly string[];
  get(name: string): T | undefined;
}

/** Blocks and attributes that are identical on the wire are one shared object. */
export interface ProviderSchemas {
  readonly capabilities: Capabilities;
  readonly config: Schema;
  readonly resources: SchemaTable<Schema>;
  readonly dataSources: SchemaTable<Schema>;
  readonly functions: SchemaTable<FunctionSignature>;
  /** `schemas()` always gives this, and the next. */
  readonly ephemeralResources?: SchemaTable<Schema>;
  /** The query by which each type of resource is listed, by that type's name. */
  readonly listResources?: SchemaTable<Schema>;
}

export interface IdentitySchema {
  readonly version: number;
  readonly type: CtyType;
}

export function readSchemas(response: wire.SchemasResponse, protocol: 5 | 6): ProviderSchemas {
  const schema = schemaReader(protocol);
  return {
    capabilities: {
      planDestroy: response.features?.planDestroy ?? false,
      schemaOptional: response.features?.schemaOptional ?? false,
    },
    config: schema(response.config),
    resources: table(response.resources, schema),
    dataSources: table(response.dataSources, schema),
    functions: table(response.functions, readSignature),
    ephemeralResources: table(response.ephemeralResources, schema),
    listResources: table(response.listResources, schema),
  };
}

export function readIdentities(response: wire.IdentitiesResponse): SchemaTable<IdentitySchema> {
  return table(response.identities, (bytes) => {
    const { version, fields } = decode(wire.IdentityShapeSchema, bytes);
    const attributes = new Map(fields.map(({ name, type }) => [name, readType(type)]));
    return { version: Number(version), type: { kind: "object", attributes } };
  });
}

function table<T>(entries: wire.Named[], read: (bytes: Uint8Array) => T): SchemaTable<T> {
  const bodies = new Map(entries.map(({ name, body }) => [name, body]));
  const decoded = new Map<string, T>();
  return {
    names: [...bodies.keys()].sort(),
    get(name) {
      const body = bodies.get(name);
      if (body && !decoded.has(name)) decoded.set(name, read(body));
      return decoded.get(name);
    },
  };
}

function schemaReader(protocol: 5 | 6): (bytes: Uint8Array) => Schema {
  const attribute = shared((bytes): [string, Attribute] => {
    const field = decode(protocol === 5 ? wire.Field5Schema : wire.Field6Schema, bytes);
    const { name, description, deprecationMessage } = field;
    const { required, optional, computed, sensitive, writeOnly, deprecated } = field;
    const flags = { required, optional, computed, sensitive, writeOnly, deprecated };
    const rest = stated({ ...flags, description, deprecationMessage });
    if (!("nested" in field && field.nested))
      return [name, { type: readType(field.type), ...rest }];
    const nested: NestedBlock = {
      nesting: readNesting(field.nested.nesting),
      block: { attributes: byName(field.nested.fields.map(attribute)), blocks: new Map() },
    };
    return [name, { type: nestedType(nested), nested, ...rest }];
  });
  const block = shared((bytes): Block => {
    const { fields, children, description, deprecated, deprecationMessage } = decode(
      wire.BodySchema,
      bytes,
    );
    return {
      attributes: byName(fields.map(attribute)),
      blocks: byName(children.map(child)),
      ...stated({ description, deprecated, deprecationMessage }),
    };
  });
  const child = ({
    name,
    nesting,
    body,
    minItems,
    maxItems,
  }: wire.Child): [string, NestedBlock] => [
    name,
    {
      nesting: readNesting(nesting),
      block: block(body),
      ...stated({ minItems: Number(minItems), maxItems: Number(maxItems) }),
    },
  ];
  return (bytes) => {
    const { version, body } = decode(wire.VersionedSchema, bytes);
    return { version: Number(version), block: block(body) };
  };
}

function readSignature(bytes: Uint8Array): FunctionSignature {
  const { parameters, variadic, result, summary, description, deprecationMessage } = decode(
    wire.SignatureSchema,
    bytes,
  );
  return {
    parameters: parameters.map(readParameter),
    result: readType(result?.type ?? '"dynamic"'),
    ...stated({
      variadic: variadic && readParameter(variadic),
      summary,
      description,
      deprecationMessage,
    }),
  };
}

function readParameter(parameter: wire.Parameter): FunctionParameter {
  const { name, type, allowsNull, allowsUnknown, description } = parameter;
  return { name, type: readType(type), allowsNull, allowsUnknown, ...stated({ description }) };
}

const NESTINGS: readonly Nesting[] = ["single", "list", "set", "map", "group"];

function readNesting(code: number): Nesting {
  const nesting = NESTINGS[code - 1];
  if (nesting) return nesting;
  const cause = `${code} is not a nesting mode.`;
  throw new DiagnosticError(catalogue("call-failed", [], { call: "schema", cause }));
}

function readType(json: string): CtyType {
  return typeFromJson(JSON.parse(json));
}

function decode<Message extends DescMessage>(
  message: Message,
  bytes: Uint8Array,
): MessageShape<Message> {
  return fromBinary(message, bytes, { readUnknownFields: false });
}

/** Decodes equal bytes once. Most of a large provider's schema is the same few blocks repeated. */
function shared<T>(read: (bytes: Uint8Array) => T): (bytes: Uint8Array) => T {
  const known = new Map<string, T>();
  return (bytes) => {
    const key = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("latin1");
    let value = known.get(key);
    if (value === undefined) {
      value = read(bytes);
      known.set(key, value);
    }
    return value;
  };
}

function byName<T>(entries: [string, T][]): Map<string, T> {
  return new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Leaves out what the wire left at its zero value. */
function stated<T extends object>(fields: T): Partial<T> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as Partial<T>;
}
