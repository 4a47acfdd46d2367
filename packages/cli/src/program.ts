import { LANGUAGES, UsageError } from "@corbel/build";
import { Command, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { bridge } from "./commands/bridge.ts";
import { build } from "./commands/build.ts";
import { check } from "./commands/check.ts";
import { diff } from "./commands/diff.ts";
import { docs } from "./commands/docs.ts";
import { fix } from "./commands/fix.ts";
import { gen } from "./commands/gen.ts";
import { newProject } from "./commands/new.ts";
import { openapi } from "./commands/openapi.ts";
import { overrides } from "./commands/overrides.ts";
import { pack } from "./commands/pack.ts";

const out = (): Option => new Option("--out <dir>", "the folder to write").makeOptionMandatory();

const parseLanguages = (list: string): string[] =>
  list === "none" ? [] : list.split(",").map((name) => name.trim());

const language = (what = "the SDKs to write"): Option =>
  new Option(
    "--language <list>",
    `${what}: languages or emitters' modules, separated by commas, or none`,
  )
    .argParser(parseLanguages)
    .default(LANGUAGES, LANGUAGES.join(","));

const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description} (repeatable)`)
    .argParser((value, earlier: string[]) => [...earlier, value])
    .default([], "none");

const schemas = (): Option =>
  repeatable("--schemas <path>", "a file or folder with referenced packages");

const overlays = (): Option =>
  new Option("--overlays <dir>", "hand-written files to add to the SDKs, in a folder per language");

const format = (...choices: string[]): Option =>
  new Option("--format <format>", "how to print the result").choices(choices).default("text");

/** An unset shell variable gives an empty argument, which as a path would mean this folder. */
function refuseEmpty(command: Command): void {
  const given = [...command.args, ...Object.values(command.opts()).flat()];
  if (given.includes("")) throw new UsageError("An argument is empty. Is a variable not set?");
}

/** The commands and their flags. `@corbel/build` loads the code for each only when it runs. */
export function createProgram(): Command {
  const program = new Command("corbel")
    .description("Build Pulumi providers and their SDKs without Go.")
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .hook("preAction", (_program, chosen) => refuseEmpty(chosen))
    .addHelpText("after", "\nExample:\n  corbel new my-provider");

  const command = (usage: string, description: string, example: string): Command =>
    program
      .command(usage)
      .description(description)
      .addHelpText("after", `\nExample:\n  corbel ${example}`);

  command("new <dir>", "Start a provider project.", "new my-provider").action(newProject);

  command(
    "build <entry>",
    "Build a plugin, its schema and SDKs from a provider definition.",
    "build src/index.ts --out out",
  )
    .addOption(out())
    .addOption(language())
    .addOption(schemas())
    .addOption(overlays())
    .option("--version <version>", "the package's version, in place of the definition's")
    .addOption(
      repeatable("--external <name>", "a package to ship as it is installed, and not bundle"),
    )
    .addOption(repeatable("--copy <path>", "a file or folder that the provider reads as it runs"))
    .option("--watch", "build again after each save, until interrupted")
    .action(build);

  command(
    "bridge <provider>",
    "Build a plugin, its schema and SDKs from a Terraform provider, given by address or path.",
    'bridge hashicorp/random@"~> 3.9" --config overrides.yaml --out out',
  )
    .addOption(out())
    .option("--config <file>", "overrides, as YAML, JSON or a TypeScript module")
    .option("--docs <dir>", "the provider's documentation, to take descriptions and examples from")
    .option("--mirror <dir|url>", "a provider mirror to use in place of the registry")
    .option(
      "--platform <list>",
      "other platforms to fetch it for, such as darwin-arm64,windows-amd64, or all",
    )
    .option("--upgrade", "choose the version afresh, and move its pin in corbel.lock.json")
    .addOption(language())
    .addOption(overlays())
    .action(bridge);

  command(
    "openapi <spec>",
    "Build a plugin, its schema and SDKs from an OpenAPI document.",
    "openapi service.yaml --config config.yaml --out out",
  )
    .addOption(out().makeOptionMandatory(false).conflicts("list"))
    .option(
      "--config <file>",
      "the name, version and corrections, as YAML, JSON or a TypeScript module",
    )
    .option("--list", "show what is found and what is skipped, and build nothing")
    .addOption(format("text", "json", "config"))
    .addOption(language())
    .addOption(overlays())
    .action(openapi);

  command(
    "overrides <provider>",
    "Write the overrides under which a bridge has the names and shapes of a schema.",
    "overrides hashicorp/random --match official-schema.json --out overrides.yaml",
  )
    .requiredOption("--match <schema>", "a published package's schema, or an earlier one of yours")
    .requiredOption("--out <file>", "the file to write")
    .option("--config <file>", "overrides to keep and add to, as YAML or JSON")
    .option("--mirror <dir|url>", "a provider mirror to use in place of the registry")
    .option("--upgrade", "choose the version afresh, and move its pin in corbel.lock.json")
    .action(overrides);

  command(
    "pack <dir>",
    "Write the archive that `pulumi plugin install` takes, from a built folder.",
    "pack out --platform all",
  )
    .option(
      "--platform <list>",
      "such as linux-amd64,windows-arm64, or all (default: this machine's)",
    )
    .option("--out <dir>", "the folder to write (default: the built folder)")
    .option("--standalone", "put Node into each archive, so that its users need none")
    .option(
      "--node <file|version>",
      "the Node to put there (default: download the running version)",
    )
    .option("--node-mirror <url>", "where to download Node from, in place of nodejs.org/dist")
    .action(pack);

  command("check <schema>", "Report every error in a schema.", "check schema.json --schemas deps/")
    .addOption(schemas())
    .option("--allow-dangling", "accept references to types that the schema does not declare")
    .addOption(repeatable("--rules <module>", "a module with rules of your own"))
    .addOption(format("text", "json", "github"))
    .action(check);

  command("fix <schema>", "Declare each dangling type as an overlay.", "fix schema.json")
    .option("--out <file>", "write here instead of changing the schema in place")
    .action(fix);

  command(
    "gen <schema>",
    "Generate SDKs from a schema.",
    "gen schema.json --out sdk --language nodejs,python --version 1.2.0",
  )
    .addOption(out())
    .addOption(language())
    .option("--version <version>", "the package's version, in place of the schema's")
    .addOption(schemas())
    .addOption(overlays())
    .action(gen);

  command(
    "docs <schema>",
    "Write reference pages from a schema, as Markdown or as a static site.",
    "docs schema.json --out site --format html",
  )
    .addOption(out())
    .addOption(
      new Option("--format <format>", "what to write")
        .choices(["markdown", "html"])
        .default("markdown"),
    )
    .addOption(language("the SDKs whose names to show"))
    .option("--version <version>", "the package's version, in place of the schema's")
    .addOption(schemas())
    .action(docs);

  command(
    "diff <old> <new>",
    "Compare two schemas, and say whom each change breaks.",
    "diff v1/schema.json v2/schema.json --format markdown",
  )
    .addOption(schemas())
    .addOption(format("text", "json", "markdown"))
    .action(diff);

  return program;
}
