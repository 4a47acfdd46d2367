// This runs inside every plugin. Node's own --enable-source-maps would read each map at every start.
import type { SourceMap } from "node:module";

/**
 * Makes the stacks of errors name source files in place of the bundle's parts. A part's map is read
 * only when the `stack` of an error that passed through that part is.
 * @param bundleUrl - The URL of any file in the bundle's folder.
 */
export function mapStacks(bundleUrl: string): void {
  const folder = new URL(".", bundleUrl).href;
  const format = Error.prepareStackTrace;
  const maps = new Map<string, SourceMap | undefined>();

  function sourceOf(url: string, line: number, column: number): string | undefined {
    if (!maps.has(url)) maps.set(url, readMap(url));
    const entry = maps.get(url)?.findEntry(line - 1, column - 1);
    if (!entry || !("originalSource" in entry)) return undefined;
    return `${entry.originalSource}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  }

  Error.prepareStackTrace = (error, sites) => {
    const stack: unknown = format(error, sites);
    // Pulumi's SDK makes an empty error for every resource, only to see where it was declared.
    const isProbe = !error.message && !sites[0]?.getFileName()?.startsWith(folder);
    if (isProbe || typeof stack !== "string") return stack;
    return stack.replace(/(file:\/\/\S+\.mjs):(\d+):(\d+)/g, (place, url, line, column) =>
      url.startsWith(folder) ? (sourceOf(url, Number(line), Number(column)) ?? place) : place,
    );
  };
}

function readMap(url: string): SourceMap | undefined {
  // Not imported, since an import loads all of a module's parts at every start.
  const { SourceMap } = process.getBuiltinModule("node:module");
  const { readFileSync } = process.getBuiltinModule("node:fs");
  try {
    return new SourceMap(JSON.parse(readFileSync(new URL(`${url}.map`), "utf8")));
  } catch {
    // The maps may have been left out, and a stack must never throw.
    return undefined;
  }
}
