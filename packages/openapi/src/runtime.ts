// All that a plugin bundles of this package. It must not import what reads documents.
import { serve } from "@corbel/provider";
import type { PackageSpec } from "@corbel/schema";
import type { Api } from "./model.ts";
import { defineApi } from "./runtime/definition.ts";
import type { Hooks } from "./runtime/hooks.ts";
import { openApi } from "./store.ts";

export type { ApiReply, ApiRequest, Hook, HookContext, Hooks } from "./runtime/hooks.ts";

/** Makes this process the plugin for the data in a folder that `storeApi` filled. */
export function serveApi(folder: string, loadHooks?: () => Promise<Hooks>): Promise<void> {
  return serve(async () => defineApi(openApi(folder), await loadHooks?.()));
}

/** The Pulumi schema of the provider that serves this data. */
export function apiSchema(api: Api): PackageSpec {
  return defineApi(api).schema();
}
