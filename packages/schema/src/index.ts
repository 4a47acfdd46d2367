export { type BindOptions, type BindResult, bindPackage, type PackageLoader } from "./bind/bind.ts";
export type { Audience, Change, ChangeKind } from "./diff/change.ts";
export { type DiffOptions, diffPackages, type KindCount, type PackageDiff } from "./diff/diff.ts";
export type { SdkNames } from "./diff/sdk-names.ts";
export { readDocument, type SourceDocument } from "./document/read.ts";
export { type DeclaredOverlays, declareOverlays } from "./fix.ts";
export type * from "./model.ts";
export type * from "./spec.ts";
