// Failures in the middle of an update, on the real CLI.
import * as pulumi from "@pulumi/pulumi";
import { beforeAll, expect, test } from "vitest";
import { createStack } from "../../src/index.ts";
import { perform, resourcesIn } from "../bridge/support.ts";
import { allEnd, descendantsOf, kill, parentOf } from "./processes.ts";
import { buildPlugin, shapesBinary, THING, thingFolder, VERSION } from "./support.ts";

const SECRETS = { apiKey: "key-71c2", password: "pw-3e9a", mode: "mode-55d1" };
const ANY_SECRET = new RegExp(Object.values(SECRETS).join("|"));

let built: string;
beforeAll(async () => {
  built = await buildPlugin(shapesBinary);
});

async function deployment() {
  const things = thingFolder();
  const { stack, stateFile } = await createStack([built]);
  /** Two things, one after the other. */
  const program =
    (tags = {}) =>
    async () => {
      const settings = { folder: things.folder, apiKey: SECRETS.apiKey };
      const provider = new (pulumi.ProviderResource as any)("shapes", "shapes", settings, {
        version: VERSION,
      });
      const thing = (name: string, inputs: object, options: object) =>
        new (pulumi.CustomResource as any)(
          THING,
          name,
          { name, ...inputs },
          { provider, ...options },
        );
      const first = thing("first", {}, {});
      thing(
        "second",
        { password: SECRETS.password, mode: pulumi.secret(SECRETS.mode), tags },
        { dependsOn: first },
      );
    };
  const failingUp = (tags?: object) =>
    stack.up({ program: program(tags) }).then(() => expect.unreachable(), String);
  return { things, stack, stateFile, program, failingUp };
}

test("a half-made resource is recorded and replaced, and a failed update is tried again", async () => {
  const { things, stack, stateFile, program, failingUp } = await deployment();
  things.fault("second", "half");
  expect(await failingUp()).toContain("namePrefix: Half done: It exists, but is not ready.");
  expect(resourcesIn(stateFile()).second).toMatchObject({
    id: "thing-second",
    initErrors: [expect.any(String)],
  });
  expect(stateFile()).not.toMatch(ANY_SECRET);

  things.fault("second", "");
  expect((await perform(stack, "up", program())).steps).toEqual({ second: "replace" });
  expect([things.exists("second"), things.deletion("second")]).toEqual([
    true,
    expect.stringContaining("granted"),
  ]);

  things.fault("second", "refuse");
  expect(await failingUp({ b: "1" })).toContain("Nothing was done with [secret] [secret]");
  things.fault("second", "");
  expect((await perform(stack, "up", program({ b: "1" }))).diffs).toEqual({ second: ["tags.b"] });
  expect(stateFile()).not.toMatch(ANY_SECRET);

  things.remove("first");
  expect((await perform(stack, "refresh")).steps).toEqual({ first: "delete" });
  await stack.destroy();
  expect(things.exists("second")).toBe(false);
});

test("a provider's panic is shown without a secret", async () => {
  const { things, failingUp } = await deployment();
  things.fault("second", "panic");
  const output = await failingUp();
  expect(output).toContain('panic: cannot use "[secret] [secret]" with [secret]');
  expect(output).not.toMatch(ANY_SECRET);
});

test.each([
  ["provider", /The Terraform provider terraform-provider-shapes was ended by SIGKILL/],
  ["plugin", /error reading from server|exited prematurely/],
  ["CLI", /SIGKILL/],
])("after the %s is killed, nothing is left and the next up goes on", async (victim, message) => {
  const { things, stack, stateFile, program, failingUp } = await deployment();
  things.fault("second", "hang");
  const failing = failingUp();
  const { provider, parent: plugin } = await things.waiting("second");
  const cli = parentOf(plugin);
  const processes = [cli, ...descendantsOf(cli)];
  kill({ provider, plugin, CLI: cli }[victim]!);
  expect(await failing).toMatch(message);
  await allEnd(processes);
  expect(Object.keys(resourcesIn(stateFile()))).toContain("first");

  things.fault("second", "");
  // A CLI that is killed leaves its lock behind.
  if (victim === "CLI") await stack.cancel();
  expect((await perform(stack, "up", program())).steps).toEqual({ second: "create" });
});
