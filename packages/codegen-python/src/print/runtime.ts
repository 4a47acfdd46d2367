import type { GeneratedFile } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import type { Layout } from "../plan/layout.ts";
import { runtimeFiles } from "../runtime.ts";
import { HEADER } from "./python-file.ts";
import { bracketed, literal, quote } from "./syntax.ts";

/** The runtime that every SDK carries, with this package's settings. */
export function utilityFiles({ pkg, packageName }: Layout): GeneratedFile[] {
  return [...runtimeFiles().set("_corbel/settings.py", settings(pkg))].map(([path, code]) => ({
    path: `${packageName}/${path}`,
    contents: `${HEADER}\n${code}`,
  }));
}

function settings(pkg: Package): string {
  const parameterized = pkg.parameterization ?? pkg.extensionParameterization;
  const entries = Object.entries(
    parameterized
      ? {
          base_provider_name: parameterized.baseProvider.name,
          base_provider_version: parameterized.baseProvider.version,
          base64_parameter: parameterized.parameter ?? "",
          ...(!pkg.parameterization && { extension: true }),
        }
      : {},
  ).map(([name, value]) => `"${name}": ${literal(value)}`);
  return `NAME = ${quote(pkg.name)}
VERSION = ${quote(pkg.version ?? "")}
DOWNLOAD_URL = ${quote(pkg.pluginDownloadURL ?? "")}
PARAMETERIZATION: dict = ${bracketed("{}", entries, "")}
`;
}
