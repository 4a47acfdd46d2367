import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DiagnosticError } from "@corbel/diagnostics";
import { cachePath } from "../cache-path.ts";
import { withScratch } from "./cache.ts";
import { diagnostic } from "./catalogue.ts";
import { hashFile } from "./hashes.ts";
import { get, notFound } from "./http.ts";
import type { DownloadOptions } from "./options.ts";

const MAX_DOWNLOAD_BYTES = 2 * 2 ** 30;

interface Wanted extends DownloadOptions {
  /** What to call it in progress and in messages. */
  readonly name: string;
  /** In hexadecimal. Other bytes are refused, and a copy in the cache saves the request. */
  readonly sha256?: string | undefined;
  /** Called with the hash of other bytes before they are refused, and may throw a better reason. */
  readonly onMismatch?: (found: string) => void;
}

/** Brings a file into the cache, and gives its path there. The caller must not change it. */
export async function download(
  url: URL,
  { name, sha256: wanted, onDownload, onMismatch }: Wanted,
): Promise<{ file: string; sha256: string }> {
  if (wanted && (await isCached(wanted))) return { file: entry(wanted), sha256: wanted };

  return withScratch(async (scratch) => {
    const partial = join(scratch, "download");
    const received = await get(url, { maxBytes: MAX_DOWNLOAD_BYTES }, async ({ body, length }) => {
      const hash = createHash("sha256");
      async function* observed(): AsyncIterable<Buffer> {
        let received = 0;
        onDownload?.({ name, received, total: length });
        for await (const chunk of body) {
          hash.update(chunk);
          received += chunk.length;
          onDownload?.({ name, received, total: length });
          yield chunk;
        }
      }
      await writeFile(partial, observed());
      return hash.digest("hex");
    });
    const found = received ?? notFound(url);
    if (wanted && found !== wanted) {
      onMismatch?.(found);
      throw new DiagnosticError(diagnostic("wrong-hash", [], { name, found, wanted }));
    }
    mkdirSync(cachePath("downloads"), { recursive: true });
    // Windows cannot replace a file that another run is reading.
    if (!(await isCached(found))) renameSync(partial, entry(found));
    return { file: entry(found), sha256: found };
  });
}

function entry(sha256: string): string {
  return cachePath("downloads", sha256);
}

async function isCached(sha256: string): Promise<boolean> {
  return existsSync(entry(sha256)) && (await hashFile(entry(sha256))) === sha256;
}
