const string = { type: "string" };
const integer = { type: "integer" };
const boolean = { type: "boolean" };
const ref = (token: string, more = {}) => ({ $ref: `#/types/acme:${token}`, ...more });
const self = { __self__: { $ref: "#/resources/acme:index:Widget" } };
const array = (items: object, more = {}) => ({ type: "array", items, ...more });
const env = (...environment: string[]) => ({ defaultInfo: { environment } });
const object = (properties: object, required: string[] = []) => ({
  type: "object",
  properties,
  required,
});
const method = (inputs: object, outputs?: object) => ({
  inputs: { properties: { ...self, ...inputs }, required: ["__self__"] },
  outputs,
});

const odd = Object.fromEntries(
  ["with-dash", "a.b", "__proto__", 'a"b', "a`b", "a\\b", "名前"].map((name) => [name, string]),
);

/** A package that `acme` refers to, with a type that is only ever an output. */
export const base = {
  name: "base",
  version: "1.0.0",
  types: {
    "base:index:Pod": object({ image: { ...string, default: "scratch" } }),
    "base:index:Status": object({ phase: string }),
  },
  resources: {
    "base:index:Pod": {
      inputProperties: { spec: { $ref: "#/types/base:index:Pod" } },
      properties: { status: { $ref: "#/types/base:index:Status" } },
    },
  },
};

export const parameterized = {
  name: "param",
  version: "2.0.0",
  parameterization: { baseProvider: { name: "host", version: "1.0.0" }, parameter: "aGk=" },
  resources: { "param:index:Thing": {} },
};

export const acme = {
  name: "acme",
  version: "1.2.3",
  pluginDownloadURL: "https://example.com/plugins",
  language: { go: { liftSingleValueMethodReturns: true } },
  config: {
    variables: {
      region: { ...string, default: "north", ...env("ACME_REGION") },
      Retries: { ...integer, default: 3 },
    },
  },
  types: {
    "acme:index:Tier": { type: "string", enum: [{ value: "free" }, { value: "pro" }] },
    "acme:index:Limits": object({ cpu: { type: "number", default: 2 }, note: string }),
    "acme:index:Spec": object({
      tier: ref("index:Tier", { default: "free" }),
      limits: ref("index:Limits"),
      label: string,
    }),
    "acme:index:Vault": object({ keys: array(string, { plain: true }) }),
    "acme:left:Node": object({ right: ref("right:Edge"), name: string }),
    "acme:right:Edge": object({ left: ref("left:Node") }),
    "acme:index:Region": { type: "object", isOverlay: true, overlaySupportedLanguages: ["go"] },
    "acme:index:Manual": { ...object({ text: string }), isOverlay: true },
  },
  resources: {
    "acme:index:Widget": {
      aliases: ["acme:index:Gadget"],
      inputProperties: {
        name: string,
        kind: { ...string, const: "widget" },
        text: { ...string, secret: true },
        count: { ...integer, secret: true },
        flag: { ...boolean, secret: true },
        token: { ...string, secret: true, ...env("ACME_TOKEN") },
        verbose: { ...boolean, default: true, ...env("ACME_LOUD", "ACME_VERBOSE") },
        spec: ref("index:Spec"),
        grid: array(array(ref("index:Limits"))),
        deep: array(array(array(array(string)))),
        node: ref("left:Node"),
        region: ref("index:Region", string),
        manual: ref("index:Manual"),
        pod: { $ref: "/base/v1.0.0/schema.json#/types/base:index:Pod" },
        status: { $ref: "/base/v1.0.0/schema.json#/types/base:index:Status" },
        ...odd,
      },
      requiredInputs: ["name"],
      stateInputs: { properties: { text: { ...string, secret: true } } },
      properties: {
        id: string,
        urn: string,
        name: { ...string, replaceOnChanges: true },
        text: { ...string, secret: true },
        spec: ref("index:Spec"),
        grid: array(array(ref("index:Limits"))),
        peer: { $ref: "#/resources/acme:index:Widget" },
        ...odd,
      },
      required: ["id", "name"],
      methods: Object.fromEntries(
        ["lifted", "whole", "direct"].map((name) => [name, `acme:index:Widget/${name}`]),
      ),
    },
    "acme:index:Safe": {
      inputProperties: {
        vaults: array(ref("index:Vault"), { secret: true }),
        other: { $ref: "pulumi.json#/Any" },
      },
    },
    "acme:index:Site": {
      isComponent: true,
      inputProperties: {
        key: { ...string, plain: true, secret: true },
        specs: array(ref("index:Limits", { plain: true }), { plain: true, secret: true }),
        tier: ref("index:Tier", { plain: true, default: "pro" }),
        title: string,
      },
    },
  },
  functions: {
    "acme:index:Widget/lifted": method({ text: string }, object({ text: string }, ["text"])),
    "acme:index:Widget/whole": method({ text: string }, object({ text: string, more: integer })),
    "acme:index:Widget/direct": method({ res: string }, { ...string, plain: true }),
    "acme:index:getWidget": {
      inputs: { properties: { name: string, page: { ...integer, default: 1 } } },
      outputs: object({ name: string, page: integer }, ["name", "page"]),
    },
    "acme:index:first": {
      inputs: { properties: { range: array(string), ctx: string }, required: ["range"] },
      multiArgumentInputs: ["range", "ctx"],
      outputs: array(string),
    },
  },
};

export const overlays = {
  "manual.go": `package acme

import (
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type (
	Region          = string
	RegionPtrInput  = pulumi.StringPtrInput
	RegionPtrOutput = pulumi.StringPtrOutput
)

// Manual has a field that its schema lacks.
type Manual struct {
	Extra int \`pulumi:"extra"\`
}

func (Manual) ElementType() reflect.Type { return reflect.TypeFor[Manual]() }

type ManualPtrInput interface{ pulumi.Input }
type ManualPtrOutput struct{ *pulumi.OutputState }
`,
};
