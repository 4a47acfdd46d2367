import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createProgram } from "../src/program.ts";

const cwd = mkdtempSync(join(tmpdir(), "corbel-usage-"));
writeFileSync(join(cwd, "schema.json"), '{"name":"a"}');
afterAll(() => rmSync(cwd, { recursive: true }));

const bin = join(import.meta.dirname, "../bin/corbel.js");

test.each([
  [["new", ""], "An argument is empty."],
  [["gen", "schema.json", "--out", ""], "An argument is empty."],
  [["gen", "schema.json", "--out", "sdk", "--version", ""], "An argument is empty."],
  [["check", "schema.json", "--schemas", ""], "An argument is empty."],
  [["new", "absent/.."], "absent/.. is not empty."],
  [["check", "absent.json"], "absent.json: no such file or directory"],
  [["gen", "schema.json"], "required option '--out <dir>'"],
])("%j is refused in one line, and writes nothing", (args, message) => {
  const { status, stderr } = spawnSync(process.execPath, [bin, ...args], { cwd, encoding: "utf8" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(`error: ${message}`)]);
  expect(status).toBe(2);
  expect(readdirSync(cwd)).toEqual(["schema.json"]);
});

test("a timer in a module of overrides does not keep the command running", ({ onTestFinished }) => {
  const config = join(cwd, "overrides.ts");
  writeFileSync(config, 'setInterval(() => {}, 1000); throw new Error("loaded");');
  onTestFinished(() => rmSync(config));
  const args = [bin, "bridge", "./schema.json", "--config", config, "--out", "out"];
  const result = spawnSync(process.execPath, args, { cwd, encoding: "utf8", timeout: 60_000 });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("Error: loaded") });
});

test("every command's help has an example of it", () => {
  const { commands } = createProgram();
  expect(commands).toHaveLength(11);
  for (const command of commands) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toContain(`Example:\n  corbel ${command.name()} `);
  }
});
