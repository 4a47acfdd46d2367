import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { join, posix } from "node:path";
import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { report } from "../catalogue.ts";
import type { GeneratedFile } from "../emitter.ts";
import { fitsOnDisk } from "../file-names.ts";
import {
  fingerprint,
  isSafePath,
  isSizeOnly,
  isUnedited,
  MANIFEST,
  type Manifest,
  printManifest,
  readManifest,
  sizeFingerprint,
} from "./manifest.ts";
import { Transaction } from "./transaction.ts";

/** A file that is copied from disk, and never held in memory. */
export interface CopiedFile {
  readonly path: string;
  readonly copyFrom: string;
  /** Makes a hard link where the file system allows one. It has the source's permissions. */
  readonly mayLink?: boolean;
  /** The caller knows that the last run copied these very bytes, so that copy may stay. */
  readonly unchanged?: boolean;
}

/** A file for `writeTree`: its contents, or the path of a file to copy. */
export type TreeFile = (GeneratedFile | CopiedFile) & { readonly executable?: boolean };

/** Limits which part of a folder `writeTree` answers for. */
export interface WriteTreeOptions {
  /**
   * The subfolders that this run writes, each with a manifest of its own. Files that other runs
   * wrote beside them stay. By default the run answers for the whole root.
   */
  readonly folders?: readonly string[];
  /**
   * What the files are, such as `reference pages`. A folder that was written with another kind, or
   * with none, is refused, since its files would be removed as stale.
   */
  readonly kind?: string;
}

/** What `writeTree` reports once the folder is up to date. */
export interface WrittenTree {
  /** How many files the tree has, changed or not. */
  readonly fileCount: number;
  readonly warnings: readonly Diagnostic[];
}

/**
 * Makes `root` hold `files`, and removes those that an earlier run wrote and this one does not.
 * It touches no file that it did not write. If it throws, or `files` does, nothing has changed.
 * If the process is killed, the next run tidies up, whichever files that one writes.
 */
export function writeTree(
  root: string,
  files: Iterable<TreeFile>,
  { folders, kind }: WriteTreeOptions = {},
): WrittenTree {
  const prefixes = folders?.map((folder) => `${checked(folder)}/`) ?? [""];
  const transaction = new Transaction(root);
  let written: WrittenTree;
  try {
    const earlier = findEarlier(transaction, prefixes, kind);
    const current = stage(transaction, files, prefixes, earlier, kind);
    announce(transaction, prefixes, earlier, current, kind);
    const warnings = removeStale(transaction, earlier, current);
    moveIn(transaction, earlier, current);
    written = { fileCount: current.size, warnings };
  } catch (error) {
    transaction.rollBack();
    throw error;
  }
  transaction.commit();
  return written;
}

function checked(file: string): string {
  if (!fitsOnDisk(file) || !isSafePath(file))
    throw new DiagnosticError(report("unsafe-path", [], { file }));
  return file;
}

/** The files that earlier runs wrote, whether or not those runs finished. */
function findEarlier(
  transaction: Transaction,
  prefixes: readonly string[],
  kind?: string,
): Manifest {
  const earlier: Manifest = new Map();
  for (const prefix of prefixes) {
    const folder = join(transaction.root, prefix);
    const { files, pending = new Map(), kind: held } = readManifest(join(folder, MANIFEST));
    if (held !== kind && files.size + pending.size > 0) {
      throw new DiagnosticError(report("other-output", [], { file: folder, held }));
    }
    for (const [path, print] of files) earlier.set(prefix + path, print);
    for (const [path, print] of pending) {
      const isTaken =
        transaction.stat(prefix + path)?.isFile() && !isUnedited(join(folder, path), print);
      if (!isTaken) earlier.set(prefix + path, print);
    }
  }
  return earlier;
}

/** Lists the coming changes in the manifests before any is made, in case the run is killed. */
function announce(
  transaction: Transaction,
  prefixes: readonly string[],
  earlier: Manifest,
  current: Manifest,
  kind?: string,
): void {
  // A new folder arrives in one step, with its manifest inside.
  const standing = prefixes.filter(
    (prefix) => prefix === "" || transaction.stat(prefix.slice(0, -1))?.isDirectory(),
  );
  if (standing.length === 0) return;
  const staying: Manifest = new Map();
  const pending: Manifest = new Map();
  for (const [path, print] of earlier) (current.has(path) ? staying : pending).set(path, print);
  for (const [path, print] of current) {
    // A user's file that is in the way could have the same size.
    const isDoubtful = isSizeOnly(print) && !earlier.has(path) && transaction.stat(path)?.isFile();
    if (earlier.get(path) !== print && !isDoubtful) pending.set(path, print);
  }
  if (pending.size === 0) return;
  for (const prefix of standing) {
    transaction.overwrite(
      prefix + MANIFEST,
      printManifest(prefix, { kind, files: staying, pending }),
    );
  }
}

/** Writes each file to the staging folder as it arrives, so that only one is in memory. */
function stage(
  transaction: Transaction,
  files: Iterable<TreeFile>,
  prefixes: readonly string[],
  earlier: Manifest,
  kind?: string,
): Manifest {
  const { staging } = transaction;
  const current: Manifest = new Map();
  const taken = new Set(prefixes.map((prefix) => (prefix + MANIFEST).toLowerCase()));
  const folders = new Set(["."]);
  const claim = (path: string): void => {
    const duplicate = (file: string) => new DiagnosticError(report("duplicate-file", [], { file }));
    const key = path.toLowerCase();
    if (taken.has(key) || folders.has(path)) throw duplicate(path);
    taken.add(key);
    for (let up = posix.dirname(path); !folders.has(up); up = posix.dirname(up)) {
      if (current.has(up)) throw duplicate(up);
      folders.add(up);
    }
  };
  const madeFolders = new Set<string>();
  const place = (path: string): string => {
    const folder = posix.dirname(path);
    if (!madeFolders.has(folder)) mkdirSync(join(staging, folder), { recursive: true });
    madeFolders.add(folder);
    return `${staging}/${path}`;
  };

  for (const file of files) {
    const path = checked(file.path);
    if (!prefixes.some((prefix) => path.startsWith(prefix))) {
      throw new RangeError(`${path} is in none of the folders given to writeTree.`);
    }
    claim(path);
    if ("copyFrom" in file) {
      const kept = file.unchanged ? earlier.get(path) : undefined;
      const isKept = kept !== undefined && hasSize(join(transaction.root, path), kept);
      current.set(path, isKept ? kept : copy(file, place(path)));
      continue;
    }
    const { contents, executable = false } = file;
    const print = fingerprint(contents);
    current.set(path, print);
    // An unchanged file keeps its time, so that watchers and incremental builds pass over it.
    if (earlier.get(path) === print && isInPlace(transaction, path, print, executable)) continue;
    writeFileSync(place(path), contents, { encoding: "utf8", mode: executable ? 0o777 : 0o666 });
  }
  for (const prefix of prefixes) {
    writeFileSync(place(prefix + MANIFEST), printManifest(prefix, { kind, files: current }));
  }
  return current;
}

function isInPlace(tree: Transaction, path: string, print: string, executable: boolean): boolean {
  const existing = tree.stat(path);
  if (!existing?.isFile() || (existing.mode & 0o100) > 0 !== executable) return false;
  return fingerprint(readFileSync(join(tree.root, path))) === print;
}

function hasSize(file: string, print: string): boolean {
  return existsSync(file) && sizeFingerprint(file) === print;
}

function copy(file: TreeFile & CopiedFile, target: string): string {
  if (file.mayLink && linked(file.copyFrom, target)) return sizeFingerprint(target);
  copyFileSync(file.copyFrom, target, constants.COPYFILE_FICLONE);
  if (file.executable) chmodSync(target, 0o755);
  return sizeFingerprint(target);
}

function linked(source: string, target: string): boolean {
  try {
    linkSync(realpathSync(source), target);
    return true;
  } catch {
    // Another device, or another user's file. Any other fault shows when it is copied.
    return false;
  }
}

function removeStale(transaction: Transaction, earlier: Manifest, current: Manifest): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  const thinned = new Set<string>();
  for (const [path, print] of earlier) {
    if (current.has(path)) continue;
    // Also where the file is gone: a killed run may have removed it, and left its folder.
    for (let up = posix.dirname(path); up !== "."; up = posix.dirname(up)) thinned.add(up);
    if (!transaction.stat(path)?.isFile()) continue;
    const file = join(transaction.root, path);
    if (isUnedited(file, print)) transaction.remove(path);
    else warnings.push(report("edited-file-kept", [], { file }));
  }
  for (const folder of [...thinned].sort((a, b) => b.length - a.length)) {
    if (!transaction.stat(folder)?.isDirectory()) continue;
    if (readdirSync(join(transaction.root, folder)).length === 0) transaction.remove(folder);
  }
  return warnings;
}

/** Moves staged files to their places: a whole folder at once, where it is new. */
function moveIn(transaction: Transaction, earlier: Manifest, current: Manifest): void {
  const { root, staging } = transaction;
  const obstacles: string[] = [];
  const manifests: string[] = [];
  const isSame = (path: string): boolean =>
    !isSizeOnly(current.get(path) ?? "") &&
    readFileSync(join(root, path)).equals(readFileSync(join(staging, path)));
  const replace = (path: string): void => {
    if (transaction.stat(path)) transaction.remove(path);
    transaction.moveIn(path);
  };

  const merge = (prefix: string): void => {
    for (const entry of readdirSync(join(staging, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      const existing = transaction.stat(path);
      if (entry.isFile() && !current.has(path)) manifests.push(path);
      else if (!existing) transaction.moveIn(path);
      else if (entry.isDirectory() && existing.isDirectory()) merge(`${path}/`);
      else if (!entry.isFile() || !existing.isFile()) obstacles.push(path);
      // An unlisted file with the very same bytes loses nothing by being taken over.
      else if (earlier.has(path) || isSame(path)) replace(path);
      else obstacles.push(path);
    }
  };
  merge("");
  if (obstacles.length > 0) {
    const files = obstacles.slice(0, 10).map((path) => join(root, path));
    throw new DiagnosticError(files.map((file) => report("file-in-the-way", [], { file })));
  }
  // Last, so that a run killed before this point leaves its changes listed as pending.
  for (const path of manifests)
    transaction.overwrite(path, readFileSync(join(staging, path), "utf8"));
}
