import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchProvider } from "../src/index.ts";
import { folderWith, provider, save } from "./support.ts";

function watching(
  files: Record<string, string>,
  options = (_at: (path: string) => string) => ({}),
) {
  const project = folderWith(files);
  const at = (path: string) => join(project, path);
  const events: string[] = [];
  const stop = new AbortController();
  const done = watchProvider(at("src/index.ts"), {
    out: at("out"),
    languages: ["nodejs"],
    ...options(at),
    signal: stop.signal,
    onBuild: ({ schema }) => events.push(Object.keys(schema.resources ?? {}).join()),
    onError: (error) => events.push(String(error)),
  });
  onTestFinished(() => {
    stop.abort();
    return done;
  });
  const until = (check: () => void) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
  return {
    at,
    events,
    until,
    save: (more: Record<string, string>) => save(project, more),
    read: (path: string) => readFileSync(at(path), "utf8"),
    sees: (text: string) => until(() => expect(events.at(-1)).toContain(text)),
  };
}

const ENTRY = provider("name", 'import { name } from "./lib/name.js";');
const named = (name: string) => `export const name = "${name}";`;

test("each kind of save is built, and a program beside it sees the new SDK", async () => {
  const { at, save, sees, read } = watching({
    "src/index.ts": ENTRY,
    "src/lib/name.ts": named("Cat"),
    "app/node_modules/.keep": "",
  });
  await sees("Cat");
  symlinkSync("../../out/sdk/nodejs", at("app/node_modules/pets"));

  save({ "src/lib/name.ts": named("Dog") });
  await sees("Dog");
  expect(read("app/node_modules/pets/index.d.ts")).toContain("Dog");

  for (const name of ["Eel", "Fox"]) {
    save({ "src/lib/name.ts.tmp": named(name) });
    renameSync(at("src/lib/name.ts.tmp"), at("src/lib/name.ts"));
    await sees(name);
  }

  // As a checkout does it.
  save({ "other/index.ts": ENTRY, "other/lib/name.ts": named("Gnu") });
  rmSync(at("src"), { recursive: true });
  await sees("no such file or directory");
  renameSync(at("other"), at("src"));
  await sees("Gnu");
  expect(read("out/schema.json")).toContain("Gnu");
});

test("a broken save is reported, leaves the last build, and is followed by the one that mends it", async () => {
  const { at, save, sees, read, until } = watching({ "src/index.ts": ENTRY });
  await sees("Could not resolve");
  save({ "src/lib/name.ts": "export const = 1;" });
  await sees("name.ts:1:14");
  save({ "src/lib/name.ts": named("Cat") });
  await sees("Cat");
  save({ "src/lib/name.ts": `${named("Dog")} throw new Error("not yet");` });
  await sees("not yet");
  expect(read("out/schema.json")).toContain("Cat");

  const mark = `require("fs").writeFileSync(${JSON.stringify(at("stuck"))}, "");`;
  save({
    "src/lib/name.ts": `${named("Dog")} ${mark} for (;;) await new Promise((done) => setTimeout(done, 50));`,
  });
  await until(() => read("stuck"));
  save({ "src/lib/name.ts": named("Eel") });
  await sees("Eel");
});

test("copies, overlays and installed packages are followed, and its own output is not", async () => {
  const { save, sees, read, until, events } = watching(
    {
      "package.json": "{}",
      "src/index.ts": provider('"Cat"'),
      "data/a.txt": "1",
      "overlays/nodejs/a.txt": "1",
      "node_modules/library/index.js": "1",
    },
    (at) => ({
      copy: [at("data")],
      overlays: at("overlays"),
      schemas: [at(".")],
      external: ["library"],
    }),
  );
  await sees("Cat");
  save({ "data/a.txt": "2", "data/new/b.txt": "3" });
  await until(() =>
    expect(read("out/bin/files/data/a.txt") + read("out/bin/files/data/new/b.txt")).toBe("23"),
  );
  save({ "overlays/nodejs/a.txt": "2" });
  await until(() => expect(read("out/sdk/nodejs/a.txt")).toBe("2"));
  save({ "node_modules/library/index.js": "2", "package.json": "{ }" });
  await until(() => expect(read("out/bin/node_modules/library/index.js")).toBe("2"));

  save({ "src/index.ts": provider('"Dog"') });
  await sees("Dog");
  const { length } = events;
  save({ "notes.log": "Nothing imports this." });
  await sleep(1500);
  expect(events).toHaveLength(length);
});
