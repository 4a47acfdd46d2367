export { type EnvironmentType, environmentType } from "./analysis/environment.ts";
export { inWholePackage } from "./analysis/external.ts";
export {
  hasOutputForm,
  hasResult,
  isSentAsString,
  methodArguments,
  resultProperties,
  sdkResources,
  secretOutputs,
} from "./analysis/members.ts";
export { type ModuleNode, moduleTree } from "./analysis/module-tree.ts";
export {
  checkReplaceOnChanges,
  hasDefault,
  innermost,
  mustBeGiven,
  objectsLeadingTo,
  objectsWithDefaults,
  replaceOnChangesPaths,
  takesSecretDefault,
} from "./analysis/nested.ts";
export {
  findTypeUses,
  leftOutOverlays,
  reachableTypes,
  type TypeUses,
  usesOf,
  visitType,
} from "./analysis/uses.ts";
export {
  cleanText,
  type DescriptionStyle,
  renderDescription,
  resolveReferences,
  resolveSpans,
} from "./description.ts";
export {
  type EmitOptions,
  type Emitter,
  type GeneratedFile,
  type OverlayFile,
  oncePerPackage,
  type PublicName,
} from "./emitter.ts";
export { avoidDevices, checkFolders, fitsOnDisk } from "./file-names.ts";
export { NameScope, type NameScopeOptions } from "./name-scope.ts";
export { type PluginDescriptor, pluginDescriptor } from "./plugin.ts";
export type { MemberNames, PropertyName, ReferenceNames } from "./reference-names.ts";
export { readRuntime } from "./runtime-files.ts";
export { type Import, SourceFile } from "./source-file.ts";
export { compareText, enumMemberText, upperFirst } from "./text.ts";
export {
  type CopiedFile,
  type TreeFile,
  type WriteTreeOptions,
  type WrittenTree,
  writeTree,
} from "./tree/write.ts";
