import { ENVIRONMENT_CASES } from "@corbel/testkit";

const string = { type: "string" };
const ref = (token: string, more = {}) => ({ $ref: `#/types/my-dns:${token}`, ...more });
const array = (items: object, more = {}) => ({ type: "array", items, ...more });
const object = (properties: object) => ({ type: "object", properties });
const env = (...environment: string[]) => ({ defaultInfo: { environment } });

const variable = (index: number, place: number) => `CASE_${index}_${place}`;

/** A property for each case, which has variables of its own. */
const cases = Object.fromEntries(
  ENVIRONMENT_CASES.map(({ type, list, texts, default: fallback }, index) => [
    `case${index}`,
    {
      ...(list ? array({ type }) : { type }),
      default: fallback,
      ...env(...texts.map((_, place) => variable(index, place))),
    },
  ]),
);

export const environment = {
  ...Object.fromEntries(
    ENVIRONMENT_CASES.flatMap(({ texts }, index) =>
      texts.flatMap((text, place) => (text === undefined ? [] : [[variable(index, place), text]])),
    ),
  ),
  DNS_KINDS: "a;mx",
  DNS_PORT: "53",
  DNS_TOKEN: "hunter2",
};

const shapes = {
  kinds: array(ref("index:Kind"), env("DNS_KINDS")),
  plainList: array(string, { plain: true, ...env("DNS_KINDS") }),
  plainItems: array({ type: "integer", plain: true }, { plain: true, ...env("DNS_PORT") }),
  anyItems: array({ $ref: "pulumi.json#/Any" }, env("DNS_KINDS")),
  either: { oneOf: [{ type: "integer" }, { type: "boolean" }], default: 1, ...env("DNS_PORT") },
  unset: { oneOf: [{ type: "integer" }, string], default: 1, ...env("DNS_UNSET") },
  map: { type: "object", ...env("DNS_KINDS") },
};
const token = { ...string, secret: true, ...env("DNS_TOKEN") };
const logins = {
  login: ref("index:Login"),
  outer: ref("index:Outer"),
  fixed: ref("index:Fixed"),
};

/** Longer than a file's name can be. */
export const LONG = `Long${"g".repeat(257)}`;

export const schema = {
  name: "my-dns",
  version: "1.0.0",
  provider: { inputProperties: { login: logins.login } },
  types: {
    "my-dns:index:Kind": { ...string, enum: [{ value: "a" }, { value: "mx" }], plain: ["One"] },
    "my-dns:zone-data:record-set": object({
      "time-to-live": { type: "integer", default: 60 },
      "routing-policy": ref("zone-data:routing-policy"),
    }),
    "my-dns:zone-data:routing-policy": { ...string, enum: [{ value: "simple" }] },
    "my-dns:index:Login": object({ user: string, token }),
    "my-dns:index:Key": object({ text: { ...string, ...env("DNS_TOKEN") } }),
    "my-dns:index:Outer": object({ login: logins.login, key: ref("index:Key", { secret: true }) }),
    "my-dns:index:Fixed": object({ token: { ...token, plain: true } }),
    "my-dns:com1/aux:Nul": object({ text: string }),
  },
  resources: {
    "my-dns:index:Cases": { inputProperties: cases },
    "my-dns:index:Shapes": { isComponent: true, inputProperties: shapes },
    "my-dns:zone-data:a-record": { inputProperties: { "record-set": ref("zone-data:record-set") } },
    "my-dns:index:Account": { inputProperties: logins },
    "my-dns:index:Prn": {},
    "my-dns:com1/aux:Con": { inputProperties: { nul: ref("com1/aux:Nul") } },
    [`my-dns:index:${LONG}`]: {},
  },
  functions: {
    "my-dns:index:getCases": { inputs: { properties: { ...cases, kinds: shapes.kinds } } },
    "my-dns:zone-data:find-record": {
      inputs: object({ "record-set": ref("zone-data:record-set") }),
    },
    "my-dns:index:whoAmI": {
      inputs: object({ token: { ...token, plain: true } }),
      outputs: { properties: { user: string }, required: ["user"] },
    },
    "my-dns:index:whoIs": {
      inputs: object({ fixed: logins.fixed }),
      outputs: { properties: { user: string }, required: ["user"] },
    },
    [`my-dns:index:get${LONG}`]: {},
  },
};
