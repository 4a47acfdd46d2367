import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { type CtyValue, cty, mapMembers } from "@corbel/cty";
import { DiagnosticError } from "@corbel/diagnostics";
import type { Mapping } from "@corbel/tf-values";
import { type Archive, type Asset, isAsset } from "@corbel/values";
import { type Zippable, zipSync } from "fflate";
import { catalogue } from "./catalogue.ts";

/** Fixed, so that the same files give the same archive. */
const ZIP_TIME = new Date(2000, 0, 1);
const UNIX = 3;

/** The end of a path that any run gave out. The file's name depends only on the asset's hash. */
const GIVEN_PATH = /[\\/]corbel-assets-\w+[\\/]([\da-f]{64}(?:\.zip)?)$/;

/** Gives Terraform the files that assets and archives stand for, from a folder private to the user. */
export class Assets {
  readonly #parent: string;
  #folder: string | undefined;
  /** The engine sends an asset's contents with its check, and only its hash with a diff. */
  readonly #filled = new Set<string>();

  /** `parent` is the provider's own folder, which is removed even if the plugin is killed. */
  constructor(parent: string) {
    this.#parent = parent;
  }

  readonly read = (source: Asset | Archive, as: "file" | "bytes"): string => {
    try {
      const file = this.#fileFor(source);
      if (as === "file") return file;
      return isAsset(source) ? textOf(readFileSync(file)) : readFileSync(file, "base64");
    } catch (error) {
      throw new DiagnosticError(catalogue("unreadable-asset", [], (error as Error).message));
    }
  };

  /** Points a state's assets at this run's files, so that an unchanged asset is no change. */
  relocate(mapping: Mapping, state: CtyValue): CtyValue {
    if (this.#folder === undefined) return state;
    if (mapping.kind === "asset" && state.kind === "string") {
      const name = GIVEN_PATH.exec(state.value)?.[1];
      return name ? cty.string(join(this.#folder, name)) : state;
    }
    return mapMembers(state, (member, step) => {
      if ("element" in mapping) return this.relocate(mapping.element, member);
      const field = mapping.kind === "object" && mapping.byKey.get(step as string);
      return field ? this.relocate(field.mapping, member) : member;
    });
  }

  /** Always a copy, because a provider sees new contents only through a new path. */
  #fileFor(source: Asset | Archive): string {
    const name = createHash("sha256")
      .update(source.hash || contentsOf(source))
      .digest("hex");
    this.#folder ??= mkdtempSync(join(this.#parent, "corbel-assets-"));
    const file = join(this.#folder, isAsset(source) ? name : `${name}.zip`);
    if (this.#filled.has(file)) return file;
    const contents = contentsOf(source);
    writeFileSync(file, contents);
    if (contents.length > 0) this.#filled.add(file);
    return file;
  }
}

function textOf(contents: Buffer): string {
  if (isUtf8(contents)) return contents.toString();
  throw new Error("it is not UTF-8 text, and this field takes its contents as a string.");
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
