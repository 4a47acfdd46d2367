import { afterEach, expect, test, vi } from "vitest";
import { t } from "../../src/index.ts";
import { secret, testProvider, unknown } from "../../src/testing.ts";
import { newPackage, request, sessionOf } from "./support.ts";

const closed: unknown[] = [];
const pkg: any = newPackage({
  config: {
    region: t.string().env("ACME_REGION").replaceOnChanges(),
    token: t.string().env("ACME_TOKEN").secret().optional(),
    retries: t.integer().default(3),
    proxy: t.object("Proxy", { url: t.string(), password: t.string().secret() }).optional(),
    extra: t.any().optional(),
  },
  configure: ({ config }) => `client of ${config.region}`,
  close: ({ client }) => closed.push(client),
});
const definition = pkg.provider([
  pkg.function("inspect", {
    inputs: { note: t.string().secret().optional() },
    outputs: { config: t.any(), client: t.string(), note: t.string().optional() },
    invoke: ({ config, client, inputs, log }) =>
      log.info(`${config.token}`) ?? { config, client, ...inputs },
  }),
]);
const checkConfig = (inputs) => sessionOf(definition).checkConfig({ ...request, inputs });
afterEach(() => void vi.unstubAllEnvs());

test("handlers get decoded config, with defaults, and the client made from it", async () => {
  vi.stubEnv("ACME_TOKEN", "t0k3n");
  const proxy = { url: "u", password: "p" };
  const config = {
    region: "eu",
    retries: "5",
    proxy: JSON.stringify(proxy),
    extra: '"12"',
    version: "1.0.0",
    __internal: {},
  };
  const provider = await testProvider(definition, { config });
  expect(await provider.invoke("acme:index:inspect", { note: "quiet" })).toEqual({
    outputs: {
      config: { region: "eu", token: "t0k3n", retries: 5, proxy, extra: "12" },
      client: "client of eu",
      note: "quiet",
    },
    secrets: ["config.token", "note"],
  });
  expect(provider.logs[0]!.message).toBe("[secret]");
  await provider.close();
  expect(closed).toEqual(["client of eu"]);
});

test("defaults are stored, secrets are stored secret, and a credential from the environment is not", async () => {
  vi.stubEnv("ACME_REGION", "us");
  vi.stubEnv("ACME_TOKEN", "t0k3n");
  const proxy = '{"url":"u","password":"p"}';
  expect((await checkConfig({ proxy, version: "1.0.0" })).inputs).toEqual({
    region: "us",
    retries: 3,
    proxy: secret(proxy),
    version: "1.0.0",
  });
});

test("every failure comes at once, with the way to mend it", async () => {
  expect((await checkConfig({ retries: "many", regoin: "eu", token: unknown() })).failures).toEqual(
    [
      {
        path: ["region"],
        reason: "A value is required. Run `pulumi config set acme:region`, or set ACME_REGION.",
      },
      { path: ["retries"], reason: "Expected an integer, but got a string." },
      { path: ["regoin"], reason: 'There is no such field. Did you mean "region"?' },
    ],
  );
  await expect(sessionOf(definition).configure({})).rejects.toThrow("missing: acme:region");
});

test("only a field that says so replaces the provider, whatever the encoding", async () => {
  const diff = async (inputs) => {
    const oldInputs = { region: "eu", retries: "3" };
    const { changes } = await sessionOf(definition).diffConfig({ ...request, oldInputs, inputs });
    return changes.map(({ path, replace }) => [...path, replace]);
  };
  expect(await diff({ region: secret("eu"), retries: 3 })).toEqual([]);
  expect(await diff({ region: "eu", version: "1.0.0" })).toEqual([["version", undefined]]);
  expect(await diff({ region: "eu", retries: 4 })).toEqual([["retries", false]]);
  expect(await diff({ region: "us" })).toEqual([["region", true]]);

  vi.stubEnv("ACME_REGION", "us");
  const firstStored = { ...request, oldInputs: {}, inputs: { region: "us" } };
  expect((await sessionOf(definition).diffConfig(firstStored)).changes).toEqual([]);
});
