// `pulumi package add`, `pulumi install` and git sources take a folder only through a language host.
// The Node host runs `npm install` in the folder, and then the SDK's `cmd/run-plugin` that it finds there.
import type { GeneratedFile } from "@corbel/codegen";

/** Without this, the host picks a package manager by the lock file of any folder above. */
const PROJECT = "runtime:\n  name: nodejs\n  options:\n    packagemanager: npm\n";

/** The folder is complete. A real install would remove every package in it, as undeclared. */
const NPM_DOES_NOTHING =
  "dry-run=true\npackage-lock-only=true\naudit=false\nupdate-notifier=false\n";

const RUN_PLUGIN = `// Pulumi's Node host kills this process outright. The plugin is its child, so it can stop in order.
const [folder, ...args] = process.argv.slice(2);
const main = require("node:path").join(folder, "main.mjs");
require("node:child_process")
  .spawn(process.execPath, [main, ...args], { stdio: ["pipe", "inherit", "inherit"] })
  .on("exit", (code) => process.exit(code ?? 1));
`;

/** The files with which Pulumi's Node host runs a plugin's folder, by their paths in it. */
export const NODE_HOST_FILES: readonly GeneratedFile[] = [
  { path: "PulumiPlugin.yaml", contents: PROJECT },
  // Without one, npm would work on the project above.
  { path: "package.json", contents: '{ "private": true }\n' },
  { path: ".npmrc", contents: NPM_DOES_NOTHING },
  { path: "node_modules/@pulumi/pulumi/cmd/run-plugin.js", contents: RUN_PLUGIN },
];

/** A git source is cloned and run with no build step, so git must keep all of the folder as it is. */
export const KEEP_IN_GIT: readonly GeneratedFile[] = [
  { path: ".gitignore", contents: "!*\n" },
  // Other line endings would break the launcher, and move a bridge's schemas from their offsets.
  { path: ".gitattributes", contents: "* -text\n" },
];
