// npm run bench -- [--json] [--only PREFIX]… [--runs N]
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { compare, type Result } from "./compare.ts";
import type { Row } from "./row.ts";
import { TABLE_HEAD, tableLine } from "./table.ts";

const { values: flags } = parseArgs({
  options: {
    json: { type: "boolean" },
    only: { type: "string", multiple: true },
    runs: { type: "string" },
  },
});

// These can triple the start of every Node process, and so blur each ratio that includes one.
delete process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_OPTIONS;

const rows: Row[] = [];
for (const file of readdirSync(new URL("rows", import.meta.url)).sort()) {
  rows.push(...(await import(`./rows/${file}`)).rows);
}
const chosen = rows.filter(({ id }) => flags.only?.some((prefix) => id.startsWith(prefix)) ?? true);
if (chosen.length === 0) {
  console.error(`No such row. There are: ${rows.map(({ id }) => id).join(", ")}.`);
  process.exit(2);
}

const results: Result[] = [];
if (!flags.json) console.log(TABLE_HEAD);
for (const row of chosen) {
  const result = await compare(flags.runs ? { ...row, runs: Number(flags.runs) } : row);
  results.push(result);
  if (!flags.json) console.log(tableLine(result));
}
if (flags.json) console.log(JSON.stringify(results, null, 2));
