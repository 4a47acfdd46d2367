import { Command, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { UsageError } from "./failure.ts";
import { LANGUAGES, parseLanguages } from "./languages.ts";

const out = (): Option => new Option("--out <dir>", "the folder to write").makeOptionMandatory();

const language = (): Option =>
  new Option("--language <list>", "the SDKs to write, separated by commas, or none")
    .argParser(parseLanguages)
    .default(LANGUAGES, LANGUAGES.join(","));

const schemas = (): Option =>
  new Option("--schemas <path>", "a file or folder with referenced packages (repeatable)")
    .argParser((path, earlier: string[]) => [...earlier, path])
    .default([], "none");

const overlays = (): Option =>
  new Option("--overlays <dir>", "hand-written files to add to the SDKs, in a folder per language");

const format = (...choices: string[]): Option =>
  new Option("--format <format>", "how to print the result").choices(choices).default("text");

/** An unset shell variable gives an empty argument, which as a path would mean this folder. */
function refuseEmpty(command: Command): void {
  const given = [...command.args, ...Object.values(command.opts()).flat()];
  if (given.includes("")) throw new UsageError("An argument is empty. Is a variable not set?");
}

/** Each action imports its own module, so that a command loads only what it needs. */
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

  command("new <dir>", "Start a provider project.", "new my-provider").action(async (dir) =>
    (await import("./commands/new.ts")).newProject(dir),
  );

  command(
    "build <entry>",
    "Build a plugin, its schema and SDKs from a provider definition.",
    "build src/index.ts --out out",
  )
    .addOption(out())
    .addOption(language())
    .addOption(schemas())
    .addOption(overlays())
    .action(async (entry, options) => (await import("./commands/build.ts")).build(entry, options));

  command(
    "bridge <provider>",
    "Build a plugin, its schema and SDKs from a Terraform provider, given by path or name.",
    "bridge ./terraform-provider-random --config overrides.yaml --out out",
  )
    .addOption(out())
    .option("--config <file>", "overrides, as YAML, JSON or a TypeScript module")
    .option(
      "--mirror <dir>",
      "a provider mirror to search for a name, besides .terraform/providers",
    )
    .addOption(language())
    .addOption(overlays())
    .action(async (provider, options) =>
      (await import("./commands/bridge.ts")).bridge(provider, options),
    );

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
    .action(async (dir, options) => (await import("./commands/pack.ts")).pack(dir, options));

  command("check <schema>", "Report every error in a schema.", "check schema.json --schemas deps/")
    .addOption(schemas())
    .option("--allow-dangling", "accept references to types that the schema does not declare")
    .addOption(format("text", "json", "github"))
    .action(async (schema, options) =>
      (await import("./commands/check.ts")).check(schema, options),
    );

  command("fix <schema>", "Declare each dangling type as an overlay.", "fix schema.json")
    .option("--out <file>", "write here instead of changing the schema in place")
    .action(async (schema, options) => (await import("./commands/fix.ts")).fix(schema, options));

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
    .action(async (schema, options) => (await import("./commands/gen.ts")).gen(schema, options));

  command(
    "diff <old> <new>",
    "Compare two schemas, and say whom each change breaks.",
    "diff v1/schema.json v2/schema.json --format markdown",
  )
    .addOption(schemas())
    .addOption(format("text", "json", "markdown"))
    .action(async (before, after, options) =>
      (await import("./commands/diff.ts")).diff(before, after, options),
    );

  return program;
}
