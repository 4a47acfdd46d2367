import type { GeneratedFile } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import { runtimeFiles } from "../runtime.ts";
import { HEADER } from "./syntax.ts";

/** The runtime that every SDK carries, with this package's settings. */
export function printUtilities(pkg: Package): GeneratedFile[] {
  const parameterized = pkg.parameterization ?? pkg.extensionParameterization;
  const settings = {
    name: pkg.name,
    options: { version: pkg.version, pluginDownloadURL: pkg.pluginDownloadURL || undefined },
    parameterization: parameterized && {
      baseProviderName: parameterized.baseProvider.name,
      baseProviderVersion: parameterized.baseProvider.version,
      baseProviderDownloadUrl: pkg.pluginDownloadURL ?? "",
      packageName: pkg.name,
      packageVersion: pkg.version,
      base64Parameter: parameterized.parameter ?? "",
      extension: pkg.parameterization ? undefined : true,
    },
  };
  const tail = `\nconst settings = ${JSON.stringify(settings, null, 2)};\n`;
  return [...runtimeFiles()].map(([path, code]) => ({
    path,
    contents: HEADER + code + (path.endsWith(".js") ? tail : ""),
  }));
}
