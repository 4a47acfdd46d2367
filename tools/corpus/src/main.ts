import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import { describeDiagnostic } from "@corbel/diagnostics";
import { type Bound, openCorpus } from "./bind.ts";
import { generateAndCompile, type Subject } from "./language.ts";
import { LANGUAGES, loadLanguage } from "./languages.ts";
import { checkPages } from "./pages.ts";

const USAGE = `Usage: npm run corpus -- DIR [--language ${LANGUAGES}] [--only TEXT]… [--quick]`;

/** Small schemas that between them use most features. `--quick` binds all, and compiles these. */
const QUICK = new Set(
  `random tls command docker-build aws-bridge-regress-611 types kubernetes20 output-funcs
   simple-enum-schema simple-methods-schema external-resource-schema plain-object-defaults
   naming-collisions cyclic-types parameterizedref-1.0.0`.split(/\s+/),
);

function refuse(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      args: process.argv.slice(2).filter((argument) => argument !== "--"),
      allowPositionals: true,
      options: {
        language: { type: "string", default: LANGUAGES.join(",") },
        only: { type: "string", multiple: true },
        quick: { type: "boolean" },
      },
    });
  } catch (error) {
    refuse((error as Error).message);
  }
}

function quickPart(valid: readonly Bound[]): Bound[] {
  const listed = valid.filter(({ source }) =>
    QUICK.has(basename(source.file).replace(/\.\w+$/, "")),
  );
  if (listed.length > 0) return listed;
  const size = ({ source }: Bound): number => statSync(source.file).size;
  return valid.toSorted((a, b) => size(a) - size(b)).slice(0, QUICK.size);
}

function printTable(rows: readonly (readonly string[])[]): void {
  const [head = [], ...body] = rows;
  const widths = head.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  for (const row of [head, widths.map((width) => "-".repeat(width)), ...body]) {
    console.log(
      `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`,
    );
  }
}

const { values: flags, positionals } = readArguments();
const folder = resolve(positionals[0] ?? refuse("Name a folder of schemas."));
if (!existsSync(folder) || !statSync(folder).isDirectory()) refuse(`${folder} is not a folder.`);
const languages = (flags.language === "none" ? [] : flags.language.split(",")).map(
  (name) => LANGUAGES.find((known) => known === name) ?? refuse(`There is no language "${name}".`),
);

const corpus = openCorpus(folder);
const all = corpus.sources
  .filter(({ label }) => flags.only?.some((text) => label.includes(text)) ?? true)
  .map(corpus.bind);
if (all.length === 0) refuse(`No schema in ${folder} was chosen.`);

const surprises: string[] = [];
const rows = new Map<Bound, string[]>();
for (const bound of all) {
  const { source, subject, errors } = bound;
  if (subject && source.rejection === "must") surprises.push(`${source.label} should be rejected.`);
  if (!subject && !source.rejection) {
    surprises.push([`${source.label} was rejected:`, ...errors.map(describeDiagnostic)].join("\n"));
  }
  const codes = [...new Set(errors.map(({ code }) => code))].join(", ");
  const absent = subject?.package.externals.filter((other) => other.absent).map(({ name }) => name);
  const accepted = absent?.length ? `ok, without ${[...new Set(absent)].join(", ")}` : "ok";
  rows.set(bound, [source.label, subject ? accepted : `rejected: ${codes}`]);
}

const valid = all.filter(({ subject }) => subject);
const chosen = flags.quick ? quickPart(valid) : valid;
console.error(`Checking the reference pages of ${chosen.length} schemas`);
for (const bound of chosen) {
  const { id, package: pkg } = bound.subject as Subject;
  const faults = checkPages(pkg, [nodejsEmitter, pythonEmitter, goEmitter]);
  if (faults.length > 0) surprises.push([`${id} has faulty pages:`, ...faults].join("\n"));
  rows.get(bound)?.push(faults.length > 0 ? "FAILED" : "ok");
}

const subjects = chosen.map(({ subject }) => subject as Subject);
const batch = [
  ...new Set(subjects.flatMap((subject) => [subject, ...(subject.dependencies ?? [])])),
];
for (const name of languages) {
  console.error(`Generating and compiling ${batch.length} ${name} SDKs`);
  const language = await loadLanguage(name);
  const failures = await generateAndCompile(language, batch);
  for (const [id, message] of failures) surprises.push(`${id} failed in ${name}:\n${message}`);
  for (const bound of chosen) {
    const subject = bound.subject as Subject;
    const exception = language.exception?.(subject);
    const passed = exception === undefined ? "ok" : `generated only: ${exception}`;
    rows.get(bound)?.push(failures.has(subject.id) ? "FAILED" : passed);
  }
}

printTable([["Schema", "Bind", "Pages", ...languages], ...rows.values()]);
for (const surprise of surprises) console.log(`\n${surprise.split("\n", 12).join("\n")}`);
console.log(`\n${all.length} schemas, ${valid.length} valid, ${surprises.length} surprises.`);
process.exitCode = surprises.length === 0 ? 0 : 1;
