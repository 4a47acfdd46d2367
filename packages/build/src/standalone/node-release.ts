import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { download } from "../fetch/download.ts";
import { parseSums } from "../fetch/hashes.ts";
import { fetchDocument } from "../fetch/http.ts";
import { showUrl } from "../fetch/policy.ts";
import { unzip } from "../fetch/unzip.ts";
import type { PackOptions } from "../plugin/pack-options.ts";
import { UsageError } from "../usage-error.ts";

const RELEASES = "https://nodejs.org/dist";

/** Node's executable, on disk. */
export interface NodeBinary {
  readonly file: string;
  /** Node's terms ask that this goes with each copy. */
  readonly license?: string;
}

/** Downloads a release of Node, checks it against its published hash, and unpacks it in `scratch`. */
export async function fetchNode(
  version: string,
  platform: string,
  scratch: string,
  { nodeMirror = RELEASES, onDownload }: PackOptions,
): Promise<NodeBinary> {
  if (!URL.canParse(nodeMirror)) throw new UsageError("--node-mirror must be a URL.");
  const release = new URL(`${nodeMirror.replace(/\/$/, "")}/v${version}/`);
  const windows = platform.startsWith("windows-");
  const top = `node-v${version}-${platform.replace("windows", "win").replace("amd64", "x64")}`;
  const name = `${top}${windows ? ".zip" : ".tar.gz"}`;

  const sums = new URL("SHASUMS256.txt", release);
  const sha256 = parseSums((await fetchDocument(sums)).bytes).get(name);
  if (sha256 === undefined) {
    throw new UsageError(
      `Node ${version} has no build for ${platform}: ${showUrl(sums)} does not list ${name}.`,
    );
  }
  const { file } = await download(new URL(name, release), { name, sha256, onDownload });

  const cwd = mkdtempSync(join(scratch, "node-"));
  const [binary, license] = [`${top}/${windows ? "node.exe" : "bin/node"}`, `${top}/LICENSE`];
  if (windows) await unzip(file, cwd, name);
  else await extract({ file, cwd, strict: true, preserveOwner: false }, [binary, license]);
  return { file: join(cwd, binary), license: join(cwd, license) };
}
