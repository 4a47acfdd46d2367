export type { DefaultOverride, FieldOverride, FieldOverrides } from "@corbel/tf-values";
export { type Bridge, type BridgeSource, bridgePackage } from "./bridge-package.ts";
export type { DataFile } from "./data/write.ts";
export type { MappedMember, MappedPackage } from "./mapped-package.ts";
export type {
  DataSourceOverride,
  MemberOverride,
  Overrides,
  ResourceOverride,
} from "./overrides/types.ts";
