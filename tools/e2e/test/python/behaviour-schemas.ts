const string = { type: "string" };
const type = (name: string) => ({ $ref: `#/types/shop:${name}` });
const list = (items: object) => ({ type: "array", items });
const map = (additionalProperties: object) => ({ type: "object", additionalProperties });
const environment = (...names: string[]) => ({ defaultInfo: { environment: names } });
const object = (properties: object, required?: string[]) => ({
  type: "object",
  properties,
  required,
});
const self = { __self__: { $ref: "#/resources/shop:index:Cart" } };

export const BREAKOUT = '"""\'\'\'"""" + boom() + "\\\n# coding: ascii\r\0\u2028é {x} \\N{ \\';

const shape = {
  oneOf: [type("index:Circle"), type("index:Square"), string, list(type("index:Rule"))],
};
const union = (names: string[], discriminator?: object) => ({
  oneOf: names.map((name) => type(`index:${name}`)),
  discriminator,
});
const mapping = { tcp: "#/types/shop:index:Tcp", udp: "#/types/shop:index:Udp" };
const port = object({ protocol: type("index:Protocol"), portRange: string }, ["protocol"]);
/** Two of these differ only in their defaults, so nothing but the tag tells them apart. */
const probe = (tries: number, secret: boolean) =>
  object({
    probeKind: string,
    maxTries: { type: "integer", default: tries },
    apiKey: { ...string, secret, ...environment("SHOP_KEY") },
  });
const probes = union(["Ping", "Login"], {
  propertyName: "probeKind",
  mapping: { ping: "#/types/shop:index:Ping", ssh: "shop:index:Login" },
});
const hiddenProbe = { oneOf: [string, type("index:Ping")], secret: true };
const hostile = Object.fromEntries(
  "with-dash a.b __proto__ resourceName opts args lambda str self fooBar foo_bar _name"
    .split(" ")
    .map((name) => [name, string]),
);

export const shop = {
  name: "shop",
  version: "1.2.3-alpha.4",
  description: BREAKOUT,
  license: BREAKOUT,
  keywords: [BREAKOUT],
  pluginDownloadURL: "https://example.com/plugins",
  config: {
    variables: {
      maxRetries: { type: "integer", default: 3, ...environment("SHOP_RETRIES") },
      verbose: { type: "boolean", default: true },
      annotations: string,
    },
  },
  provider: {
    inputProperties: {
      region: string,
      insecure: { type: "boolean", default: true, ...environment("SHOP_INSECURE") },
      token: { ...string, secret: true, ...environment("SHOP_UNSET", "SHOP_TOKEN") },
      rules: { ...list(type("index:Rule")), secret: true },
    },
  },
  types: {
    "shop:index:Rule": object({
      ruleName: string,
      maxAge: { type: "integer", default: 60 },
      peer: type("net/v1:Peer"),
    }),
    "shop:net/v1:Peer": object({ hostName: string, rule: type("index:Rule") }),
    "shop:index:Label": object({ labelText: string, items: list(string) }),
    "shop:index:Circle": object({ kind: { ...string, const: "circle" }, "line-width": string }, [
      "kind",
    ]),
    "shop:index:Square": object({ kind: { ...string, const: "square" }, lineWidth: string }, [
      "kind",
    ]),
    "shop:index:Tier": { type: "string", enum: [{ value: "on" }, { value: "ON" }, { value: "*" }] },
    "shop:index:Protocol": { type: "string", enum: [{ value: "tcp" }, { value: "udp" }] },
    "shop:index:Tcp": port,
    "shop:index:Udp": port,
    "shop:index:Ping": probe(1, false),
    "shop:index:Login": probe(2, true),
    "shop:index:Locker": object({
      either: hiddenProbe,
      preset: { ...hiddenProbe, default: "none" },
      inner: { ...type("index:Shelf"), secret: true },
    }),
    "shop:index:Shelf": object({ either: { oneOf: [string, list(type("index:Ping"))] } }),
    "shop:index:Filter": object({ keys: string, values: list(string), items: { type: "boolean" } }),
    "shop:index:Scope": {
      type: "string",
      enum: ["TAGS_ONLY", "TLS-v1", "A_B_C", "AB_C"].map((value) => ({ value })),
    },
    "shop:index:Policy": { type: "object", isOverlay: true, overlaySupportedLanguages: ["python"] },
  },
  resources: {
    "shop:index:Store": {
      inputProperties: {
        displayName: string,
        rules: list(type("index:Rule")),
        labels: map(type("index:Label")),
        shape,
        tier: type("index:Tier"),
        policy: { ...string, ...type("index:Policy") },
        apiVersion: { ...string, const: "v1" },
      },
      requiredInputs: ["displayName", "apiVersion"],
      properties: {
        displayName: { ...string, replaceOnChanges: true },
        labels: map(type("index:Label")),
        shape: { ...shape, ...string },
        tier: type("index:Tier"),
        accessKey: { ...string, secret: true },
        itemCount: { type: "integer" },
        peer: { $ref: "#/resources/shop:net/v1:Link" },
      },
      stateInputs: {
        properties: { accessKey: { ...string, secret: true }, mainLabel: type("index:Label") },
      },
      aliases: [{ type: "shop:index:Shop" }],
    },
    "shop:index:Vault": {
      description: BREAKOUT,
      deprecationMessage: BREAKOUT,
      inputProperties: {
        text: { ...string, secret: true },
        count: { type: "integer", secret: true },
        flag: { type: "boolean", secret: true },
        note: { ...string, default: BREAKOUT, description: BREAKOUT, deprecationMessage: BREAKOUT },
      },
    },
    "shop:index:Gate": {
      properties: {
        ports: list(union(["Tcp", "Udp"], { propertyName: "protocol", mapping })),
        shape: { oneOf: [...union(["Circle", "Square"]).oneOf, string] },
        filter: type("index:Filter"),
      },
      required: ["shape"],
    },
    "shop:index:Watch": { inputProperties: { probes: list(probes), locker: type("index:Locker") } },
    "shop:index:Odd": { inputProperties: hostile, properties: hostile },
    "shop:net/v1:Link": { properties: { displayName: string } },
    "shop:index:Cart": {
      isComponent: true,
      methods: { addRule: "shop:index:Cart/addRule", total: "shop:index:Cart/total" },
    },
  },
  functions: {
    "shop:index:Cart/addRule": {
      inputs: object({ ...self, newRule: type("index:Rule") }, ["__self__", "newRule"]),
      outputs: object({ ruleCount: { type: "integer" } }),
    },
    "shop:index:Cart/total": {
      inputs: object(self, ["__self__"]),
      outputs: { type: "integer", plain: true },
    },
    "shop:index:getStore": {
      inputs: object({
        filters: list(type("index:Label")),
        pageSize: { type: "integer", default: 10 },
      }),
      outputs: object({ mainLabel: type("index:Label") }),
    },
    "shop:index:listLabels": {
      inputs: object({ zone: string, area: string }),
      multiArgumentInputs: ["zone", "area"],
      outputs: list(type("index:Label")),
    },
  },
};

export const shopOverlays = {
  "policy.py": "from . import Tier\n\nclass Policy(str):\n    tier = Tier.ON\n",
  "data/notes.txt": "Copied as it is.\n",
};

/** Parameterized, and a user of another package's types, with its schema and without. */
export const branch = {
  name: "branch",
  version: "2.0.0",
  parameterization: { baseProvider: { name: "base", version: "1.0.0" }, parameter: "aGk=" },
  resources: {
    "branch:index:Outlet": {
      inputProperties: {
        rule: { $ref: "/shop/v1.2.3-alpha.4/schema.json#/types/shop:index:Rule" },
      },
    },
  },
  functions: { "branch:index:ping": {} },
};
