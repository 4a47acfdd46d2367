import {
  chmodSync,
  constants,
  copyFileSync,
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
import {
  fingerprint,
  isSafePath,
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
}

export type TreeFile = (GeneratedFile | CopiedFile) & { readonly executable?: boolean };

export interface WriteTreeOptions {
  /**
   * The subfolders that this run writes, each with a manifest of its own. Files that other runs
   * wrote beside them stay. By default the run answers for the whole root.
   */
  readonly folders?: readonly string[];
}

export interface WrittenTree {
  /** How many files the tree has, changed or not. */
  readonly fileCount: number;
  readonly warnings: readonly Diagnostic[];
}

/**
 * Makes `root` hold `files`, and removes those that an earlier run wrote and this one does not.
 * It touches no file that it did not write. If it throws, or `files` does, nothing has changed.
 */
export function writeTree(
  root: string,
  files: Iterable<TreeFile>,
  { folders }: WriteTreeOptions = {},
): WrittenTree {
  const prefixes = folders?.map((folder) => `${checked(folder)}/`) ?? [""];
  const earlier: Manifest = new Map();
  for (const prefix of prefixes) {
    const manifest = readManifest(join(root, prefix, MANIFEST));
    for (const [path, print] of manifest) earlier.set(prefix + path, print);
  }

  const transaction = new Transaction(root);
  let written: WrittenTree;
  try {
    const current = stage(transaction, files, prefixes, earlier);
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
  if (!isSafePath(file)) throw new DiagnosticError(report("unsafe-path", [], { file }));
  return file;
}

/** Writes each file to the staging folder as it arrives, so that only one is in memory. */
function stage(
  transaction: Transaction,
  files: Iterable<TreeFile>,
  prefixes: readonly string[],
  earlier: Manifest,
): Manifest {
  const { staging } = transaction;
  const current: Manifest = new Map();
  const taken = new Set(prefixes.map((prefix) => (prefix + MANIFEST).toLowerCase()));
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
    if (taken.has(path.toLowerCase())) {
      throw new DiagnosticError(report("duplicate-file", [], { file: path }));
    }
    taken.add(path.toLowerCase());
    if ("copyFrom" in file) {
      current.set(path, copy(file, place(path)));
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
    const own = [...current].filter(([path]) => path.startsWith(prefix));
    const manifest = new Map(own.map(([path, print]) => [path.slice(prefix.length), print]));
    writeFileSync(place(prefix + MANIFEST), printManifest(manifest));
  }
  return current;
}

function isInPlace(tree: Transaction, path: string, print: string, executable: boolean): boolean {
  const existing = tree.stat(path);
  if (!existing?.isFile() || (existing.mode & 0o100) > 0 !== executable) return false;
  return fingerprint(readFileSync(join(tree.root, path))) === print;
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
    if (current.has(path) || !transaction.stat(path)?.isFile()) continue;
    const file = join(transaction.root, path);
    if (!isUnedited(file, print)) {
      warnings.push(report("edited-file-kept", [], { file }));
      continue;
    }
    transaction.remove(path);
    for (let up = posix.dirname(path); up !== "."; up = posix.dirname(up)) thinned.add(up);
  }
  for (const folder of [...thinned].sort((a, b) => b.length - a.length)) {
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
    !current.get(path)?.startsWith("size:") &&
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
      // An unlisted file with the very same bytes is left from a run that was killed.
      else if (earlier.has(path) || isSame(path)) replace(path);
      else obstacles.push(path);
    }
  };
  merge("");
  if (obstacles.length > 0) {
    const files = obstacles.slice(0, 10).map((path) => join(root, path));
    throw new DiagnosticError(files.map((file) => report("file-in-the-way", [], { file })));
  }
  // Last, so that a run killed before this point still finds its stale files the next time.
  manifests.forEach(replace);
}
