import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { run, writeFiles } from "../../src/index.ts";
import { installPlugins, openStack } from "./engine.ts";
import { actionOf } from "./laws.ts";
import type { Declaration } from "./program.ts";
import { RELEASED } from "./released.ts";
import { startService } from "./service.ts";
import { authored, framework, legacy } from "./subjects.ts";

const subjects = [authored, framework, legacy];
const owners = RELEASED.map(({ owner }) => owner);
const UNFINISHED = { authored_half: "update", framework_half: "replace", legacy_half: "replace" };

let home: string;
beforeAll(async () => {
  home = await installPlugins(subjects);
});

/** The stack and the objects that release 1 left, under today's plugins. */
async function openFixture() {
  const service = await startService();
  onTestFinished(service.close);
  const text = readFileSync(join(import.meta.dirname, "fixtures/release-1.json"), "utf8");
  const { stack, things } = JSON.parse(text.replaceAll("http://127.0.0.1:1", service.endpoint));
  for (const thing of things) service.account(thing.owner).make(thing);
  const { folder, env, perform } = await openStack(home, subjects, service.endpoint);
  writeFiles(folder, { "stack.json": JSON.stringify(stack) });
  await run(toolchain.pulumi, ["stack", "import", "--file", "stack.json"], { cwd: folder, env });
  const accounts = owners.map(service.account);
  return {
    things: () => accounts.flatMap(({ things }) => [...things.values()]),
    /** Runs a command that must succeed, and gives the actions that it took. */
    async actions(args: string[], declarations?: Declaration[]) {
      const { status, output, of } = await perform(args, {
        program: declarations && { declarations },
      });
      expect(status, output).toBe(0);
      expect(JSON.stringify(owners.map(of))).not.toMatch(/-key-|-token/);
      const actions = owners.map((owner) => [owner, actionOf(of(owner))]);
      return Object.fromEntries(actions.filter(([, action]) => action !== "none"));
    },
  };
}

const yes = ["--yes", "--skip-preview"];

test("a stack of release 1 plans only to finish what was half made, and refreshes with no change", async () => {
  const { actions, things } = await openFixture();
  const [program, before] = [RELEASED, things()];
  expect(await actions(["preview"], program)).toEqual(UNFINISHED);
  // The engine describes a refresh by asking for a diff, so there too unfinished work shows.
  expect(Object.keys(await actions(["refresh", ...yes]))).toEqual(Object.keys(UNFINISHED));
  expect(things()).toEqual(before);

  expect(await actions(["up", ...yes], program)).toEqual(UNFINISHED);
  expect(things().map(({ ready }) => ready)).toEqual(owners.map(() => true));
  expect(await actions(["refresh", ...yes, "--expect-no-changes"])).toEqual({});
  expect(await actions(["preview"], program)).toEqual({});
});

test("a new version of each provider takes it over, and touches no whole object", async () => {
  const { actions, things } = await openFixture();
  const whole = () => things().filter(({ owner }) => !(owner in UNFINISHED));
  const [program, before] = [RELEASED.map((one) => ({ ...one, version: 2 }) as const), whole()];
  // The update stores the result of the migration.
  expect(await actions(["up", ...yes], program)).toEqual({
    ...UNFINISHED,
    authored_whole: "update",
  });
  expect(whole()).toEqual(before);
  expect(await actions(["preview"], program)).toEqual({});
});

test("it is destroyed as it is", async () => {
  const { actions, things } = await openFixture();
  expect(things()).toHaveLength(owners.length);
  expect(Object.keys(await actions(["destroy", ...yes]))).toEqual(owners);
  expect(things()).toEqual([]);
});
