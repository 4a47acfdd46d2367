import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { attempt, scratchFolder, writeFiles } from "../../src/index.ts";

interface Step {
  readonly command: string;
  /** What the page says that it prints. */
  readonly shown?: string;
}

const BLOCK = /^(?:`(\S+)`:\n\n)?```(\w*)\n(.*?)^```$/gms;

/**
 * Does what a page says, in one shell and from an empty folder. A block under a line such as
 * "`index.js`:" is saved there, an `sh` block must succeed, and a `console` block must also print
 * what it shows, in which `…` is any text on a line or, alone, any lines.
 */
export async function follow(page: string, env: Record<string, string | undefined>) {
  const steps = [...page.matchAll(BLOCK)].flatMap(([, path, language, code]) =>
    stepsOf(path, language!, code!),
  );
  const [cwd, logs] = [scratchFolder({ isolated: true }), scratchFolder()];
  const script = [
    "set -e",
    "trap 'kill $(jobs -p) 2>/dev/null || true' EXIT",
    ...steps.map(({ command }, index) => `{\n${command}\n} > "$1/${index}" 2>&1`),
  ];
  writeFiles(logs, { "page.sh": script.join("\n") });
  const { status, stderr } = await attempt("bash", [join(logs, "page.sh"), logs], { cwd, env });

  const printed = steps
    .map((_, index) => join(logs, String(index)))
    .filter((log) => existsSync(log))
    .map((log) => tidy(readFileSync(log, "utf8")));
  expect(status, `${steps[printed.length - 1]?.command}\n${printed.at(-1)}\n${stderr}`).toBe(0);
  expect(steps.some(({ shown }) => shown)).toBe(true);
  for (const [index, { command, shown }] of steps.entries()) {
    if (shown === undefined || patternOf(shown).test(printed[index]!)) continue;
    expect.soft(printed[index], command).toBe(shown);
  }
}

function stepsOf(path: string | undefined, language: string, code: string): Step[] {
  if (path) return [{ command: `cat > ${path} <<'END_OF_FILE'\n${code}END_OF_FILE` }];
  if (language === "sh") return [{ command: code }];
  if (language !== "console") throw new Error(`A reader cannot tell what to do with:\n${code}`);
  const [, ...sessions] = code.split(/^\$ /m);
  return sessions.map((session) => {
    const [command, ...lines] = session.split("\n");
    return { command: command!, shown: tidy(lines.join("\n")) };
  });
}

/** Ends each line, without the spaces and the last empty lines that a page cannot show. */
const tidy = (text: string) => `${text.replace(/ +$/gm, "").trimEnd()}\n`;

function patternOf(shown: string): RegExp {
  const literal = shown.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${literal.replace(/^…\n/gm, "(?:.*\n)*").replaceAll("…", ".+")}$`);
}
