import { statSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "../bundle/copies.ts";
import type { BuiltPlugin } from "../options.ts";
import { isWithin } from "../paths.ts";
import { listFiles } from "../schema/find-packages.ts";
import { overlayPaths } from "../sdks/overlays.ts";
import { startBuilder } from "./build.ts";
import { nextChange, stateOf } from "./changes.ts";
import { startProbe } from "./load-definition.ts";
import { type BuildOptions, checkOptions } from "./options.ts";

/** What `watchProvider` writes, and whom it tells. */
export interface WatchOptions extends BuildOptions {
  /** Ends the watch. */
  readonly signal: AbortSignal;
  /** Called after each build that succeeds, the first among them. */
  readonly onBuild: (built: BuiltPlugin) => void;
  /** Called with what `buildProvider` would have thrown. The last good build stays in place. */
  readonly onError: (error: unknown) => void;
}

/** When one of these changes, nothing that was learnt about the project is trusted. */
const PROJECT_FILES = [
  "package.json",
  "tsconfig.json",
  "package-lock.json",
  "pnpm-lock.yaml",
  "yarn.lock",
];

/** Builds a provider, and again after each change to what it is made from. */
export async function watch(entry: string, options: WatchOptions): Promise<void> {
  const { signal, onBuild, onError } = options;
  checkOptions(entry, options);
  let builder = await startBuilder(entry, options);
  const projectFiles = PROJECT_FILES.map((file) => join(builder.project, file));
  const projectState = (): string => projectFiles.map(stateOf).join();
  let knownProject = projectState();
  let probe = startProbe();
  const ended = new AbortController();
  const dependencies = {
    listed: () => [...projectFiles, ...namedFiles(options)],
    found: () => builder.sources(),
  };

  async function rebuild(): Promise<BuiltPlugin> {
    // The entry, or a path to copy, may have gone since.
    checkOptions(entry, options);
    const state = projectState();
    if (state !== knownProject) {
      const stale = builder;
      builder = await startBuilder(entry, options);
      knownProject = state;
      await stale.close();
    }
    return builder.run(probe);
  }

  try {
    while (!signal.aborted) {
      let outdated = false;
      let building = true;
      const changed = nextChange(dependencies, AbortSignal.any([signal, ended.signal])).then(() => {
        outdated = true;
        // The module may never finish loading, and the save that mends it must still be built.
        if (building) probe.stop();
      });
      await rebuild().then(onBuild, (error) => outdated || onError(error));
      building = false;
      probe.stop();
      probe = startProbe();
      await changed;
    }
  } finally {
    ended.abort();
    probe.stop();
    await builder.close();
  }
}

/** The files under the paths that the options name. A path that is gone for now has none. */
function namedFiles({ out, copy = [], schemas = [], overlays }: BuildOptions): string[] {
  const listers = [
    ...copy.map((path) => () => filesUnder(path)),
    ...schemas.map((path) => () => (statSync(path).isDirectory() ? listFiles(path) : [path])),
    ...(overlays === undefined
      ? []
      : [() => overlayPaths(overlays).map((path) => join(overlays, path))]),
  ];
  const files = listers.flatMap((list) => {
    try {
      return list();
    } catch {
      return [];
    }
  });
  // What a build writes must not start the next.
  const written = ["bin", "sdk", "schema.json"].map((part) => join(out, part));
  return files.filter((file) => !written.some((part) => isWithin(part, file)));
}
