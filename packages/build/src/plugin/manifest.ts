import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DiagnosticError } from "@corbel/diagnostics";
import { UsageError } from "../usage-error.ts";
import { diagnostic } from "./catalogue.ts";

export const PLUGIN_MANIFEST = "corbel-plugin.json";

const FORMAT = 1;

export interface PluginManifest {
  readonly name: string;
  readonly version: string;
  /** The only platform that it runs on, where it holds a native program. */
  readonly platform?: string | undefined;
}

export function printPluginManifest(manifest: PluginManifest): string {
  return `${JSON.stringify({ format: FORMAT, ...manifest }, null, 2)}\n`;
}

export function readPluginManifest(builtFolder: string): PluginManifest {
  const file = join(builtFolder, "bin", PLUGIN_MANIFEST);
  if (!existsSync(file)) {
    throw new UsageError(
      `${builtFolder} was not written by corbel build, bridge or openapi: it has no bin/${PLUGIN_MANIFEST}. Name the folder that you gave to --out.`,
    );
  }
  const { format, name, version, platform } = parse(readFileSync(file, "utf8"));
  // Both become part of a file's name.
  const isFileName = (text: unknown): text is string =>
    typeof text === "string" && /^[\w.+-]+$/.test(text);
  if (format !== FORMAT || !isFileName(name) || !isFileName(version)) {
    throw new DiagnosticError(diagnostic("unknown-format", [], { file }));
  }
  return {
    name,
    // A schema's version may start with "v", which an archive's name adds itself.
    version: version.replace(/^v/, ""),
    platform: typeof platform === "string" ? platform : undefined,
  };
}

function parse(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** As Pulumi spells it: `linux-amd64`. */
export function currentPlatform(): string {
  const system = process.platform === "win32" ? "windows" : process.platform;
  return `${system}-${process.arch === "x64" ? "amd64" : process.arch}`;
}
