export type {
  Change,
  CheckRequest,
  CheckResult,
  ConstructRequest,
  ConstructResult,
  Context,
  CreateRequest,
  CreateResult,
  DeleteRequest,
  DependencyLists,
  DiffRequest,
  DiffResult,
  Failure,
  InvokeRequest,
  InvokeResult,
  Logger,
  LogLevel,
  ParameterizeRequest,
  Provider,
  ReadRequest,
  ReadResult,
  ResourceRequest,
  UpdateRequest,
  UpdateResult,
} from "./host/contract.ts";
export {
  InvalidInputsError,
  MissingConfigError,
  type PartialState,
  PartialStateError,
} from "./host/errors.ts";
export { runPlugin } from "./host/plugin.ts";
export { type RunningHost, startHost } from "./host/server.ts";
