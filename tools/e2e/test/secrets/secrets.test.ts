// Each case runs on an authored plugin and on a bridged one.
import { join } from "node:path";
import { wireSecret } from "@corbel/testkit";
import { launchPlugin } from "@corbel-tools/plugin-client";
import * as pulumi from "@pulumi/pulumi";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { corbel, createStack, scratchFolder } from "../../src/index.ts";
import { perform, resourcesIn } from "../bridge/support.ts";
import { shapesBinary, THING, thingFolder } from "../terraform/support.ts";

const PASSWORD = "Tr0ub4dor-horse";
const TWIN = "twin:index:Thing";

const built: Record<string, string> = {};
beforeAll(async () => {
  const to = (name: string) => {
    built[name] = join(scratchFolder(), "out");
    return ["--out", built[name], "--language", "none"];
  };
  const [twin, overrides] = ["twin.ts", "overrides.ts"].map((name) =>
    join(import.meta.dirname, name),
  );
  await corbel(["build", twin!, ...to("twin")]);
  await corbel(["bridge", shapesBinary, "--config", overrides!, ...to("shapes")]);
});

/** Inputs that hold a secret, of which `PASSWORD` is a part. */
const HOLDERS = [
  ["JSON", { password: wireSecret(JSON.stringify({ auths: [{ token: PASSWORD }] })) }],
  ["a URL", { password: wireSecret(`amqps://app:${PASSWORD}@mq.test/`) }],
  ["a header", { password: wireSecret(`Bearer ${PASSWORD}`) }],
  ["a map's keys", { tags: wireSecret({ [PASSWORD]: "on" }) }],
  ["a map's values", { tags: wireSecret({ EXTRA: PASSWORD }) }],
] as const;

describe.each([
  ["an authored", "twin", TWIN, "twin:index:getLink"],
  ["a bridged", "shapes", THING, "shapes:index/getLink:getLink"],
])("%s plugin", (_kind, name, type, getLink) => {
  const urn = `urn:pulumi:test::e2e::${type}::web`;

  async function launch(config = {}) {
    const things = thingFolder();
    const plugin = await launchPlugin(join(built[name]!, `bin/pulumi-resource-${name}`));
    onTestFinished(async () => void (await plugin.stop()));
    const call = (method: string, fields: object): Promise<any> =>
      plugin.call(method, { ...fields });
    await call("configure", { args: { folder: things.folder, ...config }, acceptSecrets: true });
    const failure = (method: string, fields: object): Promise<string> =>
      call(method, { urn, ...fields }).then(
        () => "It succeeded.",
        (error) => error.details,
      );
    things.fault("refused-generated", "refuse");
    return {
      call,
      failure,
      create: (properties: object) => call("create", { urn, properties }),
      /** How an error shows `text`, in a call with these inputs. */
      async quote(text: string, inputs = {}) {
        const properties = { namePrefix: "refused-", mode: `<${text}>`, ...inputs };
        return /<(.*)>/.exec(await failure("create", { properties }))?.[1];
      },
      /** With no engine, logs are printed too. */
      printed: async () => {
        await plugin.stop();
        return plugin.output();
      },
    };
  }

  test.each(HOLDERS)("keeps a part of %s out of errors and plain outputs", async (_of, inputs) => {
    const { quote, create, printed } = await launch();
    expect(await quote(`bad ${PASSWORD}`, inputs)).toBe("bad [secret]");
    const { properties } = await create({ namePrefix: `${PASSWORD}.`, ...inputs });
    expect(properties.name).toEqual(wireSecret(`${PASSWORD}.generated`));
    expect(await printed()).toContain("id holds a secret");
  });

  test("cuts what Node's errors quote of a secret", async () => {
    const { failure } = await launch();
    const password = wireSecret(`${PASSWORD}-battery-staple-9`);
    const check = (mode: string) => failure("check", { news: { namePrefix: "a", password, mode } });
    expect(await check("parse")).toContain('"[secret]"... is not valid JSON');
    expect(await check("misuse")).toContain("type string ('[secret]...");
  });

  test("cuts an earlier call's secret, but marks no output for it", async () => {
    const { quote, create } = await launch();
    expect(await quote(PASSWORD)).toBe(PASSWORD);
    await create({ namePrefix: "first-", password: wireSecret(PASSWORD) });
    expect(await quote(`session ${PASSWORD}`)).toBe("session [secret]");
    const { properties } = await create({ namePrefix: `${PASSWORD}.` });
    expect(properties.name).toBe(`${PASSWORD}.generated`);
  });

  test("reads URL-safe base64", async () => {
    const { quote, create } = await launch();
    const password = wireSecret("a???b>>>c???d>>>e~");
    const encoded = Buffer.from(password.value as string).toString("base64url");
    expect(encoded).toMatch(/_.*-/);
    expect(await quote(encoded, { password })).toBe("[secret]");
    const { properties } = await create({ namePrefix: `${encoded}.`, password });
    expect(properties.name).toEqual(wireSecret(`${encoded}.generated`));
  });

  test("cuts a secret that is printed in two writes, and spoils no character", async () => {
    const { call, printed } = await launch();
    const news = { namePrefix: "a", password: wireSecret(PASSWORD), mode: "stutter" };
    await call("check", { urn, news });
    expect(await printed()).toBe("café [secret]\nand last [secret]");
  });

  test("filters a child's piped output but, as the manual says, no file descriptor", async () => {
    const { call, printed } = await launch();
    const news = { namePrefix: "a", password: wireSecret(PASSWORD), mode: "bypass" };
    await call("check", { urn, news });
    expect(await printed()).toBe(`written ${PASSWORD}\npiped [secret]\n`);
  });

  test("names no key of a secret map in a diff", async () => {
    const { create, call } = await launch();
    const oldInputs = { namePrefix: "a", tags: wireSecret({ [PASSWORD]: "on" }) };
    const { id, properties: olds } = await create(oldInputs);
    const news = { ...oldInputs, tags: wireSecret({ [PASSWORD]: "off" }) };
    const { detaileddiffMap } = await call("diff", { urn, id, olds, oldInputs, news });
    expect(detaileddiffMap.map(([path]) => path)).toEqual(["tags"]);
  });

  test("marks a map whose key is a secret, in what a refresh reads", async () => {
    const { create, call } = await launch();
    const tags = { [PASSWORD]: "on" };
    const inputs = { namePrefix: "a", password: wireSecret(PASSWORD), tags: { other: "on" } };
    const { id, properties } = await create(inputs);
    // This overwrites the object, as drift would.
    await create({ ...inputs, tags });
    const found = await call("read", { urn, id, properties, inputs });
    expect([found.properties.tags, found.inputs.tags]).toEqual([
      wireSecret(tags),
      wireSecret(tags),
    ]);
  });

  test("marks a copy of a secret setting, in an output and in a function's result", async () => {
    const { create, call } = await launch({ apiKey: wireSecret(PASSWORD) });
    const { properties } = await create({ namePrefix: "a" });
    expect(properties.url).toEqual(wireSecret(`shapes://@host/?key=${PASSWORD}`));
    const reply = await call("invoke", { tok: getLink, args: { hostName: PASSWORD } });
    expect(reply.return.fullUrl).toEqual(wireSecret(`shapes://${PASSWORD}`));
  });

  test("lets a secret map's ordinary values be, but cuts a short password", async () => {
    const { quote, create, printed } = await launch();
    const tags = wireSecret({ STAGE: "test" });
    for (const namePrefix of ["nginx:latest-", "latest-build-", "test-"]) {
      expect((await create({ namePrefix, tags })).properties.name).toBe(`${namePrefix}generated`);
    }
    const harmless = "the test of nginx:latest is STAGE 1";
    expect(await quote(harmless, { tags })).toBe(harmless);
    expect(await quote("ab1 is not lab1", { password: wireSecret("ab1") })).toBe(
      "[secret] is not lab1",
    );
    expect(await printed()).toBe("");
  });

  test("hides a copy that was stored in the clear, by an update that touches nothing", async () => {
    const { create, call } = await launch();
    const news = { namePrefix: "a", password: wireSecret(PASSWORD) };
    const { id, properties } = await create(news);
    const resource = { urn, id, oldInputs: news, news };
    const olds = { ...properties, url: properties.url.value };
    expect(olds.url).toContain(PASSWORD);
    const [SAME, CHANGED] = [1, 2];
    expect(await call("diff", { ...resource, olds })).toMatchObject({
      changes: CHANGED,
      replacesList: [],
    });
    const updated = await call("update", { ...resource, olds });
    expect(updated.properties).toMatchObject({ url: properties.url, serial: properties.serial });
    expect((await call("diff", { ...resource, olds: updated.properties })).changes).toBe(SAME);
  });
});

test("the real engine stores no copy in the clear, and then has nothing to plan", async () => {
  const { stack, stateFile } = await createStack(Object.values(built));
  await stack.setAllConfig({
    "twin:folder": { value: thingFolder().folder },
    "shapes:folder": { value: thingFolder().folder },
  });
  const program = async () => {
    for (const [name, type] of Object.entries({ twin: TWIN, shapes: THING })) {
      const tags = pulumi.secret({ STAGE: "test" });
      const inputs = { namePrefix: "nginx:latest-", password: PASSWORD, tags };
      new pulumi.CustomResource(type, name, inputs, { version: "1.0.0" });
      // The plugin is not told of this option, so what it hides must not look like a new secret.
      const options = { version: "1.0.0", additionalSecretOutputs: ["name"] };
      const named = { namePrefix: "b7Qx2z-", mode: "b7Qx2z-generated!" };
      new pulumi.CustomResource(type, `${name}-more`, named, options);
    }
  };
  const { stdout } = await perform(stack, "up", program);
  expect(stdout).not.toContain("holds a secret");
  expect((await perform(stack, "preview", program)).steps).toEqual({});
  await perform(stack, "refresh", program);
  expect((await perform(stack, "preview", program)).steps).toEqual({});

  expect(stateFile()).not.toContain(PASSWORD);
  const { twin, shapes } = resourcesIn(stateFile());
  for (const { outputs } of [twin, shapes]) {
    expect(outputs).toMatchObject({
      name: "nginx:latest-generated",
      url: { ciphertext: expect.any(String) },
    });
  }
});
