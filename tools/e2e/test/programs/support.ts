import { chmodSync, cpSync, readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { languageHost, RUNTIMES, type Runtime } from "@corbel-tools/conformance";
import { toolchain } from "@corbel-tools/toolchain";
import { stringify } from "yaml";
import { pulumiEnvironment, run, scratchFolder, writeFiles } from "../../src/index.ts";

/** What a program is made of. */
export interface ProgramOptions {
  readonly runtime: Runtime;
  /** Its code, by path: `index.ts` or `index.js`, `__main__.py`, or `main.go`. */
  readonly files: Record<string, string>;
  /** Folders from `corbel build` or `corbel bridge`, whose SDKs it depends on. */
  readonly sdks?: readonly string[];
  /** More keys for Pulumi.yaml. */
  readonly project?: Record<string, unknown>;
  readonly env?: Record<string, string>;
}

/** A Pulumi project in a folder of its own, with the stack `test` selected. */
export interface ProgramOnDisk {
  readonly folder: string;
  /** The environment of each command. Its PATH has the CLI and the hosts, but no plugin. */
  readonly env: Record<string, string>;
  /** Runs the real CLI, which must succeed, and gives its stdout. */
  pulumi(...args: string[]): Promise<string>;
  /** Deploys, and gives the count of each kind of step, and the stack's outputs in the clear. */
  up(): Promise<{ changes: Record<string, number>; outputs: Record<string, any> }>;
  stateFile(): string;
}

/**
 * Writes a project, and installs its SDKs as packages: with npm, with pip, or as Go modules.
 * No plugin is installed, so that a test can choose how.
 */
export async function programOnDisk(options: ProgramOptions): Promise<ProgramOnDisk> {
  const { runtime, files, sdks = [], project } = options;
  const root = scratchFolder({ isolated: true });
  const folder = join(root, "program");
  const base = pulumiEnvironment(root, []);
  const env = {
    ...base,
    PATH: [writeHosts(join(root, "hosts")), base.PATH].join(delimiter),
    npm_config_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
    ...options.env,
  };
  const pulumi = (...args: string[]) =>
    run(toolchain.pulumi, ["--non-interactive", ...args], { cwd: folder, env });
  const stateFile = () => readFileSync(join(root, "backend/.pulumi/stacks/e2e/test.json"), "utf8");

  const folders = sdks.map((built) => join(built, "sdk", runtime));
  writeFiles(folder, {
    "Pulumi.yaml": stringify({ name: "e2e", runtime, ...project }),
    ...(await MANIFESTS[runtime](folders, root, env)),
    ...files,
  });
  await pulumi("stack", "init", "test");
  if (sdks.length > 0) await pulumi("install", "--no-plugins");

  async function up() {
    const { summary } = JSON.parse(await pulumi("up", "--yes", "--skip-preview", "--output=json"));
    const outputs = JSON.parse(await pulumi("stack", "output", "--json", "--show-secrets"));
    return { changes: summary, outputs };
  }
  return { folder, env, pulumi, up, stateFile };
}

/** Puts our language hosts in `folder`, under the names that the CLI looks for, and gives it. */
export function writeHosts(folder: string): string {
  for (const runtime of RUNTIMES) {
    const words = languageHost(runtime).map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    const name = `pulumi-language-${runtime}`;
    writeFiles(folder, { [name]: `#!/bin/sh\nexec ${words.join(" ")} "$@"\n` });
    chmodSync(join(folder, name), 0o755);
  }
  return folder;
}

type Manifest = (
  sdks: readonly string[],
  scratch: string,
  env: Record<string, string>,
) => Promise<Record<string, string>>;

/** The files by which a program depends on these SDKs. */
const MANIFESTS: Record<Runtime, Manifest> = {
  async nodejs(sdks, cwd, env) {
    const packed = sdks.length ? await run("npm", ["pack", "--json", ...sdks], { cwd, env }) : "[]";
    const tarballs = JSON.parse(packed).map(({ name, filename }) => [name, join(cwd, filename)]);
    const linked = ["@pulumi/pulumi", "@types/node"].map((name) => [
      name,
      `file:${join(toolchain.newestPulumi, "node_modules", name)}`,
    ]);
    return {
      "package.json": JSON.stringify({
        dependencies: Object.fromEntries([...linked, ...tarballs]),
      }),
      ".npmrc": "ignore-scripts=true\n",
    };
  },

  async python(sdks, scratch) {
    // pip builds inside the folder that it is given, which other tests may be reading.
    const copies = sdks.map((sdk, index) => {
      const copy = join(scratch, `${basename(sdk)}-${index}`);
      cpSync(sdk, copy, { recursive: true });
      return copy;
    });
    return { "requirements.txt": ["pulumi", ...copies, ""].join("\n") };
  },

  async go(sdks) {
    const lines = sdks.flatMap((sdk) => {
      const path = /^module (.*)/.exec(readFileSync(join(sdk, "go.mod"), "utf8"))?.[1] ?? "";
      const major = /\/v(\d+)$/.exec(path)?.[1] ?? "0";
      return [`require ${path} v${major}.0.0`, `replace ${path} => ${JSON.stringify(sdk)}`];
    });
    return { "go.mod": ["module program", ...lines, ""].join("\n") };
  },
};
