import { createHash } from "node:crypto";
import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { slashPath } from "../paths.ts";

/** A file's SHA-256, in hexadecimal. With `zh:` before it, a zip's is one of OpenTofu's hashes. */
export async function hashFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}

/** OpenTofu's `h1:` hash of a package, from the SHA-256 of each file by its path. */
export function hashListing(files: ReadonlyMap<string, string>): string {
  const paths = [...files.keys()].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const listing = paths.map((path) => `${files.get(path)}  ${path}\n`).join("");
  return `h1:${createHash("sha256").update(listing).digest("base64")}`;
}

/** The `h1:` hash of an unpacked package. */
export async function hashFolder(folder: string): Promise<string> {
  const files = new Map<string, string>();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const file = join(folder, name);
    if (statSync(file).isFile()) files.set(slashPath(folder, file), await hashFile(file));
  }
  return hashListing(files);
}

/** Reads what `sha256sum` prints: each file's hash, by its name. */
export function parseSums(bytes: Uint8Array): Map<string, string> {
  const lines = new TextDecoder().decode(bytes).matchAll(/^([\da-f]{64})[ \t]+\*?(\S+)/gim);
  return new Map(Array.from(lines, ([, hash = "", name = ""]) => [name, hash.toLowerCase()]));
}
