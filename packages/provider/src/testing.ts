export { secret, unknown } from "@corbel/values";
export type { Child, ConstructOptions, TestComponent } from "./testing/component-api.ts";
export type { FuzzOptions } from "./testing/fuzz.ts";
export type { Given, Shown } from "./testing/given.ts";
export { type TestProvider, testProvider } from "./testing/provider.ts";
export type { Snapshot, Step, StoredResource, TestResource } from "./testing/resource.ts";
