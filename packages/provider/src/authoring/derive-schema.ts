import { DiagnosticError } from "@corbel/diagnostics";
import { type Fields, t } from "@corbel/input-types";
import { createSchemaWriter } from "@corbel/input-types/schema";
import type { FunctionSpec, ObjectTypeSpec, PackageSpec, ResourceSpec } from "@corbel/schema";
import { catalogue } from "../catalogue.ts";
import {
  allMembers,
  autoNameOf,
  type ComponentModel,
  type FunctionModel,
  type MethodModel,
  type ProviderModel,
  type ResourceModel,
} from "./model.ts";

/** Without this, SDKs have a placeholder for a version. */
const VERSIONED = { respectSchemaVersion: true };

export function deriveSchema(metadata: PackageSpec, model: ProviderModel): PackageSpec {
  const members = allMembers(model);
  const writer = createSchemaWriter({ packageName: model.name, registry: model.registry });
  const object = (fields: Fields): ObjectTypeSpec | undefined =>
    Object.keys(fields).length > 0 ? { type: "object", ...writer.properties(fields) } : undefined;

  function resource(member: ResourceModel | ComponentModel): ResourceSpec {
    const { token, kind, aliases } = member;
    const inputs = writer.properties(member.inputs);
    const autoNamed = kind === "resource" ? autoNameOf(member.handlers)?.input : undefined;
    const methods = members
      .filter((method) => method.kind === "method" && method.owner.token === token)
      .map((method) => [method.token.slice(token.length + 1), method.token]);
    return {
      ...member.documentation,
      isComponent: kind === "component" || undefined,
      aliases: aliases.length > 0 ? aliases.map((type) => ({ type })) : undefined,
      inputProperties: inputs.properties,
      requiredInputs: inputs.required.filter((name) => name !== autoNamed),
      ...object(member.state),
      listInputs:
        kind === "resource" && member.handlers.list
          ? { type: "object", ...writer.properties(member.listInputs ?? {}) }
          : undefined,
      methods: methods.length > 0 ? Object.fromEntries(methods) : undefined,
    };
  }

  function callable(member: FunctionModel | MethodModel): FunctionSpec {
    const self: Fields =
      member.kind === "method" ? { __self__: t.resource(member.owner.token) } : {};
    return {
      ...member.documentation,
      inputs: object({ ...self, ...member.inputs }),
      outputs: object(member.outputs),
    };
  }

  const config = writer.properties(model.config);
  const resources: Record<string, ResourceSpec> = {};
  const functions: Record<string, FunctionSpec> = {};
  for (const member of members) {
    if (member.kind === "function" || member.kind === "method")
      functions[member.token] = callable(member);
    else resources[member.token] = resource(member);
  }

  const types = writer.types();
  const names = [
    model.config,
    ...members.flatMap(({ inputs, outputs }) => [inputs, outputs]),
    ...Object.values(types).map((type) => ("properties" in type && type.properties) || {}),
  ].flatMap(Object.keys);
  const letterless = [...new Set(names)].filter((name) => !/[a-z]/i.test(name));
  if (letterless.length > 0) {
    throw new DiagnosticError(letterless.map((name) => catalogue("letterless-name", [], { name })));
  }

  const { language = {}, ...rest } = metadata;
  const schema: PackageSpec = {
    ...rest,
    config: { variables: config.properties, defaults: config.required },
    provider: { inputProperties: config.properties, requiredInputs: config.required },
    types,
    resources,
    functions,
    language: {
      ...language,
      nodejs: { ...VERSIONED, ...language.nodejs },
      python: { ...VERSIONED, ...language.python },
      go: { ...VERSIONED, ...language.go },
    },
  };
  // As a file would hold it: without the keys that are undefined.
  return JSON.parse(JSON.stringify(schema));
}
