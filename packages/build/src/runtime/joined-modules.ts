// This runs inside component plugins, as CommonJS. It loads modules from one joined script, in place
// of a file for each. They enter `require.cache` under the paths of their own files, so that Node's
// loader shares them, and the closure serializer can tell their names.
import { createRequire, Module } from "node:module";
import { dirname, join } from "node:path";
import { runWithCodeCache } from "../code-cache.ts";

type Require = (specifier: string) => unknown;

/** A module in the joined script. The script's value is an array of them. */
type JoinedModule = readonly [
  /** Its own file, from the script's folder. */
  path: string,
  /** For each specifier that leads to another joined module, that module's index. */
  resolved: Readonly<Record<string, number>>,
  body: (exports: unknown, require: Require, module: Module, file: string, folder: string) => void,
];

/** Gives a function that runs one of the script's modules, by its index, to fill in `module`. */
export function openJoined(script: string): (index: number, module: Module) => void {
  const modules = runWithCodeCache(script) as readonly JoinedModule[];
  const nodeRequire = createRequire(script);
  const started: (Module | undefined)[] = [];
  const at = (index: number): JoinedModule => modules[index] as JoinedModule;
  const fileOf = (index: number): string => join(script, "..", at(index)[0]);

  function run(index: number, module: Module): void {
    const [, resolved, body] = at(index);
    const file = module.filename;
    const require: Require = (specifier) =>
      Object.hasOwn(resolved, specifier)
        ? load(resolved[specifier] as number)
        : (process.getBuiltinModule(specifier) ?? createRequire(file)(specifier));
    started[index] = module;
    try {
      body.call(module.exports, module.exports, require, module, file, dirname(file));
    } catch (error) {
      started[index] = undefined;
      delete nodeRequire.cache[file];
      throw error;
    }
  }

  function load(index: number): unknown {
    const known = started[index];
    if (known) return known.exports;
    const file = fileOf(index);
    // Node has met it first. After an `import` it may be listed and not yet run, which Node can tell.
    if (nodeRequire.cache[file]) return nodeRequire(file);
    const module = Object.assign(new Module(file), { filename: file });
    nodeRequire.cache[file] = module;
    run(index, module);
    module.loaded = true;
    return module.exports;
  }

  return run;
}
