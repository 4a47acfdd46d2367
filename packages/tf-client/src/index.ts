export type {
  ApplyOptions,
  DataSource,
  MemberOptions,
  Plan,
  Provider,
  Resource,
  StartOptions,
  WarningOptions,
} from "./api.ts";
export { type ApplyError, isApplyError } from "./errors.ts";
export type {
  Capabilities,
  FunctionParameter,
  FunctionSignature,
  ProviderSchemas,
  SchemaTable,
} from "./schemas.ts";
export { startProvider } from "./start.ts";
export type { Identity, ResourceState, StoredState } from "./state.ts";
