// The real Pulumi CLI on one stack. The Automation API would start it four times for each `up`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { toolchain } from "@corbel-tools/toolchain";
import { pulumiEnvironment, run, scratchFolder, writeFiles } from "../../src/index.ts";
import { type Program, serveProgram } from "./program.ts";
import type { Subject } from "./subjects.ts";

/** What one command did with the resources of one owner, which is the start of their names. */
export interface Outcome {
  /** The engine's steps, in the order in which they ended. */
  readonly steps: { op: string; name: string; paths: string[] }[];
  readonly errors: string[];
  readonly warnings: string[];
  /** Its entries in the stack's state afterwards. */
  readonly state: any[];
}

export interface Finished {
  of(owner: string): Outcome;
  readonly status: number;
  readonly output: string;
  /** The errors that belong to no history, apart from the one that sums the others up. */
  readonly strayErrors: string[];
}

export interface Command {
  readonly program?: Program;
  /** The CLI gets SIGINT, as from Ctrl-C, when this resolves. */
  readonly interrupt?: Promise<unknown>;
}

/** A Pulumi home with both versions of each subject, so that each resource can choose its own. */
export async function installPlugins(subjects: readonly Subject[]): Promise<string> {
  const home = scratchFolder();
  const install = async ({ name, build }: Subject, version: 1 | 2) => {
    const folder = join(home, `plugins/resource-${name}-v${version}.0.0`);
    cpSync(join(await build(version), "bin"), folder, { recursive: true });
  };
  for (const subject of subjects) await Promise.all([install(subject, 1), install(subject, 2)]);
  return home;
}

const nameOf = (urn: string): string => urn.split("::").at(-1)!;
const ownerOf = (urn = ""): string => nameOf(urn).split("-")[0]!;

/** Matches the resources of one owner, for `--target` and the like. */
export const patternOf = (owner: string): string => `**::${owner}-*`;

export type Engine = Awaited<ReturnType<typeof openStack>>;

export async function openStack(home: string, subjects: readonly Subject[], endpoint: string) {
  const folder = scratchFolder();
  const env = {
    ...process.env,
    ...pulumiEnvironment(folder, []),
    PULUMI_HOME: home,
    PULUMI_ENABLE_STREAMING_JSON_PREVIEW: "true",
    // Otherwise the whole state is written after each resource's step.
    PULUMI_SKIP_CHECKPOINTS: "true",
    GOGC: "400",
  };
  const settings = subjects.flatMap(({ name, settings }) =>
    Object.entries(settings(endpoint)).map(([key, value]) => [`${name}:${key}`, value]),
  );
  writeFiles(folder, {
    // With no runtime, `pulumi import` needs no language plugin.
    "Pulumi.yaml": "name: e2e\n",
    "Pulumi.test.yaml": JSON.stringify({ config: Object.fromEntries(settings) }),
  });
  await run(toolchain.pulumi, ["stack", "init", "test"], { cwd: folder, env });
  const stateFile = join(folder, "backend/.pulumi/stacks/e2e/test.json");
  const checkpoint = () => JSON.parse(readFileSync(stateFile, "utf8"));

  async function perform(args: string[], { program, interrupt }: Command = {}): Promise<Finished> {
    const host = program && (await serveProgram(program));
    const client = host ? ["--client", host.address] : [];
    const cli = spawn(toolchain.pulumi, [...args, "--non-interactive", "--json", ...client], {
      cwd: folder,
      env: { ...env, PULUMI_STACK: "test" },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const events: any[] = [];
    let output = "";
    cli.stderr.on("data", (text) => (output += text));
    createInterface(cli.stdout).on("line", (line) => {
      // News of an interrupt comes as plain text.
      const event = line.startsWith("{") ? JSON.parse(line) : {};
      events.push(event);
      output += event.diagnosticEvent?.message ?? "";
      const failed = event.resOpFailedEvent?.metadata;
      if (failed?.op === "delete-replaced") host?.abandon(ownerOf(failed.urn));
    });
    interrupt?.finally(() => cli.kill("SIGINT"));
    const [status] = await once(cli, "close");
    host?.close();
    const state = checkpoint().checkpoint.latest?.resources ?? [];
    const of = byOwner(events, state);
    const strayErrors = ["", "e2e", "group"]
      .flatMap((owner) => of(owner).errors)
      .filter((text) => !/^\w+ failed\s*$/.test(text));
    return { status, output, of, strayErrors };
  }

  return {
    folder,
    env,
    perform,
    /** Takes an owner's resources out of the state, so that they cannot disturb the others. */
    forget(owner: string): void {
      const stored = checkpoint();
      const { latest } = stored.checkpoint;
      latest.resources = latest.resources.filter(({ urn }: any) => ownerOf(urn) !== owner);
      writeFileSync(stateFile, JSON.stringify(stored));
    },
  };
}

function byOwner(events: readonly any[], state: readonly any[]): Finished["of"] {
  const outcomes: Record<string, Outcome> = {};
  const of = (owner: string) =>
    (outcomes[owner] ??= { steps: [], errors: [], warnings: [], state: [] });
  for (const resource of state) of(ownerOf(resource.urn)).state.push(resource);
  for (const { resOutputsEvent, diagnosticEvent } of events) {
    if (resOutputsEvent) {
      const { op, urn, diffs, detailedDiff } = resOutputsEvent.metadata;
      const paths = detailedDiff ? Object.keys(detailedDiff) : (diffs ?? []);
      of(ownerOf(urn)).steps.push({ op, name: nameOf(urn), paths });
    }
    const { urn, severity, message } = diagnosticEvent ?? {};
    if (severity === "error") of(ownerOf(urn)).errors.push(message);
    if (severity === "warning") of(ownerOf(urn)).warnings.push(message);
  }
  return of;
}
