export { type BindOptions, type BindResult, bindPackage, type PackageLoader } from "./bind/bind.ts";
export { readDocument, type SourceDocument } from "./document/read.ts";
export type * from "./model.ts";
export type * from "./spec.ts";
