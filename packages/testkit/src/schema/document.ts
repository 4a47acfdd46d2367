import type fc from "fast-check";
import type {
  FunctionSpec,
  NamedTypeSpec,
  ResourceSpec,
  SchemaDocument,
} from "./document-types.ts";
import { hostileVocabulary, plainVocabulary } from "./names.ts";
import { objectSpec, type Targets, typeSpec, uniqueBy } from "./properties.ts";
import {
  type MemberSketch,
  type NamedTypeSketch,
  type PackageSketch,
  packageSketch,
  type ResourceBody,
  type Signature,
} from "./sketch.ts";

/** Limits the schemas that `schemaDocument` generates. */
export interface SchemaDocumentConstraints {
  /**
   * `hostile` (the default) uses keywords, punctuation, names that collide once a language has
   * cased or suffixed them, and text that ends comments and strings.
   */
  readonly names?: "hostile" | "plain";
  /** Adds references to undeclared types, which a strict check refuses. Off by default. */
  readonly dangling?: boolean;
  /** The most types in a document; it has up to half as many resources and functions. Default 6. */
  readonly maxMembers?: number;
  /** How deep arrays, maps and unions nest. Default 5. */
  readonly maxDepth?: number;
}

/** Valid Package Schemas with a version, as plain JSON. They refer to no other package. */
export function schemaDocument({
  names = "hostile",
  dangling = false,
  maxMembers = 6,
  maxDepth = 5,
}: SchemaDocumentConstraints = {}): fc.Arbitrary<SchemaDocument> {
  const vocabulary = names === "plain" ? plainVocabulary() : hostileVocabulary();
  // The round trip drops every key that was left undefined.
  return packageSketch(vocabulary, { dangling, maxMembers, maxDepth }).map((sketch) =>
    JSON.parse(JSON.stringify(toDocument(sketch))),
  );
}

function toDocument(sketch: PackageSketch): SchemaDocument {
  const tokenOf = ({ module, name }: Omit<MemberSketch, "docs">): string =>
    `${sketch.name}:${sketch.bridged ? `${module}/${name.toLowerCase()}` : module}:${name}`;
  const withToken = <T extends MemberSketch>(member: T) => ({ ...member, token: tokenOf(member) });
  const isLegal = legalMembers(sketch);
  const resources = sketch.resources.filter(isLegal).map(withToken);
  const types: Record<string, NamedTypeSpec> = {};
  const functions: Record<string, FunctionSpec> = {};

  const targets: Targets = {
    types: uniqueBy(sketch.types.map(withToken), ({ token }) => token),
    resources: resources.map(({ token }) => token),
    dangling: [
      tokenOf({ module: "index", name: "ARN" }),
      tokenOf({ module: "storage", name: "Region" }),
      tokenOf({ module: "documents", name: "Statement" }),
      ...resources.map(({ token }) => token),
    ].filter((token) => !sketch.types.some((type) => tokenOf(type) === token)),
    tagged() {
      const variants = ["Circle", "Square"].map((name) => {
        const token = tokenOf({ module: "index", name });
        const properties = {
          kind: { type: "string", const: name },
          [name.toLowerCase()]: { type: "number" },
        } as const;
        types[token] = { type: "object", properties, required: ["kind"] };
        return [name, `#/types/${token}`] as const;
      });
      return {
        oneOf: variants.map(([, $ref]) => ({ $ref })),
        discriminator: { propertyName: "kind", mapping: Object.fromEntries(variants) },
      };
    },
  };

  const resourceSpec = (token: string, body: ResourceBody): ResourceSpec => {
    const inputs = objectSpec(body.inputs, targets);
    const taken = new Set(body.outputs.map(({ name }) => name.toLowerCase()));
    const methods = uniqueBy(body.methods, ({ name }) => name.toLowerCase())
      .filter(({ name }) => !taken.has(name.toLowerCase()))
      .map((method) => {
        const { inputs, outputs } = functionSpec(method, targets);
        const $ref = token.startsWith("pulumi:") ? "#/provider" : `#/resources/${token}`;
        functions[`${token}/${method.name}`] = {
          ...method.docs,
          inputs: {
            properties: { __self__: { $ref }, ...inputs?.properties },
            required: ["__self__", ...(inputs?.required ?? [])],
          },
          outputs,
        };
        return [method.name, `${token}/${method.name}`];
      });
    return {
      ...objectSpec(body.outputs, targets),
      inputProperties: inputs.properties,
      requiredInputs: inputs.required,
      methods: methods.length > 0 ? Object.fromEntries(methods) : undefined,
    };
  };

  targets.types.forEach((type, index) => {
    types[type.token] = namedTypeSpec(type, index, targets);
  });
  for (const member of sketch.functions.filter(isLegal)) {
    const spec = functionSpec(member, targets);
    const { properties = {}, required = [] } = spec.inputs ?? {};
    const order = [...new Set([...required, ...Object.keys(properties)])];
    functions[tokenOf(member)] = {
      ...member.docs,
      ...spec,
      multiArgumentInputs: member.positional && order.length > 0 ? order : undefined,
      plain: member.outputOnly && spec.outputs ? false : undefined,
    };
  }
  const resourceEntries = resources.map((resource): [string, ResourceSpec] => {
    const outputs = [...resource.outputs, ...(resource.echoes ? resource.inputs : [])];
    const state = outputs.filter(({ name }) => name !== "id");
    return [
      resource.token,
      {
        ...resource.docs,
        ...resourceSpec(resource.token, { ...resource, outputs }),
        isComponent: resource.isComponent || undefined,
        aliases: resource.aliased ? [{ type: `${resource.token}V1` }] : undefined,
        stateInputs:
          resource.hasState && !resource.isComponent
            ? { properties: objectSpec(state, targets).properties }
            : undefined,
      },
    ];
  });
  const config = objectSpec(sketch.config, targets);
  const compatible = { compatibility: "tfbridge20" };
  return {
    name: sketch.name,
    version: "1.2.3",
    description: sketch.description,
    ...(sketch.bridged && {
      meta: { moduleFormat: "(.*)(?:/[^/]*)" },
      language: { nodejs: compatible, python: compatible },
    }),
    ...(sketch.config.length > 0 && {
      config: { variables: config.properties, defaults: config.required },
    }),
    provider: sketch.provider && resourceSpec(`pulumi:providers:${sketch.name}`, sketch.provider),
    types,
    resources: Object.fromEntries(resourceEntries),
    functions,
  };
}

/** Resources and functions may not match each other, or a module, when case is ignored. */
function legalMembers(sketch: PackageSketch): (member: MemberSketch) => boolean {
  const place = ({ module, name }: MemberSketch): string =>
    `${module === "index" ? "" : `${module}/`}${name}`.toLowerCase();
  const members = [...sketch.resources, ...sketch.functions];
  const modules = new Set([...members, ...sketch.types].map(({ module }) => module.toLowerCase()));
  const legal = new Set<MemberSketch>(
    uniqueBy(members, place).filter((member) => !modules.has(place(member))),
  );
  return (member) => legal.has(member);
}

function namedTypeSpec(
  { body, docs: { description } }: NamedTypeSketch,
  index: number,
  targets: Targets,
): NamedTypeSpec {
  if ("properties" in body) {
    return { type: "object", description, ...objectSpec(body.properties, targets, index) };
  }
  const members = uniqueBy(body.members, ({ name, value }) => name ?? String(value));
  return {
    type: body.base,
    description,
    enum: members.map(({ value, name, docs }) => ({ value, name, ...docs })),
  };
}

function functionSpec({ inputs, result }: Signature, targets: Targets): FunctionSpec {
  return {
    inputs: inputs.length > 0 ? objectSpec(inputs, targets) : undefined,
    outputs: result && ("kind" in result ? typeSpec(result, targets) : objectSpec(result, targets)),
  };
}
