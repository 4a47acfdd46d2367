import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { DiagnosticError } from "@corbel/diagnostics";
import { type Archive, type Asset, isAsset } from "@corbel/values";
import { type Zippable, zipSync } from "fflate";
import { catalogue } from "./catalogue.ts";

/** Fixed, so that the same files give the same archive. */
const ZIP_TIME = new Date(2000, 0, 1);
const UNIX = 3;

/** Gives Terraform the files that assets and archives stand for, from a folder private to the user. */
export class Assets {
  #folder: string | undefined;
  #written = 0;
  /** By hash. The engine strips contents from stored values, but sends them with each check. */
  readonly #files = new Map<string, string>();

  readonly read = (source: Asset | Archive, as: "file" | "bytes"): string => {
    try {
      const file = this.#fileFor(source);
      return as === "file" ? file : readFileSync(file, isAsset(source) ? "utf8" : "base64");
    } catch (error) {
      throw new DiagnosticError(catalogue("unreadable-asset", [], (error as Error).message));
    }
  };

  close(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Always a copy, because a provider sees new contents only through a new path. */
  #fileFor(source: Asset | Archive): string {
    const known = source.hash && this.#files.get(source.hash);
    if (known) return known;
    const contents = contentsOf(source);
    this.#folder ??= mkdtempSync(join(tmpdir(), "corbel-assets-"));
    const file = join(this.#folder, `${++this.#written}${isAsset(source) ? "" : ".zip"}`);
    writeFileSync(file, contents);
    if (source.hash && contents.length > 0) this.#files.set(source.hash, file);
    return file;
  }
}

function contentsOf(source: Asset | Archive): Uint8Array {
  const path = pathOf(source);
  if (isAsset(source)) return path ? readFileSync(path) : Buffer.from(source.text ?? "");
  if (path && statSync(path).isFile()) return readFileSync(path);
  const entries = entriesOf(source, "");
  return entries.length > 0
    ? zipSync(Object.fromEntries(entries), { mtime: ZIP_TIME })
    : new Uint8Array();
}

function entriesOf(source: Asset | Archive, name: string): [string, Zippable[string]][] {
  const path = pathOf(source);
  if (isAsset(source))
    return [entry(name, contentsOf(source), path ? statSync(path).mode : 0o100644)];
  if (!path) {
    return Object.entries(source.assets ?? {})
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([key, member]) => entriesOf(member, posix.join(name, key)));
  }
  if (statSync(path).isFile()) throw new Error("an archive file cannot go inside another archive.");
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .sort()
    .flatMap((file) => {
      const stats = statSync(join(path, file));
      const inZip = posix.join(name, ...file.split(sep));
      return stats.isFile() ? [entry(inZip, readFileSync(join(path, file)), stats.mode)] : [];
    });
}

function entry(name: string, contents: Uint8Array, mode: number): [string, Zippable[string]] {
  return [name, [contents, { os: UNIX, attrs: mode << 16 }]];
}

function pathOf({ path, uri }: Asset | Archive): string | undefined {
  if (uri === undefined) return path;
  if (uri.startsWith("file:")) return fileURLToPath(uri);
  throw new Error("it is remote. Download it, and pass the file.");
}
