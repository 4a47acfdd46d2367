export { type Infer, t } from "@corbel/input-types";
export type {
  Args,
  ComponentClass,
  ComponentContext,
  ComponentHandlers,
  ComponentOptions,
  Inputs,
  Method,
  MethodHandlers,
  MethodOptions,
  Outputs,
} from "./authoring/api/component.ts";
export type { ConfiguredContext, Context, Member, NoFields } from "./authoring/api/context.ts";
export type {
  FunctionHandlers,
  FunctionOptions,
  ProviderFunction,
} from "./authoring/api/function.ts";
export type {
  Change,
  CheckFailure,
  Migration,
  ResourceClass,
  ResourceHandlers,
  ResourceOptions,
} from "./authoring/api/resource.ts";
export { isProviderDefinition, type ProviderDefinition, serve } from "./authoring/definition.ts";
export { implementSchema, type SchemaHandlers } from "./authoring/existing-schema.ts";
export { definePackage, type Package, type PackageOptions } from "./authoring/package.ts";
