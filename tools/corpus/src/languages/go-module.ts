import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";

/** The toolchain's module, whose go.mod and go.sum pin Pulumi's Go SDK. */
const MODULE = "corbel.test/pulumi";
/** Optimising generated code takes most of the time of compiling it. */
const FLAGS = [`-gcflags=${MODULE}/...=-N -l -dwarf=false`];

export interface GoSdk {
  readonly id: string;
  /** The folder of its go.mod. */
  readonly folder: string;
  readonly dependencies?: readonly GoSdk[];
}

export interface Outcome {
  readonly ok: boolean;
  /** Without what `go` itself says, such as the modules that it downloads. */
  readonly stdout: string;
  readonly output: string;
}

/**
 * One Go module that holds many SDKs, each imported as `corbel.test/pulumi/sdks/<id>`, so that one
 * run of `go` serves them all. Go's build cache is keyed by path, so the folder depends only on
 * `name`: no two users at a time may share a name.
 */
export class GoModule {
  readonly folder: string;

  constructor(name: string) {
    this.folder = join(import.meta.dirname, "../../.scratch", `go-module-${name}`);
    rmSync(this.folder, { recursive: true, force: true });
    mkdirSync(this.folder, { recursive: true });
    for (const file of ["go.mod", "go.sum"]) {
      copyFileSync(join(toolchain.goModules, "pulumi", file), join(this.folder, file));
    }
  }

  /** Copies an SDK's code in, with its new import paths, and gives those of its public packages. */
  addSdk(sdk: GoSdk, edit = (code: string): string => code): string[] {
    const moves = [sdk, ...(sdk.dependencies ?? [])]
      .map(({ id, folder }) => ({ from: rootOf(folder).importPath, to: `${MODULE}/sdks/${id}` }))
      .sort((a, b) => b.from.length - a.from.length);
    const move = (path: string): string => {
      const found = moves.find(({ from }) => `${path}/`.startsWith(`${from}/`));
      return found ? found.to + path.slice(found.from.length) : path;
    };

    const root = join(sdk.folder, rootOf(sdk.folder).path);
    const packages = new Set<string>();
    for (const file of filesIn(root).filter((path) => path.endsWith(".go"))) {
      const code = readFileSync(join(root, file), "utf8").replace(/^import \([^)]*/m, (block) =>
        block.replace(/(?<=")[^"\n]*[./][^"\n]*(?=")/g, move),
      );
      this.write(join("sdks", sdk.id, file), edit(code));
      packages.add(posix.join(MODULE, "sdks", sdk.id, dirname(file)));
    }
    return [...packages].filter((path) => !/\/internal(\/|$)/.test(path));
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  /** Runs `go <command>` here. */
  go(command: "vet" | "run" | "test", args: readonly string[], env = {}): Outcome {
    const linker = command === "vet" ? [] : ["-ldflags=-s -w"];
    return attempt("go", [command, ...FLAGS, ...linker, ...args], this.folder, env);
  }

  /** The files that gofmt would change, one on each line. */
  format(): string {
    return attempt("gofmt", ["-l", "."], this.folder).output;
  }

  remove(): void {
    if (!process.env.CORBEL_KEEP_SCRATCH) rmSync(this.folder, { recursive: true, force: true });
  }
}

export function attempt(program: string, args: readonly string[], cwd: string, env = {}): Outcome {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    // The compiler and vet run briefly for each package, and spend much of that collecting garbage.
    env: { ...process.env, GOWORK: "off", GOGC: "400", ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return { ok: status === 0, stdout, output: stdout + stderr };
}

/** The SDK's root package is the one beside pulumi-plugin.json. */
function rootOf(folder: string): { path: string; importPath: string } {
  const module = /^module (.*)/.exec(readFileSync(join(folder, "go.mod"), "utf8"))?.[1] ?? "";
  const path = dirname(filesIn(folder).find((file) => file.endsWith("pulumi-plugin.json")) ?? "");
  return { path, importPath: posix.join(module, path) };
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
}
