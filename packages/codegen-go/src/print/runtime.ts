import type { Plan } from "../plan/plan.ts";
import { runtimeFiles } from "../runtime.ts";
import { HEADER } from "./go-file.ts";
import { literal } from "./syntax.ts";

/**
 * The files of the SDK's package of helpers, by stem. Helpers that Pulumi's own SDKs also have keep
 * their names, because hand-written overlays call them.
 */
export function runtimeSources(plan: Plan): [stem: string, source: string][] {
  const clause = `${HEADER}package ${plan.layout.runtime.name}\n`;
  return [...runtimeFiles().set("pulumiSettings.go", settingsSource(plan))].map(([path, code]) => [
    path.replace(/\.go$/, ""),
    clause + code.replace(/^package internal\n/, ""),
  ]);
}

/** Says which plugin serves the SDK. */
function settingsSource({ pkg, layout }: Plan): string {
  const version = pkg.version ? `semver.MustParse(${literal(pkg.version)})` : "semver.Version{}";
  const major = /\/v([1-9]\d{0,8})(\/|$)/.exec(layout.importBasePath)?.[1] ?? "1";
  const parameterized = pkg.parameterization ?? pkg.extensionParameterization;
  const fields =
    parameterized &&
    Object.entries({
      name: pkg.name,
      version: pkg.version ?? "",
      baseName: parameterized.baseProvider.name,
      baseVersion: parameterized.baseProvider.version,
      base64Parameter: parameterized.parameter ?? "",
      isExtension: !pkg.parameterization,
    }).map(([name, value]) => `${name}: ${literal(value)}`);

  return `
import "github.com/blang/semver"

// SdkVersion is the version of the plugin to ask for. Zero asks for any.
var SdkVersion = ${version}

const majorVersion = ${major}

const downloadURL = ${literal(pkg.pluginDownloadURL ?? "")}

var parameterized ${fields ? `= &parameterization{${fields.join(", ")}}` : "*parameterization"}
`;
}
