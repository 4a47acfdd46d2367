import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

/** A schema file, with what a SOURCES.tsv in its folder or the one above says of it. */
export interface Source {
  /** Absolute. */
  readonly file: string;
  /** Relative to the folder that was asked for. */
  readonly label: string;
  /** For a schema that carries none. */
  readonly version?: string;
  readonly rejection?: "must" | "may";
  /** From `name@version` to its file, or to `undefined` where it cannot be had. */
  readonly references?: ReadonlyMap<string, string | undefined>;
}

type Notes = Omit<Source, "file" | "label">;

/** Every schema under `folder`, and a way to describe any other file that one refers to. */
export function readSources(folder: string): { files: string[]; sourceOf(file: string): Source } {
  const home = [folder, join(folder, "..")].find((path) => existsSync(join(path, "SOURCES.tsv")));
  const notes = home === undefined ? undefined : readNotes(home);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(?:json|ya?ml)$/.test(path))
    .sort()
    .map((path) => resolve(folder, path));
  return {
    files,
    sourceOf: (file) => ({ file, label: relative(folder, file), ...notes?.get(file) }),
  };
}

function readNotes(home: string): Map<string, Notes> {
  const [head = [], ...rows] = readFileSync(join(home, "SOURCES.tsv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split("\t"));
  const entries = rows.map((row): [string, Notes] => {
    const cell = (column: string): string => row[head.indexOf(column)] ?? "";
    const references = [...cell("external_refs").matchAll(/([^\s;=]+)=([^\s;]+)/g)].map(
      ([, name = "", file = ""]) =>
        [name, file === "ABSENT" ? undefined : resolve(home, file)] as const,
    );
    const notes = {
      version: /^\d+\.\d+\.\d+/.test(cell("version")) ? cell("version") : undefined,
      rejection: /(must|may) be rejected/.exec(cell("note"))?.[1] as Source["rejection"],
      references: new Map(references),
    };
    return [resolve(home, cell("file")), notes];
  });
  return new Map(entries);
}
