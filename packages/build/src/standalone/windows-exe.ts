// Pulumi takes only an `.exe` on Windows. So node.exe becomes what Node calls a single executable
// application: one with a script among its resources, which it runs in place of reading arguments.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { GeneratedFile } from "@corbel/codegen";
import { NtExecutable, NtExecutableResource, Resource } from "resedit";
import { UsageError } from "../usage-error.ts";

/** Node looks for the script only if the digit after this text, in its own file, is 1. */
const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:";

const RAW_DATA_RESOURCE = 10;

/** The embedded script cannot `import()` a file, but one that it requires can. */
const START: GeneratedFile = { path: "start.cjs", contents: 'import("./main.mjs");\n' };

const EMBEDDED = `require("node:module").createRequire(process.execPath)("./${START.path}");\n`;

/**
 * The files that start a plugin on Windows with no Node installed.
 * @param nodeHere - Gives a version of Node for this machine. Only the same one can prepare the script.
 */
export async function windowsStarter(
  path: string,
  nodeExe: string,
  scratch: string,
  nodeHere: (version: string) => Promise<string>,
): Promise<GeneratedFile[]> {
  const bytes = readFileSync(nodeExe);
  const fuse = bytes.indexOf(`${FUSE}0`);
  if (fuse < 0) throw new UsageError(`${nodeExe} is not a node.exe that can embed a script.`);
  bytes.write(`${FUSE}1`, fuse);

  // Any change breaks the signature, so it is dropped.
  const executable = NtExecutable.from(bytes, { ignoreCert: true });
  const resources = NtExecutableResource.from(executable);
  const [info] = Resource.VersionInfo.fromEntries(resources.entries);
  if (!info) throw new UsageError(`${nodeExe} does not say which version of Node it is.`);
  const { fileVersionMS: high, fileVersionLS: low } = info.fixedInfo;
  const version = [high >>> 16, high & 0xffff, low >>> 16].join(".");

  const bin = await prepareScript(await nodeHere(version), scratch);
  const place = { type: RAW_DATA_RESOURCE, id: "NODE_SEA_BLOB", lang: 0, codepage: 0 };
  resources.replaceResourceEntry({ ...place, bin });
  resources.outputResource(executable);
  return [{ path, contents: new Uint8Array(executable.generate()) }, START];
}

async function prepareScript(node: string, cwd: string): Promise<ArrayBuffer> {
  const config = { main: "embedded.cjs", output: "blob", disableExperimentalSEAWarning: true };
  writeFileSync(join(cwd, config.main), EMBEDDED);
  writeFileSync(join(cwd, "config.json"), JSON.stringify(config));
  await promisify(execFile)(node, ["--experimental-sea-config", "config.json"], { cwd });
  return new Uint8Array(readFileSync(join(cwd, config.output))).buffer;
}
