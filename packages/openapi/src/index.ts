export { printConfig } from "./config/print.ts";
export type { Config } from "./config/types.ts";
export type { Listing } from "./discover/listing.ts";
export type { Api } from "./model.ts";
export { type ReadResult, readApi } from "./read-api.ts";
export { storeApi } from "./store.ts";
