import type { FunctionSpec, PackageSpec } from "@corbel/schema";
import { CONFIG_METHOD, configMethodToken } from "../config-method.ts";

const SPEC: FunctionSpec = {
  description:
    "The provider's settings in Terraform's names and shapes, as a Terraform module takes them. Each is secret.",
  inputs: {
    type: "object",
    properties: { __self__: { $ref: "#/provider" } },
    required: ["__self__"],
  },
  outputs: {
    type: "object",
    properties: { result: { type: "object", additionalProperties: { $ref: "pulumi.json#/Any" } } },
    required: ["result"],
  },
};

/** Gives the provider its `terraformConfig` method, unless a setting has that name in some SDK. */
export function withConfigMethod(spec: PackageSpec): PackageSpec {
  const isTaken = Object.keys(spec.provider?.properties ?? {}).some(
    (name) => name.replaceAll("_", "").toLowerCase() === CONFIG_METHOD.toLowerCase(),
  );
  if (isTaken) return spec;
  const token = configMethodToken(spec.name);
  return {
    ...spec,
    provider: { ...spec.provider, methods: { [CONFIG_METHOD]: token } },
    functions: { ...spec.functions, [token]: SPEC },
  };
}
