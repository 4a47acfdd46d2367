import { fork } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { DiagnosticError, type Location } from "@corbel/diagnostics";
import type { Bundle } from "../bundle/bundle.ts";
import { withStaged } from "../bundle/stage.ts";
import type { Answer, LoadedDefinition } from "../runtime/probe.ts";
import { diagnostic } from "./catalogue.ts";

/** A process that runs the author's module once, so that the module can neither hold up nor end ours. */
export interface Probe {
  /**
   * @param part - The bundle's file for the author's module.
   * @param file - That module, as the user named it.
   */
  load(bundle: Bundle, part: string, file: string): Promise<LoadedDefinition>;
  stop(): void;
}

/** Starts the process ahead of its work, since that takes about as long as bundling does. */
export function startProbe(): Probe {
  const child = fork(createRequire(import.meta.url).resolve("#runtime/probe"), {
    execArgv: [],
    // What the module prints must not mix with a command's result.
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const answered = new Promise<Answer>((resolve) => {
    const fail = (reason: string): void => resolve({ failure: { reason } });
    child.once("message", resolve);
    child.on("error", ({ message }) => fail(message));
    child.once("close", () => fail("it ended the process."));
  });

  return {
    async load(bundle, part, file) {
      const { loaded, failure } = await withStaged(bundle, (folder) => {
        child.send(pathToFileURL(join(folder, part)).href, () => {});
        return answered;
      });
      if (loaded) return loaded;
      if (!failure) throw new DiagnosticError(diagnostic("no-definition", [], { file }));
      const found = failure.diagnostics ?? [diagnostic("cannot-load", [], { file, ...failure })];
      const location = authorsFrame(failure.stack, bundle);
      // A file that the bundle misses is the likeliest cause.
      throw new DiagnosticError([
        ...found.map((one) => ({ location, ...one })),
        ...bundle.warnings,
      ]);
    },
    stop: () => void child.kill("SIGKILL"),
  };
}

/** The innermost call that is in the author's own code. */
function authorsFrame(stack: unknown, bundle: Bundle): Location | undefined {
  const frames = String(stack).matchAll(/^ +at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/gm);
  for (const [, name = "", line, column] of frames) {
    const file = bundle.authorsFile(name);
    if (file === undefined) continue;
    const lineText = new TextDecoder().decode(readFileSync(file)).split(/\r?\n/)[Number(line) - 1];
    return { file: relative("", file), line: Number(line), column: Number(column), lineText };
  }
  return undefined;
}
