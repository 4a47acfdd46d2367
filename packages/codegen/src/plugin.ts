import type { Package } from "@corbel/schema";

/** What tells the Pulumi CLI which plugin an SDK needs. */
export interface PluginDescriptor {
  readonly resource: true;
  readonly name: string;
  readonly version?: string;
  readonly server?: string;
  readonly parameterization?: PluginParameter;
  readonly extensionParameterization?: PluginParameter;
}

interface PluginParameter {
  readonly name: string;
  readonly version?: string;
  /** Base64. */
  readonly value: string;
}

/** The JSON of `pulumi-plugin.json`, and of `pulumi` in a package.json. */
export function pluginDescriptor(pkg: Package): PluginDescriptor {
  const { name, version, pluginDownloadURL: server } = pkg;
  const parameterized = pkg.parameterization ?? pkg.extensionParameterization;
  if (!parameterized) return { resource: true, name, version, server };
  const { baseProvider, parameter = "" } = parameterized;
  const key = pkg.parameterization ? "parameterization" : "extensionParameterization";
  return {
    resource: true,
    name: baseProvider.name,
    version: baseProvider.version,
    server,
    [key]: { name, version, value: parameter },
  };
}
