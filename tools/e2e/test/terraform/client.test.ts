import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { cty, fromPlain, toPlain, valueAt } from "@corbel/cty";
import { isApplyError, type StartOptions, startProvider } from "@corbel/tf-client";
import {
  offlineEnvironment,
  repositoryRoot,
  terraformProvider,
  toolchain,
} from "@corbel-tools/toolchain";
import { describe, expect, onTestFinished, test } from "vitest";
import { run, scratchFolder } from "../../src/index.ts";
import { allEnd, descendantsOf, kill } from "./processes.ts";
import { shapesBinary, thingFolder } from "./support.ts";

async function start(binary: string, config: any = {}, options: StartOptions = {}) {
  const provider = await startProvider(binary, {
    env: { ...process.env, ...offlineEnvironment },
    ...options,
  });
  onTestFinished(() => provider.close());
  await provider.configure(fromPlain(config));
  return provider;
}

async function shapes() {
  const things = thingFolder();
  const provider = await start(shapesBinary, { folder: things.folder, api_key: "key-71c2" });
  const thing = await provider.resource("shapes_thing");
  const create = async (config: any) => thing.apply(await thing.plan(fromPlain(config)));
  return { things, provider, thing, create };
}

const plain = (state: any): any => toPlain(state.value);
const failure = (work: Promise<unknown>): Promise<any> =>
  work.then(
    () => expect.unreachable(),
    (error) => error,
  );

function socketFolder(pid: number): string {
  return /(?:^|\0)TMPDIR=([^\0]*)/.exec(readFileSync(`/proc/${pid}/environ`, "utf8"))![1]!;
}

describe("protocol 5", () => {
  test("plans, applies, imports and destroys, with exact numbers", async () => {
    const provider = await start(terraformProvider("random"));
    const integer = await provider.resource("random_integer");
    const config = fromPlain({ min: 2n ** 62n + 1n, max: 2n ** 62n + 1n });
    const plan = await integer.plan(config);
    expect([provider.protocol, plan.action, valueAt(plan.planned.value, ["result"])]).toEqual([
      5,
      "create",
      cty.unknown,
    ]);
    const state = await integer.upgrade(
      JSON.parse(JSON.stringify(integer.store(await integer.apply(plan)))),
    );
    expect(plain(state).result).toBe(2n ** 62n + 1n);
    expect((await integer.plan(config, state)).action).toBe("none");

    const replacement = await integer.plan(fromPlain({ min: 1, max: 2n ** 62n + 1n }), state);
    expect([replacement.action, replacement.replacePaths]).toEqual(["replace", [["min"]]]);
    await integer.destroy(await integer.apply(replacement));
    expect(plain(await integer.import("7,1,9"))).toMatchObject({ result: 7, min: 1, max: 9 });
  });

  test("upgrades an SDKv2 binary's state, and refuses the other way", async () => {
    const [old, current] = await Promise.all(
      [toolchain.oldRandomProvider, terraformProvider("random")].map(async (binary) =>
        (await start(binary)).resource("random_password"),
      ),
    );
    const config = fromPlain({ length: 20 });
    const made = await old!.apply(await old!.plan(config));
    const upgraded = await current!.upgrade(old!.store(made));
    expect(plain(upgraded).result).toBe(plain(made).result);
    expect((await current!.plan(config, upgraded)).action).toBe("none");
    await expect(old!.upgrade(current!.store(upgraded))).rejects.toThrow(
      "stored at schema version 3, but the provider knows only 0",
    );
  });

  test("works from cached schemas, and calls functions", async () => {
    const binary = terraformProvider("time");
    const schemas = await (await start(binary)).schemas();
    const provider = await start(binary, {}, { cached: schemas });
    provider.schemas = () => expect.unreachable();
    const resource = await provider.resource("time_static", {
      schema: schemas.resources.get("time_static"),
    });
    const made = await resource.apply(
      await resource.plan(fromPlain({ rfc3339: "2020-02-03T00:00:00Z" })),
    );
    expect(plain(made).day).toBe(3);
    const signature = schemas.functions.get("rfc3339_parse");
    const parsed = await provider.callFunction(
      "rfc3339_parse",
      [cty.string("2020-02-03T00:00:00Z")],
      { signature },
    );
    expect(toPlain(parsed)).toMatchObject({ month_name: "February" });
  });
});

describe("protocol 6", () => {
  test("hands back private data and identity, upgraded if need be", async () => {
    const { things, provider, thing, create } = await shapes();
    const stored = thing.store(await create({ name: "a", one_time: "12345" }));
    expect([provider.protocol, stored.identity]).toEqual([6, { version: 1, json: '{"name":"a"}' }]);
    expect(JSON.parse(stored.json)).toMatchObject({
      one_time: null,
      witness: expect.stringContaining("one_time=5"),
    });
    const state = await thing.upgrade({
      ...stored,
      identity: { version: 0, json: '{"title":"a"}' },
    });
    await thing.destroy(state, { timeoutSeconds: 90 });
    expect(things.deletion("a")).toBe('timeout=90s ticket="granted" identity=a');
    expect([await thing.read(state), await thing.import("a")]).toEqual([undefined, undefined]);
  });

  test("keeps what a failed apply made, and tells a result that contradicts its plan", async () => {
    const { things, create } = await shapes();
    for (const fault of ["refuse", "half", "contradict"] as const) things.fault(fault, fault);
    const [refused, half, contrary] = await Promise.all(
      ["refuse", "half", "contradict"].map((name) =>
        failure(create({ name, password: "pw-3e9a" })),
      ),
    );
    expect([isApplyError(refused), refused.state, refused.message]).toEqual([
      true,
      undefined,
      "Refused: Nothing was done with [secret] auto",
    ]);
    expect(plain(half.state).id).toBe("thing-half");
    expect([contrary.message, plain(contrary.state).mode]).toEqual([
      expect.stringMatching(/^mode: .*contradicts its plan/),
      "contrary",
    ]);
  });

  test("reports mistakes before and after they reach the provider", async () => {
    const { provider, thing } = await shapes();
    const paths = async (config: any) =>
      (await thing.validate(fromPlain(config))).map(({ severity, path }) => [severity, ...path]);
    expect(await paths({ nme: "a", serial: 1 })).toEqual([
      ["error", "serial"],
      ["error", "nme"],
    ]);
    expect(await paths({ old_note: "a", step: [{ run_as: "far too long" }] })).toEqual([
      ["error", "step", 0, "run_as"],
      ["warning", "old_note"],
    ]);
    await expect(provider.resource("shapes_thin")).rejects.toThrow('Did you mean "shapes_thing"?');
    await expect(provider.callFunction("join", [])).rejects.toThrow(
      "Expected at least 1 arguments",
    );
    await expect(
      thing.apply(await thing.plan(cty.object([["name", cty.unknown]]))),
    ).rejects.toThrow("not known yet");
  });
});

describe("the process", () => {
  test("listens in a private folder, which goes when it is closed", async () => {
    const { provider } = await shapes();
    const folder = socketFolder(provider.pid);
    const processes = [provider.pid, ...descendantsOf(provider.pid)];
    expect(statSync(folder).mode & 0o777).toBe(0o700);
    expect(readdirSync(folder).map((name) => statSync(join(folder, name)).isSocket())).toEqual([
      true,
    ]);
    await provider.close();
    expect(existsSync(folder)).toBe(false);
    await allEnd(processes);
  });

  test("may print more than a pipe holds, and can be stopped", async () => {
    const { things, provider, create } = await shapes();
    things.fault("loud", "chatter");
    await create({ name: "loud" });
    things.fault("slow", "hang");
    const slow = failure(create({ name: "slow" }));
    await things.waiting("slow");
    await provider.stop();
    expect(plain((await slow).state).name).toBe("slow");
  });

  test("takes and gives a message of many megabytes", async () => {
    const { provider } = await shapes();
    const part = cty.string("x".repeat(20_000_000));
    const joined = await provider.callFunction("join", [cty.string("-"), part, part]);
    expect(toPlain(joined)).toHaveLength(40_000_001);
  });

  test("may refuse a call, and still serve the next", async () => {
    const provider = await start(toolchain.oldRandomProvider);
    const signature = { parameters: [], result: { kind: "bool" } } as const;
    await expect(provider.callFunction("any", [], { signature })).rejects.toThrow(
      "The provider's CallFunction failed: unknown method CallFunction",
    );
    expect(await provider.validateConfig(fromPlain({}))).toEqual([]);
  });

  test("tells why it crashed, without a secret", async () => {
    const { things, provider, create } = await shapes();
    things.fault("a", "panic");
    provider.conceal("mode-55d1");
    const { message } = await failure(
      create({ name: "a", password: 'pw "3e9a"', mode: "mode-55d1" }),
    );
    expect(message).toMatch(
      /^The Terraform provider terraform-provider-shapes exited with status 2\. Its last output was:\npanic: cannot use "\[secret\] \[secret\]" with \[secret\]\n.*main\.survive/s,
    );
    await expect(create({ name: "b" })).rejects.toThrow("panic: cannot use");
  });

  test("does not outlive a parent that is killed", async () => {
    const things = thingFolder();
    things.fault("a", "hang");
    const script = `
      import { fromPlain } from "@corbel/cty";
      import { startProvider } from "@corbel/tf-client";
      const provider = await startProvider(process.argv[1]);
      await provider.configure(fromPlain({ folder: process.argv[2] }));
      const thing = await provider.resource("shapes_thing");
      await thing.apply(await thing.plan(fromPlain({ name: "a" })));`;
    const parent = spawn(
      process.execPath,
      ["--input-type=module", "-e", script, shapesBinary, things.folder],
      { cwd: things.folder },
    );
    const folder = socketFolder((await things.waiting("a")).provider);
    const processes = descendantsOf(parent.pid!);
    kill(parent.pid!);
    await allEnd(processes);
    expect([processes.length, existsSync(folder)]).toEqual([2, false]);
  });
});

test("the README's example runs", async () => {
  const readme = readFileSync(join(repositoryRoot, "packages/tf-client/README.md"), "utf8");
  const example = /```js\n(.*?)```/s.exec(readme)![1]!;
  const args = ["--input-type=module", "-e", example, "pet.js", terraformProvider("random")];
  expect(await run(process.execPath, args, { cwd: scratchFolder() })).toMatch(/^\w+-\w+-\w+\n$/);
});
