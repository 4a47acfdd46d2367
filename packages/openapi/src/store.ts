// A plugin's data is an index, and a file with one line of JSON for each entry that the index names.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Api, ApiPackage, Table } from "./model.ts";

const FORMAT = 1;
const INDEX = "index.json";
const TABLES = ["resources", "functions", "types"] as const;

type TableName = (typeof TABLES)[number];

interface Index extends Readonly<Record<TableName, readonly string[]>> {
  readonly format: number;
  readonly package: ApiPackage;
}

/** The files of a plugin's data folder, which `openApi` reads. */
export function storeApi(api: Api): { path: string; contents: string }[] {
  const names = Object.fromEntries(TABLES.map((table) => [table, [...api[table].keys()]]));
  const lines = (table: Table<unknown>): string =>
    [...table.keys()].map((name) => `${JSON.stringify(table.get(name))}\n`).join("");
  return [
    { path: INDEX, contents: JSON.stringify({ format: FORMAT, package: api.package, ...names }) },
    ...TABLES.map((table) => ({ path: `${table}.jsonl`, contents: lines(api[table]) })),
  ];
}

/** Opens a data folder. An entry is parsed when it is first asked for, so a large API starts as fast as a small one. */
export function openApi(folder: string): Api {
  const index: Index = JSON.parse(readFileSync(join(folder, INDEX), "utf8"));
  if (index.format !== FORMAT) {
    throw new Error(`${folder} has format ${index.format}, and this plugin reads ${FORMAT}.`);
  }
  const open = <Entry>(table: TableName): Table<Entry> =>
    lazyTable(join(folder, `${table}.jsonl`), index[table]);
  return {
    package: index.package,
    resources: open("resources"),
    functions: open("functions"),
    types: open("types"),
  };
}

function lazyTable<Entry>(file: string, names: readonly string[]): Table<Entry> {
  const parsed = new Map<string, Entry>();
  let bytes: Buffer | undefined;
  return {
    keys: () => names,
    get(name) {
      const line = parsed.has(name) ? -1 : names.indexOf(name);
      if (line >= 0) {
        bytes ??= readFileSync(file);
        let start = 0;
        for (let skipped = 0; skipped < line; skipped++) start = bytes.indexOf(10, start) + 1;
        parsed.set(name, JSON.parse(bytes.toString("utf8", start, bytes.indexOf(10, start))));
      }
      return parsed.get(name);
    },
  };
}
