export type { Coverage, MemberCount, PropertyCount, UnmatchedArgument } from "./coverage.ts";
export { type DocumentedPackage, documentPackage } from "./document.ts";
export { findDocs, type PageFile, type ProviderDocs } from "./folder.ts";
