export { decodeProperties } from "./decode.ts";
export {
  applyDependencies,
  type DependencyMap,
  type DependencyRequest,
  propertyDependencies,
  resolveDependencies,
} from "./dependencies.ts";
export { encodeProperties } from "./encode.ts";
export { propertiesFromExport } from "./exported.ts";
export { type Json, type JsonObject, propertiesFromJson, propertiesToJson } from "./json.ts";
export type { Features } from "./lower.ts";
