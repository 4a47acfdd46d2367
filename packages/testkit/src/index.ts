export {
  type CtyConstraints,
  type CtyTypeDocument,
  type CtyValueDocument,
  ctyType,
  ctyTypedValue,
  ctyValue,
} from "./cty.ts";
export { ENVIRONMENT_CASES, type EnvironmentCase } from "./environment.ts";
export {
  assertDependsOnOnlyOrders,
  assertEveryPropertyHasEntry,
  assertRemoteIsNotBackFilled,
  type DependencyEntries,
  type DependsOnCase,
} from "./laws/depends-on.ts";
export {
  assertEmitterLaws,
  type Binder,
  type EmitterLawOptions,
  type EmitterUnderTest,
} from "./laws/emitter.ts";
export type { LawOptions } from "./laws/law.ts";
export {
  type Arguments,
  assertKeepsDependencies,
  assertKeepsSecrets,
  assertRoundTrips,
  type Conversion,
} from "./laws/lossless.ts";
export {
  assertOnlyAffectedLeavesAreOutputs,
  assertUnregisteredIsOneOutput,
  type Copier,
} from "./laws/outputs.ts";
export { configureProperties, propertyRuns } from "./runs.ts";
export * from "./schema/index.ts";
export {
  urn,
  type WireConstraints,
  wireKey,
  wireProperties,
  wireValue,
} from "./wire/arbitraries.ts";
export {
  WIRE_UNKNOWN,
  type WireProperties,
  type WireValue,
  wireOutput,
  wireSecret,
} from "./wire/document.ts";
export { normalizeWire, type WireLeaf, wireLeaves } from "./wire/meaning.ts";
