import { Socket } from "node:net";
import type { Calls } from "./calls.ts";
import { guardOutput } from "./guarded-output.ts";
import { listen, type ProviderLoader } from "./server.ts";

const PARENT_POLL_MS = 250;

/** The most that a stuck provider may delay our exit. */
const EXIT_DEADLINE_MS = 4500;

/**
 * Makes this process a Pulumi plugin: prints the port, serves until told to stop, then exits.
 * `load` runs after the port is printed and Handshake is answered, so it may print, and may be slow.
 * With no engine address in the arguments, the process waits for an engine to attach.
 */
export async function runPlugin(load: ProviderLoader): Promise<void> {
  const engineAddress = engineAddressIn(process.argv.slice(2));
  const host = await listen(load, engineAddress, guardProcess);

  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), EXIT_DEADLINE_MS);
    host.close().finally(() => process.exit(0));
  };
  // On Windows the engine sends CTRL_BREAK.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"]) process.on(signal, stop);
  if (engineAddress) {
    // An engine that is killed says nothing; we only find ourselves adopted.
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && stop(), PARENT_POLL_MS).unref();
    // Windows adopts nobody. There, the sign is the end of the pipe that the engine gave us as stdin.
    if (process.platform === "win32" && process.stdin instanceof Socket) {
      process.stdin.on("error", stop).on("end", stop).resume();
    }
  }

  process.stdout.write(`${host.port}\n`);
  if (!engineAddress && process.stderr.isTTY) {
    console.error(`To attach, run Pulumi with PULUMI_DEBUG_PROVIDERS=<name>:${host.port}`);
  }

  host.warmUp();
}

function guardProcess(calls: Calls): void {
  // The engine shows and logs what a plugin prints, so a stray `console.log` is redacted too.
  for (const stream of [process.stdout, process.stderr]) {
    process.on("exit", guardOutput(stream, calls.redact));
    // Once the engine is gone, so is the pipe.
    stream.on("error", () => {});
  }
  process.on("uncaughtException", (error) => calls.reportUncaught(error));
  process.on("unhandledRejection", (error) => calls.reportUncaught(error));
}

/** The engine passes `[--logtostderr] [-v=N] [--tracing ENDPOINT] ADDRESS`. */
function engineAddressIn(args: readonly string[]): string {
  return (
    args.findLast((arg, index) => !arg.startsWith("-") && args[index - 1] !== "--tracing") ?? ""
  );
}
