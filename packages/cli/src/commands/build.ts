import { join, resolve } from "node:path";
import { type BuildOptions, type BuiltPlugin, buildProvider, watchProvider } from "@corbel/build";
import { reportFailure } from "../failure.ts";
import type { Flags } from "../flags.ts";
import { printDiagnostics, shellWord, withProgress } from "../terminal.ts";

type BuildFlags = Flags<BuildOptions> & { readonly watch?: boolean };

/** `corbel build` */
export async function build(entry: string, flags: BuildFlags): Promise<void> {
  const options = { ...flags, languages: flags.language };
  if (flags.watch) return watch(entry, options);
  report(
    await withProgress((onProgress) => buildProvider(entry, { ...options, onProgress })),
    flags,
  );
}

async function watch(entry: string, options: BuildFlags & BuildOptions): Promise<void> {
  const interrupted = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupted.abort());
  let isFirst = true;
  await watchProvider(entry, {
    ...options,
    signal: interrupted.signal,
    onBuild(built) {
      if (isFirst) {
        report(built, options);
        console.log("\nWatching for changes. Press Ctrl-C to stop.");
      } else {
        printDiagnostics(built.warnings);
        console.log(`[${new Date().toTimeString().slice(0, 8)}] ${headline(built)}`);
      }
      isFirst = false;
    },
    onError(error) {
      reportFailure(error);
      console.error(`${options.out} is unchanged. Waiting for the next save.`);
    },
  });
}

/** Says what a built folder holds, and what to do next. */
export function report(built: BuiltPlugin, { out }: { readonly out: string }): void {
  printDiagnostics(built.warnings);
  console.log(
    [
      headline(built),
      `  schema: ${join(out, "schema.json")}`,
      `  plugin: ${join(out, "bin", `pulumi-resource-${built.schema.name}`)}`,
      ...built.languages.map((one) => `  SDK:    ${join(out, "sdk", one)}`),
      "",
      "Next, install an SDK in a Pulumi program and deploy with:",
      `  PATH=${shellWord(resolve(out, "bin"))}:"$PATH" pulumi up`,
      "To share the plugin, give this folder to `corbel pack`.",
    ].join("\n"),
  );
}

function headline({ schema: { name, version, resources, functions } }: BuiltPlugin): string {
  const members = Object.keys({ ...resources, ...functions });
  const listed =
    members.length > 5 ? `${members.length} resources and functions` : members.join(", ");
  return `Built ${name} ${version}${listed && `: ${listed}`}`;
}
