import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";

const WORK_FOLDER = /^\.corbel-work-(\d+)-\w{6}$/;

/** Changes to one folder that can all be taken back. Paths are relative to that folder. */
export class Transaction {
  readonly root: string;
  /** Where new files wait. It is inside the root, so that moving them in is only a rename. */
  readonly staging: string;
  readonly #work: string;
  readonly #firstMade: string | undefined;
  readonly #moves: [from: string, to: string][] = [];
  /** Folders that were seen since the last move, so that their files take one call each. */
  readonly #folders = new Set<string>();

  constructor(root: string) {
    this.root = root;
    this.#firstMade = mkdirSync(resolve(root), { recursive: true });
    removeAbandonedWork(root);
    this.#work = mkdtempSync(join(root, `.corbel-work-${process.pid}-`));
    this.staging = join(this.#work, "new");
    mkdirSync(this.staging);
  }

  /** What stands at `path`. Nothing does beneath a link, which could lead out of the root. */
  stat(path: string): Stats | undefined {
    const parent = dirname(path);
    if (parent !== "." && !this.#folders.has(parent)) {
      if (!this.stat(parent)?.isDirectory()) return undefined;
      this.#folders.add(parent);
    }
    return lstatSync(join(this.root, path), { throwIfNoEntry: false });
  }

  moveIn(path: string): void {
    this.#move(join(this.staging, path), join(this.root, path));
  }

  remove(path: string): void {
    this.#move(join(this.root, path), join(this.#work, String(this.#moves.length)));
  }

  /** Puts `text` at `path` in one step, so that a killed run leaves the old file or the new. */
  overwrite(path: string, text: string): void {
    const target = join(this.root, path);
    const next = join(this.#work, String(this.#moves.length));
    writeFileSync(next, text);
    if (this.stat(path)) {
      copyFileSync(target, `${next}.old`);
      renameSync(next, target);
      this.#moves.push([target, `${next}.old`]);
    } else {
      this.#move(next, target);
    }
  }

  commit(): void {
    rmSync(this.#work, { recursive: true });
  }

  rollBack(): void {
    for (const [from, to] of this.#moves.reverse()) renameSync(to, from);
    rmSync(this.#work, { recursive: true });
    const made = this.#firstMade;
    if (made === undefined) return;
    for (let folder = resolve(this.root); folder.startsWith(made); folder = dirname(folder)) {
      if (readdirSync(folder).length === 0) rmdirSync(folder);
    }
  }

  #move(from: string, to: string): void {
    renameSync(from, to);
    this.#folders.clear();
    this.#moves.push([from, to]);
  }
}

/** A run that was killed could not tidy up. One that is still going must be left alone. */
function removeAbandonedWork(root: string): void {
  for (const name of readdirSync(root)) {
    const pid = WORK_FOLDER.exec(name)?.[1];
    const folder = join(root, name);
    if (pid && !isInUse(folder, Number(pid))) rmSync(folder, { recursive: true, force: true });
  }
}

function isInUse(folder: string, pid: number): boolean {
  // In a container, every run has the same ID.
  if (pid === process.pid) return lstatSync(folder).mtimeMs >= performance.timeOrigin;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
