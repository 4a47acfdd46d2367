import type { Calls } from "./calls.ts";
import { listen, type ProviderLoader } from "./server.ts";

const PARENT_POLL_MS = 250;

/** The most that a stuck provider may delay our exit. */
const EXIT_DEADLINE_MS = 4500;

/**
 * Makes this process a Pulumi plugin: prints the port, serves until told to stop, then exits.
 * `load` runs after the port is printed, so nothing that it prints or imports can break that line.
 * With no engine address in the arguments, the process waits for an engine to attach.
 */
export async function runPlugin(load: ProviderLoader): Promise<void> {
  const engineAddress = engineAddressIn(process.argv.slice(2));
  const host = await listen(load, engineAddress);

  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), EXIT_DEADLINE_MS);
    host.close().finally(() => process.exit(0));
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  if (engineAddress) {
    // An engine that is killed says nothing; we only find ourselves adopted.
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && stop(), PARENT_POLL_MS).unref();
  }

  process.stdout.write(`${host.port}\n`);
  if (!engineAddress && process.stderr.isTTY) {
    console.error(`To attach, run Pulumi with PULUMI_DEBUG_PROVIDERS=<name>:${host.port}`);
  }

  for (const stream of [process.stdout, process.stderr]) guardOutput(stream, host.calls);
  process.on("uncaughtException", (error) => host.calls.reportUncaught(error));
  process.on("unhandledRejection", (error) => host.calls.reportUncaught(error));
  host.warmUp();
}

/** The engine passes `[--logtostderr] [-v=N] [--tracing ENDPOINT] ADDRESS`. */
function engineAddressIn(args: readonly string[]): string {
  return (
    args.findLast((arg, index) => !arg.startsWith("-") && args[index - 1] !== "--tracing") ?? ""
  );
}

/** The engine shows and logs what a plugin prints, so a stray `console.log` is redacted too. */
function guardOutput(stream: NodeJS.WriteStream, calls: Calls): void {
  const write = stream.write.bind(stream) as (text: string, ...rest: unknown[]) => boolean;
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) =>
    write(
      calls.redact(typeof chunk === "string" ? chunk : new TextDecoder().decode(chunk)),
      ...rest,
    );
  // Once the engine is gone, so is the pipe.
  stream.on("error", () => {});
}
