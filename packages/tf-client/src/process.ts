import { type ChildProcess, spawn } from "node:child_process";
import { accessSync, constants, mkdtempSync, rmSync, statSync } from "node:fs";
import type { NetConnectOpts } from "node:net";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { DiagnosticError } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";
import { processError } from "./errors.ts";
import { OutputTail } from "./output-tail.ts";

export interface Address {
  readonly protocol: 5 | 6;
  readonly socket: NetConnectOpts;
}

const START_SECONDS = 60;

const PLUGIN_ENVIRONMENT = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5,6",
  PLUGIN_MIN_PORT: "10000",
  PLUGIN_MAX_PORT: "25000",
  PLUGIN_CLIENT_CERT: undefined,
  // Trace logs, which are on by default, take two thirds of a small plan's time.
  TF_LOG_SDK: "off",
  TF_LOG_SDK_PROTO: "off",
  TF_LOG_SDK_FRAMEWORK: "off",
  TF_LOG_SDK_HELPER_SCHEMA: "off",
  TF_LOG_SDK_MUX: "off",
};

/**
 * The shell forks a watchdog and then becomes the provider, so there is no moment when the provider
 * is unwatched. Only this process holds the other end of descriptor 3. If that closes with no line
 * written, however we died, the watchdog kills its process group: the provider and its children.
 */
const WATCHED = `{ read -r _ <&3 || { rm -rf -- "$1"; kill -KILL 0; }; } >/dev/null 2>&1 &
exec "$0" 3<&-`;

/** A running provider binary. */
export class ProviderProcess {
  readonly binary: string;
  readonly folder: string;
  /** Settles, with how the process ended, once its output is read and its folder is removed. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #tail = new OutputTail();

  constructor(binary: string, env: NodeJS.ProcessEnv) {
    this.binary = binary;
    this.#checkExecutable();
    // A socket's path holds about a hundred bytes. `mkdtemp` makes the folder private to the user.
    const short = process.platform === "win32" || Buffer.byteLength(tmpdir()) < 60;
    const folder = mkdtempSync(join(short ? resolve(tmpdir()) : "/tmp", "corbel-"));
    const child = launch(resolve(binary), folder, env);
    child.stderr?.on("data", (chunk) => this.#tail.write(chunk));
    this.folder = folder;
    this.#child = child;
    this.ended = watch(child, folder);
  }

  get pid(): number {
    return this.#child.pid as number;
  }

  /** Its last lines, not yet redacted. */
  output(): string {
    return this.#tail.text();
  }

  kill(): void {
    this.#child.kill("SIGKILL");
  }

  /** Waits for the line on which the provider says where it listens. */
  async address(): Promise<Address> {
    const stdout = this.#child.stdout as Readable;
    const lines = createInterface({ input: stdout });
    const outcome = await Promise.race([
      new Promise<string>((found) => lines.once("line", found)).then(parseAddress),
      this.ended.then((how) => `it ${how}.`),
      delay(START_SECONDS * 1000, `it said nothing for ${START_SECONDS} seconds.`, { ref: false }),
    ]);
    lines.close();
    stdout.resume();
    if (typeof outcome !== "string") return outcome;
    this.kill();
    await this.ended;
    const binary = basename(this.binary);
    throw processError(catalogue("cannot-start", [], { binary, cause: outcome }), this.output());
  }

  #checkExecutable(): void {
    let cause = "it is not a file.";
    try {
      accessSync(this.binary, constants.X_OK);
      if (statSync(this.binary).isFile()) return;
    } catch (error) {
      const denied = (error as NodeJS.ErrnoException).code === "EACCES";
      cause = denied ? "it is not executable." : "there is no such file.";
    }
    throw new DiagnosticError(catalogue("cannot-start", [], { binary: this.binary, cause }));
  }
}

function launch(binary: string, folder: string, given: NodeJS.ProcessEnv): ChildProcess {
  const env = { ...given, ...PLUGIN_ENVIRONMENT, TMPDIR: folder, PLUGIN_UNIX_SOCKET_DIR: folder };
  // On Windows, Node puts children in a job object, which ends them with their parent.
  if (process.platform === "win32") {
    return spawn(binary, { env, stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
  }
  // A group of its own keeps the watchdog alive when ours is killed, and limits what it kills.
  return spawn("/bin/sh", ["-c", WATCHED, binary, folder], {
    env,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    detached: true,
  });
}

async function watch(child: ChildProcess, folder: string): Promise<string> {
  const closed = new Promise((done) => child.once("close", done));
  const how = await new Promise<string>((done) => {
    child.on("error", (error) => done(`could not run (${error.message})`));
    child.once("exit", (status, signal) =>
      done(signal ? `was ended by ${signal}` : `exited with status ${status}`),
    );
  });
  // After a clean exit, leave alone any daemon that the provider meant to start.
  const watchdog = child.stdio[3] as Writable | undefined;
  watchdog?.on("error", () => {}).end(child.exitCode === 0 ? "\n" : "");
  // Such a daemon may hold the pipes open for ever.
  await Promise.race([closed, delay(500, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  rmSync(folder, { recursive: true, force: true });
  return how;
}

/** The address, or why the line is not one. */
function parseAddress(line: string): Address | string {
  const match = /^1\|(\d+)\|(unix|tcp)\|(.+)\|(grpc|netrpc)(\|.*)?$/.exec(line.trim());
  if (!match) return "its first line of output is not a plugin's handshake.";
  const [, version, network, address = "", transport] = match;
  const protocol = Number(version);
  if ((protocol !== 5 && protocol !== 6) || transport !== "grpc") {
    return `it speaks plugin protocol ${protocol} over ${transport}, not 5 or 6 over grpc.`;
  }
  if (network === "unix") return { protocol, socket: { path: address } };
  const port = /^127\.0\.0\.1:(\d+)$/.exec(address)?.[1];
  if (port) return { protocol, socket: { host: "127.0.0.1", port: Number(port) } };
  return "it listens somewhere other than loopback.";
}
