// Programs for bridged plugins that have no SDK.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { scratchFolder } from "../../src/index.ts";
import { buildPlugin, VERSION } from "./support.ts";

/** Bridges one of our test providers under a file name, from which it takes its flavour. */
export function buildFlavour(binary: string, fileName: string, overrides = {}): Promise<string> {
  const copy = join(scratchFolder(), fileName);
  copyFileSync(binary, copy);
  return buildPlugin(copy, overrides);
}

/** Declares a provider, and gives a function that declares its resources by class name. */
export function declareProvider(name: string, settings: object, version = VERSION) {
  const provider = new (pulumi.ProviderResource as any)(name, name, settings, { version });
  return (type: string, resource: string, inputs: object, options: object = {}) =>
    new (pulumi.CustomResource as any)(tokenOf(name, type), resource, inputs, {
      provider,
      ...options,
    });
}

export function tokenOf(name: string, type: string): string {
  return `${name}:index/${type[0]!.toLowerCase()}${type.slice(1)}:${type}`;
}
