import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { goProgram, pulumiOnPath, toolchain } from "./index.ts";
import { CONDA, NPM, PYTHON } from "./pins.ts";

export interface Step {
  readonly name: string;
  /** What the step leaves behind. */
  readonly result: string;
  /** The step runs again when these change. */
  readonly inputs: readonly string[];
  install(): void;
}

export function allSteps(): Step[] {
  return [
    ...Object.entries(CONDA).map(([name, pins]) =>
      folderStep(name, pins, (folder) =>
        run("micromamba", [
          "create",
          "-qy",
          "-p",
          folder,
          "--override-channels",
          "-c",
          "conda-forge",
          ...pins,
        ]),
      ),
    ),
    folderStep("python", PYTHON, (folder) => {
      run("python3", ["-m", "venv", folder]);
      run(toolchain.python, [
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        ...PYTHON,
      ]);
    }),
    ...Object.entries(NPM).map(([name, pins]) =>
      folderStep(name, pins, (folder) => {
        mkdirSync(folder);
        run(
          "npm",
          [
            "install",
            "--prefix",
            folder,
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--loglevel=error",
            ...pins,
          ],
          folder,
        );
      }),
    ),
    ...readdirSync(toolchain.goModules).flatMap((name) => goSteps(join(toolchain.goModules, name))),
  ];
}

/**
 * Tests build Go programs offline, and those import modules that no command here needs. Go keeps
 * them outside the toolchain, so a stamp could not tell whether they are still there.
 */
export function downloadGoModules(): void {
  run("go", ["mod", "download"], join(toolchain.goModules, "pulumi"));
}

function folderStep(name: string, inputs: string[], fill: (folder: string) => void): Step {
  const result = join(toolchain.root, name);
  const install = (): void => {
    rmSync(result, { recursive: true, force: true });
    fill(result);
  };
  return { name, result, inputs, install };
}

/** One step for each command of a module: its own under `cmd/`, and the `tool` lines' others. */
function goSteps(module: string): Step[] {
  const manifest = readFileSync(join(module, "go.mod"), "utf8");
  const own = existsSync(join(module, "cmd")) ? readdirSync(join(module, "cmd")) : [];
  const tools = [...manifest.matchAll(/^tool (\S+)$/gm)].map((match) => match[1] as string);
  // The Automation API refuses a CLI that does not know its version.
  const version = /pulumi\/sdk\/v3 (\S+)/.exec(manifest)?.[1];
  const flags = `-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=${version}`;
  return [...tools, ...own.map((name) => `./cmd/${name}`)]
    .filter((target) => !(pulumiOnPath && basename(target) === "pulumi"))
    .map((target) => {
      const name = basename(target);
      const result = goProgram(name);
      const sources = target.startsWith(".") ? readFolder(join(module, target)) : [];
      const install = (): void =>
        run("go", ["build", "-ldflags", flags, "-o", result, target], module);
      return { name, result, inputs: [manifest, ...sources], install };
    });
}

function readFolder(folder: string): string[] {
  return readdirSync(folder)
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8"));
}

function run(program: string, args: string[], cwd = toolchain.root): void {
  const { error, status } = spawnSync(program, args, { cwd, stdio: "inherit" });
  if (error) throw new Error(`The toolchain needs ${program} on PATH: ${error.message}`);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed.`);
}
