export { type Fields, type Infer, t } from "@corbel/input-types";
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
  Checkpoint,
  Created,
  Found,
  Migration,
  ResourceClass,
  ResourceHandlers,
  ResourceOptions,
  Updated,
} from "./authoring/api/resource.ts";
export { isProviderDefinition, type ProviderDefinition, serve } from "./authoring/definition.ts";
export { implementSchema, type SchemaHandlers } from "./authoring/existing-schema.ts";
export { definePackage, type Package, type PackageOptions } from "./authoring/package.ts";
export { stampVersion } from "./authoring/stamp-version.ts";
export { type RetryOptions, retry, type WaitOptions, waitUntil } from "./authoring/waiting.ts";
export type { Listed, Logger } from "./host/contract.ts";
