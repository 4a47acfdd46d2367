export type {
  ApplyOptions,
  DataSource,
  EphemeralResource,
  ListedObject,
  ListOptions,
  ListResource,
  ListResourceOptions,
  MemberOptions,
  OpenEphemeral,
  Origin,
  Plan,
  PlanOptions,
  Provider,
  Resource,
  StartedProvider,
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
