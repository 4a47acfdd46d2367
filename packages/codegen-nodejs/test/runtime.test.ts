import { join } from "node:path";
import { hostileText } from "@corbel/testkit";
import fc from "fast-check";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { object, ref, require, string, writeSdk } from "./support.ts";

const pulumi = require("@pulumi/pulumi");
const secret = (value: unknown) => ({
  [pulumi.runtime.specialSigKey]: pulumi.runtime.specialSecretSig,
  value,
});
const fromEnv = (...environment: string[]) => ({ defaultInfo: { environment } });
const self = { __self__: { $ref: "#/resources/acme:index:Cluster" } };
const method = (outputs?: object) => ({ inputs: object({ ...self, to: string }), outputs });

const schema = {
  pluginDownloadURL: "https://example.com/plugins",
  config: {
    variables: {
      "with-dash": string,
      debug: { type: "boolean", default: true, ...fromEnv("ACME_DEBUG") },
      tier: ref("Tier"),
      limits: ref("Limits"),
    },
  },
  provider: {
    inputProperties: {
      region: string,
      tier: ref("Tier"),
      retries: { type: "integer", default: 3 },
      key: { type: "array", items: string, secret: true },
    },
  },
  types: {
    "acme:index:Tier": { type: "string", enum: [{ value: "free" }, { value: "pro" }] },
    "acme:index:Limits": object({
      cpu: { type: "number", default: 0.5 },
      label: string,
      token: { ...string, secret: true, ...fromEnv("ACME_TOKEN") },
    }),
    "acme:index:Spec": object({ limits: ref("Limits"), name: string }),
  },
  resources: {
    "acme:index:Vault": {
      inputProperties: {
        text: { ...string, secret: true, ...fromEnv("ACME_TEXT") },
        count: { type: "integer", secret: true, default: 7, ...fromEnv("ACME_BAD", "ACME_COUNT") },
        flag: { type: "boolean", secret: true },
        debug: { type: "boolean", default: true, ...fromEnv("ACME_DEBUG") },
      },
      requiredInputs: ["count"],
      properties: { text: { ...string, secret: true }, arn: { ...string, replaceOnChanges: true } },
      stateInputs: object({ text: { ...string, secret: true } }),
      aliases: ["acme:old:Vault"],
    },
    "acme:store/v1:Odd": {
      inputProperties: Object.fromEntries(
        ["with-dash", "a.b", "constructor", "toString", "__proto__", "class"].map((name) => [
          name,
          { ...string, secret: name === "toString" },
        ]),
      ),
      properties: { ["__proto__"]: string, "a.b": string },
      requiredInputs: ["constructor"],
    },
    "acme:index:Cluster": {
      isComponent: true,
      inputProperties: { spec: ref("Spec"), kind: { ...string, const: "Cluster" } },
      methods: Object.fromEntries(
        ["scale", "name", "hidden"].map((name) => [name, `acme:index:Cluster/${name}`]),
      ),
    },
  },
  functions: {
    "acme:index:Cluster/scale": method(object({ to: string })),
    "acme:index:Cluster/name": method({ ...string, plain: true }),
    "acme:index:Cluster/hidden": method({ ...string, plain: true }),
    "acme:index:getThing": {
      inputs: object({ to: { ...string, default: "all" }, limits: ref("Limits") }),
      outputs: object({ to: string }),
    },
    "acme:index:delete": {
      inputs: object({ opts: string, class: string }),
      multiArgumentInputs: ["opts", "class"],
      outputs: string,
    },
  },
  language: { nodejs: { liftSingleValueMethodReturns: true } },
};

const folder = writeSdk(schema);
const acme = require(folder);
const requests = new Map<string, any>();

beforeAll(async () => {
  await pulumi.runtime.setMocks(
    {
      newResource: ({ name, inputs }: any) => ({ id: name, state: { arn: "arn", ...inputs } }),
      call({ token, inputs }: any) {
        if (token.endsWith("/name")) return { res: "plain" };
        if (token.endsWith("/hidden")) return { res: secret("s") };
        if (token.endsWith("/scale")) return { to: inputs.to };
        return token.endsWith("delete") ? { result: inputs.opts + inputs.class } : inputs;
      },
    },
    "project",
    "stack",
    true,
  );
  const monitor = pulumi.runtime.getMonitor();
  // Pulumi's mocks have no Call, and its messages are an Invoke's with dependencies added.
  monitor.call = (request: any, done: any) =>
    monitor.invoke(request, (error: unknown, response: any) =>
      done(error, Object.assign(response, { getReturndependenciesMap: () => undefined })),
    );
  for (const rpc of ["registerResource", "readResource"]) {
    const original = monitor[rpc].bind(monitor);
    monitor[rpc] = (request: any, callback: unknown) => {
      requests.set(request.getName(), request);
      return original(request, callback);
    };
  }
});
afterEach(() => vi.unstubAllEnvs());

let count = 0;
async function register(create: (name: string) => any) {
  const name = `r${count++}`;
  const resource = create(name);
  await resource.urn.promise();
  const request = requests.get(name);
  const inputs = (request.getObject ? request.getObject() : request.getProperties()).toJavaScript();
  return { resource, inputs, request: request.toObject() };
}
const inputsOf = async (Class: any, args?: object) =>
  (await register((name) => new Class(name, args))).inputs;

it("loads a resource only when it is used, and can still rebuild a reference to it", async () => {
  const isLoaded = () => join(folder, "store/v1/odd.js") in require.cache;
  const module = pulumi.runtime.getResourceModule("acme", "store/v1", "1.2.3");
  expect(isLoaded()).toBe(false);
  const { resource } = await register((name) => new acme.store.v1.Odd(name, { constructor: "c" }));
  const rebuilt = module.construct("x", "acme:store/v1:Odd", await resource.urn.promise());
  expect([isLoaded(), acme.store.v1.Odd.isInstance(rebuilt)]).toEqual([true, true]);
  expect([acme.Vault.isInstance(rebuilt), acme.Vault.isInstance(null)]).toEqual([false, false]);
  expect(pulumi.runtime.getResourcePackage("acme", "1.2.3").version).toBe("1.2.3");
});

describe("secrets and defaults", () => {
  it("sends a falsy secret, and sends it secret", async () => {
    expect(await inputsOf(acme.Vault, { text: "", count: 0, flag: false })).toEqual({
      text: secret(""),
      count: secret(0),
      flag: secret(false),
      debug: true,
    });
  });

  it("takes the environment before the default, and keeps it secret", async () => {
    const env = { ACME_TEXT: "hunter2", ACME_BAD: "12abc", ACME_COUNT: "0", ACME_DEBUG: "false" };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const expected = { text: secret("hunter2"), count: secret(0), debug: false };
    expect(await inputsOf(acme.Vault)).toEqual(expected);
    expect(await inputsOf(acme.Vault, { debug: true })).toEqual({ ...expected, debug: true });
  });

  it("fills in a default before it looks for required inputs", async () => {
    expect(await inputsOf(acme.Vault)).toEqual({ count: secret(7), debug: true });
  });

  it("keeps an object's known members beside an unknown one", async () => {
    const unknown = pulumi.output(pulumi.unknown);
    const { inputs } = await register(
      (name) => new acme.Cluster(name, { spec: { name: "n", limits: { label: unknown } } }),
    );
    expect(inputs.spec).toMatchObject({ name: "n", limits: { cpu: 0.5 } });
    expect(JSON.stringify(inputs.spec.limits.label)).toMatch(/04da6b54|d0e6a833/);
  });

  it("fills in objects inside Outputs and promises, but not those left out", async () => {
    vi.stubEnv("ACME_TOKEN", "hunter2");
    const fill = acme.types.input.specArgsProvideDefaults;
    expect(fill({ name: "n" })).toEqual({ name: "n" });
    for (const limits of [pulumi.output({ cpu: 0 }), Promise.resolve({ cpu: 0 })]) {
      const filled = pulumi.output(fill({ limits }));
      expect(await filled.promise()).toEqual({ limits: { cpu: 0, token: "hunter2" } });
      expect(await filled.isSecret).toBe(true);
    }
  });
});

describe("resources", () => {
  it("puts the package's options under the caller's, and merges lists", async () => {
    const opts = { version: "9.0.0", additionalSecretOutputs: ["arn"], replaceOnChanges: ["flag"] };
    const { request, resource } = await register((name) => new acme.Vault(name, {}, opts));
    expect(request).toMatchObject({
      custom: true,
      version: "9.0.0",
      plugindownloadurl: "https://example.com/plugins",
      additionalsecretoutputsList: ["arn", "text"],
      replaceonchangesList: ["flag", "arn"],
    });
    expect(JSON.stringify(request)).toContain("acme:old:Vault");
    expect(await resource.arn.promise()).toBe("arn");
  });

  it("reads with the given state alone, and has every output", async () => {
    const { inputs, resource } = await register((name) =>
      acme.Vault.get(name, "id", { text: "t" }),
    );
    expect(inputs).toEqual({ text: secret("t") });
    expect(await resource.arn.promise()).toBe("arn");
  });

  it("says which runtime it needs to ask whether a resource exists", () => {
    expect(() => acme.Vault.exists("id")).toThrow("needs @pulumi/pulumi 3.269");
  });

  it("registers a component as remote, with its constants", async () => {
    const { request, inputs } = await register((name) => new acme.Cluster(name, { kind: "other" }));
    expect([request.remote, request.version, inputs]).toEqual([true, "1.2.3", { kind: "Cluster" }]);
  });

  it("sends a provider's other inputs as JSON text", async () => {
    const args = { region: "eu", tier: acme.Tier.Pro, key: ["k"] };
    const { inputs, resource } = await register((name) => new acme.Provider(name, args));
    expect(inputs).toEqual({ region: "eu", tier: "pro", retries: "3", key: secret('["k"]') });
    expect(acme.Provider.isInstance(resource)).toBe(true);
  });

  it("takes any property name, and no inherited member for a value", async () => {
    const args = { "with-dash": "d", "a.b": "p", constructor: "c", class: "k" };
    const { inputs, resource } = await register((name) => new acme.store.v1.Odd(name, args));
    expect(Object.entries(inputs).sort()).toEqual(Object.entries(args).sort());
    expect(await resource["a.b"].promise()).toBe("p");
    expect(resource).toBeInstanceOf(acme.store.v1.Odd);
    expect(() => new acme.store.v1.Odd("x", {})).toThrow("Missing required property 'constructor'");
  });

  it("refuses a value for __proto__, which Pulumi's runtime would lose", () => {
    const args = { constructor: "c", ["__proto__"]: "p" };
    expect(() => new acme.store.v1.Odd("x", args)).toThrow(
      /cannot send a property named '__proto__'/,
    );
  });
});

it("calls methods", async () => {
  const { resource } = await register((name) => new acme.Cluster(name));
  expect(await resource.scale({ to: "5" }).promise()).toBe("5");
  expect(await resource.name()).toBe("plain");
  await expect(resource.hidden()).rejects.toThrow(/a secret value/);
});

it("invokes functions in both forms, with defaults", async () => {
  expect(await acme.getThing({ limits: {} })).toEqual({ to: "all", limits: { cpu: 0.5 } });
  expect(await acme.getThingOutput({ to: pulumi.output("me") }).to.promise()).toBe("me");
  expect(await acme.delete("a", "b")).toBe("ab");
  expect(await acme.deleteOutput(pulumi.output("a"), "c").promise()).toBe("ac");
});

it("reads configuration when it is asked for", () => {
  expect([acme.config.with_dash, acme.config.debug]).toEqual([undefined, true]);
  vi.stubEnv("ACME_DEBUG", "0");
  const values = { "with-dash": "d", tier: "pro", limits: '{"cpu":2}' };
  for (const [key, value] of Object.entries(values)) pulumi.runtime.setConfig(`acme:${key}`, value);
  expect({ ...acme.config }).toEqual({
    with_dash: "d",
    tier: "pro",
    limits: { cpu: 2 },
    debug: false,
  });
});

it("registers a parameterized package, and passes its reference", async () => {
  const parameterization = { baseProvider: { name: "base", version: "2.0.0" }, parameter: "eA==" };
  const sdk = require(writeSdk({ parameterization, resources: { "acme:index:Thing": {} } }));
  const seen: any[] = [];
  pulumi.runtime.getMonitor().registerPackage = (request: any, done: any) => {
    seen.push(request.toObject());
    done(null, { getRef: () => "the-ref" });
  };
  require("@pulumi/pulumi/runtime/state").getStore().supportsParameterization = true;
  for (const Class of [sdk.Thing, sdk.Provider]) {
    expect((await register((name) => new Class(name))).request.packageref).toBe("the-ref");
  }
  expect(seen).toMatchObject([
    { name: "base", version: "2.0.0", parameterization: { name: "acme", value: "eA==" } },
  ]);
});

it("keeps hostile text as text, in defaults, enums and warnings", async () => {
  const texts = [...new Set(fc.sample(hostileText(), 60))];
  const sdk = require(
    writeSdk({
      types: { "acme:index:Text": { type: "string", enum: texts.map((value) => ({ value })) } },
      resources: {
        "acme:index:Texts": {
          deprecationMessage: texts.join(""),
          inputProperties: Object.fromEntries(
            texts.map((text, at) => [`p${at}`, { ...string, default: text }]),
          ),
        },
      },
    }),
  );
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const inputs = await inputsOf(sdk.Texts);
  expect(texts.map((_, at) => inputs[`p${at}`])).toEqual(texts);
  expect(Object.values(sdk.Text)).toEqual(texts);
  expect(warn.mock.calls[0]?.[0]).toContain(`Texts is deprecated: ${texts.join("")}`);
  warn.mockRestore();
});
