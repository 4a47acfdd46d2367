import { statSync } from "node:fs";
import type { TreeFile } from "@corbel/codegen";
import { launcherName } from "../plugin/launchers.ts";
import { currentPlatform } from "../plugin/manifest.ts";
import type { PackOptions } from "../plugin/pack-options.ts";
import { UsageError } from "../usage-error.ts";
import { fetchNode, type NodeBinary } from "./node-release.ts";
import { platformOf } from "./platform-of.ts";

/** It needs nothing on PATH unless it is linked to, and `exec` lets the engine's signals through. */
const SCRIPT = `#!/bin/sh
self=$0
if [ -L "$self" ]; then self=$(realpath "$self"); fi
exec "\${self%/*}/node" "\${self%/*}/main.mjs" "$@"
`;

const VERSION = /^v?(\d+\.\d+\.\d+)$/;

/** Gives the files that start a plugin on a platform. They may lie in `scratch`. */
export type Starter = (platform: string, scratch: string) => Promise<TreeFile[]>;

/**
 * Prepares to put Node itself into a plugin's archives.
 * @throws UsageError at once, if `options.node` cannot serve all of these platforms.
 */
export async function startWithOwnNode(
  name: string,
  platforms: readonly string[],
  options: PackOptions,
): Promise<Starter> {
  const { node = process.versions.node } = options;
  const version = VERSION.exec(node)?.[1];
  if (version === undefined) await checkFile(node, platforms);
  else checkVersion(version);

  return async (platform, scratch) => {
    const { file, license }: NodeBinary =
      version === undefined ? { file: node } : await fetchNode(version, platform, scratch, options);
    const terms = license ? [{ path: "node-LICENSE", copyFrom: license }] : [];
    if (!platform.startsWith("windows-")) {
      return [
        ...terms,
        { path: "node", copyFrom: file, executable: true },
        { path: launcherName(name), contents: SCRIPT, executable: true },
      ];
    }
    const nodeHere = async (wanted: string): Promise<string> => {
      checkVersion(wanted);
      if (wanted === process.versions.node) return process.execPath;
      return (await fetchNode(wanted, currentPlatform(), scratch, options)).file;
    };
    const { windowsStarter } = await import("./windows-exe.ts");
    const exe = `${launcherName(name)}.exe`;
    return [...terms, ...(await windowsStarter(exe, file, scratch, nodeHere))];
  };
}

function checkVersion(version: string): void {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  throw new UsageError(
    `A plugin needs Node 20.19 or a later 20, or 22.12 or later, not ${version}.`,
  );
}

async function checkFile(file: string, platforms: readonly string[]): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(`--node takes a file or a whole version such as 24.1.0, but got ${file}.`);
  }
  const found = await platformOf(file);
  const other = platforms.find((platform) => platform !== found);
  if (other === undefined) return;
  throw new UsageError(
    `${file} is ${found ? `for ${found}` : "not Node's executable"}, so it cannot run a plugin on ${other}. ` +
      "Give --node a version, to download each platform's own.",
  );
}
