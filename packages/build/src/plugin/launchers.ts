import type { TreeFile } from "@corbel/codegen";

/** Valid as CommonJS and as ESM, since the nearest package.json decides which it is. */
const SCRIPT = `#!/usr/bin/env node
import("./main.mjs");
`;

const WINDOWS_SCRIPT = '@node "%~dp0main.mjs" %*\r\n';

export function launcherName(name: string, windows = false): string {
  return `pulumi-resource-${name}${windows ? ".cmd" : ""}`;
}

export function launchers(name: string): TreeFile[] {
  return [
    { path: launcherName(name), contents: SCRIPT, executable: true },
    { path: launcherName(name, true), contents: WINDOWS_SCRIPT },
  ];
}
