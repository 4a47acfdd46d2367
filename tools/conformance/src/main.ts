import { parseArgs } from "node:util";
import { EXPECTED_FAILURES, NEVER_ENDS } from "./expected-failures.ts";
import { surprises } from "./judge.ts";
import { RUNTIMES } from "./language-host.ts";
import { listTests, runTests, workFolder } from "./suite.ts";

const USAGE = `Usage: npm run conformance -- [--language ${RUNTIMES}] [--quick | --only TEST,…]`;

/** Resources and their names, a function, secrets that the schema declares, and a parameterized package. */
const QUICK = [
  "l2-kebab-names",
  "l2-invoke-simple",
  "l2-resource-schema-secret",
  "l2-parameterized-resource",
];

function refuse(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readFlags() {
  try {
    return parseArgs({
      args: process.argv.slice(2).filter((argument) => argument !== "--"),
      options: {
        language: { type: "string", default: RUNTIMES.join(",") },
        only: { type: "string" },
        quick: { type: "boolean" },
      },
    }).values;
  } catch (error) {
    refuse((error as Error).message);
  }
}

function pick<Name extends string>(names: readonly string[], known: readonly Name[]): Name[] {
  return [...new Set(names)].map(
    (name) => known.find((one) => one === name) ?? refuse(`There is no "${name}".`),
  );
}

const flags = readFlags();
const known = listTests();
const chosen = pick(flags.only?.split(",") ?? (flags.quick ? QUICK : known), known);

for (const runtime of pick(flags.language.split(","), RUNTIMES)) {
  const tests = chosen.filter((test) => !NEVER_ENDS[runtime]?.includes(test));
  const ours = await runTests(runtime, "corbel", tests);
  const failed = ours.filter(({ passed }) => !passed).map(({ test }) => test);
  const control = await runTests(runtime, "official", failed);
  const found = surprises({ known, ours, control }, EXPECTED_FAILURES[runtime]);
  const alone = control.filter(({ passed }) => passed).length;
  console.log(
    `${runtime}: ${ours.length - failed.length} of ${tests.length} pass, ` +
      `${failed.length - alone} fail with the official generator too, and ${alone} for us alone.`,
  );
  if (found.length === 0) continue;
  console.log([...found, `See TEST.log in ${workFolder(runtime, "corbel")}`].join("\n"));
  process.exitCode = 1;
}
