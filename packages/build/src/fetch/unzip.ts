import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { crc32 } from "node:zlib";
import { DiagnosticError } from "@corbel/diagnostics";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { diagnostic } from "./catalogue.ts";

const MAX_UNPACKED_BYTES = 4 * 2 ** 30;
const MAX_ENTRIES = 20_000;

const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/**
 * Unpacks a zip into an empty folder, and gives each entry's SHA-256 by its path. A folder's entry
 * ends with a slash. Nothing is written unless every entry's name and size are acceptable.
 * @param name - What to call the archive in messages.
 */
export async function unzip(
  file: string,
  folder: string,
  name: string,
): Promise<Map<string, string>> {
  let zip: ZipFile | undefined;
  try {
    // The library refuses an entry that outgrows the size that it states.
    zip = await yauzl.openPromise(file, { autoClose: false, decodeStrings: false });
    const hashes = new Map<string, string>();
    for (const [path, entry] of await listEntries(zip)) {
      const hash = createHash("sha256");
      if (!path.endsWith("/")) {
        await extract(zip, entry, join(folder, path), (chunk) => hash.update(chunk));
      }
      hashes.set(path, hash.digest("hex"));
    }
    return hashes;
  } catch (error) {
    const { syscall, code = "", message } = error as NodeJS.ErrnoException;
    const isClash = ["EEXIST", "ENOTDIR", "EISDIR"].includes(code);
    if (syscall !== undefined && !isClash) throw error;
    const fault = isClash ? "two of its entries have one path" : message.replace(/\.$/, "");
    throw new DiagnosticError(diagnostic("bad-archive", [], { name, fault }));
  } finally {
    zip?.close();
  }
}

async function listEntries(zip: ZipFile): Promise<[path: string, entry: Entry][]> {
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it has more than ${MAX_ENTRIES} entries`);
  const entries: [string, Entry][] = [];
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    size += entry.uncompressedSize;
    if (size > MAX_UNPACKED_BYTES) {
      throw new Error(`it unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 2 ** 30} GiB`);
    }
    entries.push([pathOf(entry), entry]);
  }
  return entries;
}

function pathOf(entry: Entry): string {
  // OpenTofu hashes a name's bytes, whichever encoding the archive claims for them.
  const path = entry.fileNameRaw.toString().replaceAll("\\", "/");
  if (yauzl.validateFileName(path) !== null) throw new Error(`${path} leads out of its folder`);
  if ((modeOf(entry) & FILE_TYPE_BITS) === SYMBOLIC_LINK) {
    throw new Error(`${path} is a link, which could lead out of its folder`);
  }
  // Such a name could pass for two lines of the listing that a package's hash is made from.
  if (path.includes("\n")) throw new Error("a name in it has a line break");
  return posix.normalize(path);
}

async function extract(
  zip: ZipFile,
  entry: Entry,
  target: string,
  onChunk: (chunk: Buffer) => void,
): Promise<void> {
  async function* checked(): AsyncIterable<Buffer> {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      onChunk(chunk);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error(`${pathOf(entry)} is damaged`);
  }
  mkdirSync(dirname(target), { recursive: true });
  await writeFile(target, checked(), { flag: "wx", mode: modeOf(entry) & 0o111 ? 0o755 : 0o644 });
}

function modeOf(entry: Entry): number {
  return entry.externalFileAttributes >>> 16;
}
