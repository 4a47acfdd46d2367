import { createReadStream, createWriteStream, renameSync, rmSync, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { TreeFile } from "@corbel/codegen";
import { Header, Pax } from "tar";

const BLOCK_BYTES = 512;

/** Writes a `.tar.gz` whole or not at all. It has no owners or times, so it can be reproduced. */
export async function writeArchive(archive: string, files: readonly TreeFile[]): Promise<void> {
  const unfinished = `${archive}.partial`;
  const sorted = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  try {
    await pipeline(tarOf(sorted), createGzip(), createWriteStream(unfinished));
    renameSync(unfinished, archive);
  } finally {
    rmSync(unfinished, { force: true });
  }
}

/** The library's own writer takes only files that lie on disk as they will in the archive. */
async function* tarOf(files: readonly TreeFile[]): AsyncIterable<string | Uint8Array> {
  for (const file of files) {
    const { path, executable } = file;
    const size =
      "copyFrom" in file ? statSync(file.copyFrom).size : Buffer.byteLength(file.contents);
    const header = Buffer.alloc(BLOCK_BYTES);
    const mode = executable ? 0o755 : 0o644;
    const needsPax = new Header({ path, size, mode, type: "File" }).encode(header);
    if (needsPax) yield new Pax({ path, size }).encode();
    yield header;
    yield* "copyFrom" in file ? createReadStream(file.copyFrom) : [file.contents];
    yield Buffer.alloc((BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES);
  }
  yield Buffer.alloc(2 * BLOCK_BYTES);
}
