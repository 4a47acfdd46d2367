export { type BindOptions, type BindResult, bindPackage, type PackageLoader } from "./bind.ts";
export { readDocument, type SourceDocument } from "./document.ts";
export type * from "./model.ts";
export type * from "./spec.ts";
