// The end-to-end tests run this code. These notice a lost secret where there is no Python.
import { expect, it } from "vitest";
import { generate, string } from "./support.ts";

const properties = {
  name: string,
  apiKey: { ...string, secret: true },
  pins: { type: "array", items: { type: "integer" }, secret: true },
  token: { ...string, secret: true, defaultInfo: { environment: ["TOKEN"] } },
};
const self = { __self__: { $ref: "#/resources/acme:index:Safe" } };

const files = generate({
  provider: { inputProperties: properties },
  resources: {
    "acme:index:Safe": {
      inputProperties: properties,
      properties,
      stateInputs: { properties },
      methods: { open: "acme:index:Safe/open" },
    },
  },
  functions: {
    "acme:index:Safe/open": { inputs: { properties: { ...self, ...properties } } },
    "acme:index:peek": { inputs: { properties }, outputs: { properties } },
  },
});

/** One function, without the prefix of the SDK's helpers. */
function definition(file: string, name: string): string {
  const pattern = new RegExp(`^( *)def ${name}\\(.*?(?=\\n\\n+\\1[@a-z]|$(?!\\n))`, "ms");
  return pattern.exec(files[`pulumi_acme/${file}.py`]!)![0].replaceAll("_utilities.", "");
}

const entriesOf = (code: string) => code.match(/"\w+": (?!__self__).*(?=,$)/gm);
const token = '"token": secret(first(token, get_env("TOKEN")))';

it("wraps a resource's secret inputs, after their defaults", () => {
  expect(entriesOf(definition("safe", "_internal_init"))).toEqual([
    '"api_key": secret(api_key)',
    '"name": name',
    '"pins": secret(pins)',
    token,
  ]);
});

it("wraps a provider's secret settings, after their encoding", () => {
  expect(entriesOf(definition("provider", "_internal_init"))).toEqual([
    '"api_key": secret(api_key)',
    '"name": name',
    '"pins": secret(to_json(pins))',
    token,
  ]);
});

it.each(["get", "exists"])("wraps the secret state that %s is given", (name) => {
  expect(entriesOf(definition("safe", name))).toEqual([
    '"api_key": ("apiKey", secret(api_key))',
    '"name": ("name", name)',
    '"pins": ("pins", secret(pins))',
    '"token": ("token", secret(token))',
  ]);
});

it.each([
  ["safe", "open"],
  ["peek", "peek_output"],
])("wraps the secret arguments in %s.%s", (file, name) => {
  expect(entriesOf(definition(file, name))).toEqual([
    '"apiKey": secret(api_key)',
    '"name": name',
    '"pins": secret(pins)',
    token,
  ]);
});

it("lists a resource's secret outputs in its options", () => {
  expect(definition("safe", "_internal_init")).toMatch(
    /opts = resource_options\(opts, secret_outputs=\["apiKey", "pins", "token"\]\)\n.*__props__, opts\)/s,
  );
});

it("has helpers that hand both kinds of secret to Pulumi", () => {
  const code = Object.values(files).join("");
  expect(code).toMatch(
    /^def secret\(value.*\n +return None if value is None else pulumi\.Output\.secret\(value\)$/m,
  );
  expect(code).toMatch(
    /additional_secret_outputs=secret_outputs,[^)]*\)\s+return pulumi\.ResourceOptions\.merge\(defaults, opts\)/,
  );
});

it("wraps what the environment gives to a secret inside an object", () => {
  const nested = generate({
    types: { "acme:index:Login": { type: "object", properties } },
    provider: { inputProperties: { login: { $ref: "#/types/acme:index:Login" } } },
  });
  expect(nested["pulumi_acme/_inputs.py"]!.replaceAll("_utilities.", "")).toContain(
    'token = first(token, secret(get_env("TOKEN")))',
  );
});
