// An emitter for a language that Corbel does not have. It writes a JSON Schema for each resource's
// inputs, with which an editor or a CI job can check a file of settings before it is deployed.
//
//   corbel gen schema.json --out sdk --language ./examples/json-schema-emitter/src/index.ts
import {
  avoidDevices,
  type Emitter,
  mustBeGiven,
  NameScope,
  oncePerPackage,
  reachableTypes,
} from "@corbel/codegen";
import type { EnumType, ObjectType, Package, Property, Resource, Type } from "@corbel/schema";

/** Every name is settled here, before any text is written. */
const fileNames = oncePerPackage((pkg): Map<Resource, string> => {
  const scope = new NameScope({ ignoreCase: true });
  return new Map(
    [pkg.provider, ...pkg.resources].map((resource) => {
      // A token may hold dots and slashes, so none of its own reach the path.
      const parts = [...resource.module.split("/"), resource.name].filter(Boolean);
      const stem = parts.map((part) => part.replace(/\W/g, "_")).join(".");
      return [resource, `${scope.claim(avoidDevices(stem.slice(0, 200)))}.json`];
    }),
  );
});

function describeType(type: Type, pkg: Package): object {
  switch (type.kind) {
    case "string":
    case "number":
    case "integer":
    case "boolean":
      return { type: type.kind };
    case "array":
      return { type: "array", items: describeType(type.element.type, pkg) };
    case "map":
      return { type: "object", additionalProperties: describeType(type.element.type, pkg) };
    case "union":
      return { anyOf: type.members.map((member) => describeType(member.type, pkg)) };
    case "object":
    case "enum":
      return type.package === pkg ? { $ref: `#/definitions/${pointerTo(type.token)}` } : {};
    case "overlay":
      // A name that only hand-written code has. Its fallback is the primitive beside the `$ref`.
      return describeType(type.fallback, pkg);
    default:
      return {};
  }
}

function pointerTo(token: string): string {
  return encodeURIComponent(token.replaceAll("~", "~0").replaceAll("/", "~1"));
}

function describeProperties(properties: readonly Property[], pkg: Package): object {
  const entries = properties.map(({ name, type, description, const: constant }) => [
    name,
    { description, ...describeType(type, pkg), const: constant },
  ]);
  return {
    type: "object",
    properties: Object.fromEntries(entries),
    required: properties.filter(mustBeGiven).map(({ name }) => name),
    additionalProperties: false,
  };
}

function define(type: ObjectType | EnumType, pkg: Package): object {
  return type.kind === "enum"
    ? { enum: [...new Set(type.values.map(({ value }) => value))] }
    : describeProperties(type.properties, pkg);
}

const emitter: Emitter = {
  language: "json-schema",

  // Any name can be a key in JSON, so there is nothing to report.
  check: () => [],

  publicNames: (pkg) => [...fileNames(pkg)].map(([{ path }, name]) => ({ name, path })),

  *emit(pkg, { overlays = [] } = {}) {
    for (const [{ token, description, inputs }, path] of fileNames(pkg)) {
      const types = [...reachableTypes(pkg, inputs)];
      const schema = {
        $schema: "http://json-schema.org/draft-07/schema#",
        title: token,
        description,
        ...describeProperties(inputs, pkg),
        definitions: Object.fromEntries(types.map((type) => [type.token, define(type, pkg)])),
      };
      yield { path, contents: `${JSON.stringify(schema, null, 2)}\n` };
    }
    yield* overlays;
  },
};

export default emitter;
