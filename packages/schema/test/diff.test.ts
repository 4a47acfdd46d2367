import { expect, test } from "vitest";
import { diffPackages } from "../src/index.ts";
import { bind, chain, string, typeRef, withInput } from "./support.ts";

const SDKS = "nodejs python go";
const ALL = `${SDKS} state`;

const compare = (before: object, after: object) =>
  diffPackages(bind(before), bind(after)).changes.map(({ kind, breaks }) =>
    [kind, ...breaks].join(" "),
  );

const number = { type: "number" };
const integer = { type: "integer" };
const array = (items: object) => ({ type: "array", items });
const resource = (spec: object, rest: object = {}) => ({
  resources: { "p:index:R": spec },
  ...rest,
});
const inputs = (inputProperties: object, requiredInputs?: string[]) =>
  resource({ inputProperties, requiredInputs });
const outputs = (properties: object, required?: string[]) => resource({ properties, required });
const fn = (spec: object) => ({ functions: { "p:index:f": spec } });
const object = (spec: object = {}) => ({ type: "object", properties: { x: string }, ...spec });
const nested = (key: string, spec?: object, name = "T") =>
  resource(
    { [key]: { a: array(typeRef(name)) } },
    { types: { [`p:index:${name}`]: object(spec) } },
  );
const sizes = (...values: object[]) =>
  withInput(typeRef("E"), { types: { "p:index:E": { ...string, enum: values } } });
const arn = (spec?: object) =>
  withInput({ ...typeRef("ARN"), ...string }, { types: spec && { "p:index:ARN": spec } });
const overlay = { type: "object", isOverlay: true };
const two = { properties: { a: string, b: string } };

test.each<[string, object, object, string[]]>([
  ["an optional input is added", inputs({}), inputs({ a: string }), ["added"]],
  ["a required input is added", inputs({}), inputs({ a: string }, ["a"]), [`added ${SDKS}`]],
  [
    "a required input with a default is added",
    inputs({}),
    inputs({ a: { ...string, default: "x" } }, ["a"]),
    ["added nodejs"],
  ],
  [
    "an input with a default becomes required",
    inputs({ a: { ...string, default: "x" } }),
    inputs({ a: { ...string, default: "x" } }, ["a"]),
    ["now-required nodejs go"],
  ],
  [
    "an input becomes required",
    inputs({ a: string }),
    inputs({ a: string }, ["a"]),
    [`now-required ${SDKS}`],
  ],
  [
    "an input becomes optional",
    inputs({ a: string }, ["a"]),
    inputs({ a: string }),
    ["now-optional"],
  ],
  [
    "an output becomes required",
    outputs({ a: string }),
    outputs({ a: string }, ["a"]),
    ["now-required"],
  ],
  [
    "an output becomes optional",
    outputs({ a: string }, ["a"]),
    outputs({ a: string }),
    [`now-optional ${SDKS}`],
  ],
  [
    "a nested input becomes required",
    nested("inputProperties"),
    nested("inputProperties", { required: ["x"] }),
    [`now-required ${SDKS}`],
  ],
  [
    "a nested output becomes required",
    nested("properties"),
    nested("properties", { required: ["x"] }),
    ["now-required"],
  ],
  [
    "only TypeScript's list changes",
    nested("inputProperties"),
    nested("inputProperties", { language: { nodejs: { requiredInputs: ["x"] } } }),
    ["now-required nodejs"],
  ],
  [
    "TypeScript's list changes for a setting, which no program writes",
    ...([[], ["x"]].map((requiredInputs) => ({
      config: { variables: { a: typeRef("T") } },
      types: { "p:index:T": object({ language: { nodejs: { requiredInputs } } }) },
    })) as [object, object]),
    [],
  ],
  [
    "a type is renamed and loses a property",
    nested("properties"),
    nested("properties", { properties: {} }, "U"),
    ["type-changed python go", `removed ${SDKS}`, `removed ${SDKS}`, "added"],
  ],
  [
    "an output and its state input go",
    resource({ ...two, stateInputs: two }),
    resource({ properties: { a: string }, stateInputs: { properties: { a: string } } }),
    [`removed ${SDKS}`],
  ],
  [
    "a resource can now be listed, by a required input",
    resource({}),
    resource({ listInputs: { ...two, required: ["a"] } }),
    ["added"],
  ],
  ["a resource goes", resource({}), {}, [`removed ${ALL}`]],
  [
    "a resource is renamed with an alias",
    resource({}),
    { resources: { "p:index:S": { aliases: [{ type: "p:index:R" }] } } },
    [`renamed ${SDKS}`],
  ],
  ["only a token changes", resource({}), { resources: { "p::R": {} } }, ["renamed state"]],
  [
    "only a token changes, with an alias",
    resource({}),
    { resources: { "p::R": { aliases: ["p:index:R"] } } },
    ["renamed"],
  ],
  ["an alias goes", resource({ aliases: ["p:a:R"] }), resource({}), ["removed state"]],
  [
    "a module moves",
    { resources: { "p:a/r:R": {} } },
    { resources: { "p:a/r:R": {} }, meta: { moduleFormat: "(.*)/" } },
    [`renamed ${SDKS}`],
  ],
  [
    "a resource becomes a component",
    resource({}),
    resource({ isComponent: true }),
    [`behavior-changed ${ALL}`],
  ],
  ["a value becomes a list", withInput(string), withInput(array(string)), [`max-items-one ${ALL}`]],
  [
    "a list becomes a value with a singular name",
    inputs({ policies: array(string) }),
    inputs({ policy: string }),
    [`max-items-one ${ALL}`],
  ],
  ["an input's type changes", withInput(string), withInput(number), [`type-changed ${ALL}`]],
  ["an input widens", withInput(integer), withInput(number), ["type-changed go"]],
  ["an input narrows", withInput(number), withInput(integer), [`type-changed ${ALL}`]],
  [
    "an input becomes a union",
    withInput(string),
    withInput({ oneOf: [string, array(string)] }),
    ["type-changed"],
  ],
  [
    "an output becomes a union",
    outputs({ a: string }),
    outputs({ a: { oneOf: [string, number] } }),
    [`type-changed ${SDKS}`],
  ],
  [
    "a union is reordered",
    withInput({ oneOf: [string, number] }),
    withInput({ oneOf: [number, string] }),
    [],
  ],
  [
    "an input union loses a member",
    withInput({ oneOf: [string, number] }),
    withInput(string),
    [`type-changed ${ALL}`],
  ],
  [
    "an input becomes plain",
    withInput(string),
    withInput({ ...string, plain: true }),
    [`type-changed ${SDKS}`],
  ],
  [
    "a default changes",
    withInput({ ...string, default: "a" }),
    withInput({ ...string, default: "b" }),
    ["default-changed state"],
  ],
  [
    "an input becomes secret",
    withInput(string),
    withInput({ ...string, secret: true }),
    ["behavior-changed"],
  ],
  [
    "an enum value goes, and one comes",
    sizes({ value: "a" }),
    sizes({ value: "b" }),
    [`enum-value-removed ${ALL}`, "added"],
  ],
  [
    "an enum value is renamed",
    sizes({ value: "a" }, { value: "b" }),
    sizes({ value: "a", name: "A" }, { value: "b", name: "Big" }),
    [`renamed ${SDKS}`],
  ],
  ["an overlay is declared", arn(), arn(overlay), []],
  [
    "an overlay gets a name in Go",
    arn(),
    arn({ ...overlay, overlaySupportedLanguages: ["nodejs", "go"] }),
    ["type-changed go"],
  ],
  [
    "a real type replaces an overlay",
    arn(overlay),
    arn(object()),
    [`overlay-replaced ${ALL}`, "added"],
  ],
  [
    "an enum replaces a dangling token",
    arn(),
    arn({ ...string, enum: [{ value: "a" }] }),
    [`overlay-replaced ${SDKS}`, "added"],
  ],
  [
    "an overlay becomes a union with its fallback",
    arn(),
    withInput({ oneOf: [string, number] }),
    ["type-changed"],
  ],
  [
    "only a state input goes",
    resource({ ...two, stateInputs: two }),
    resource({ ...two, stateInputs: { properties: { a: string } } }),
    [`removed ${SDKS}`],
  ],
  ["a function goes", fn({}), {}, [`removed ${SDKS}`]],
  [
    "a plain argument becomes optional",
    fn({ inputs: { ...two, required: ["a"] } }),
    fn({ inputs: two }),
    ["now-optional go"],
  ],
  [
    "positional arguments swap",
    fn({ inputs: two, multiArgumentInputs: ["a", "b"] }),
    fn({ inputs: two, multiArgumentInputs: ["b", "a"] }),
    [`signature-changed ${SDKS}`],
  ],
  [
    "a result's type changes",
    fn({ outputs: string }),
    fn({ outputs: number }),
    [`type-changed ${SDKS}`],
  ],
  ["a result goes", fn({ outputs: two }), fn({}), [`signature-changed ${SDKS}`]],
  [
    "a method goes",
    resource(
      { methods: { m: "p:index:R/m" } },
      { functions: { "p:index:R/m": { inputs: { properties: { __self__: string } } } } },
    ),
    resource({}),
    [`removed ${SDKS}`],
  ],
  [
    "a variable becomes required",
    { config: { variables: { a: string } } },
    { config: { variables: { a: string }, defaults: ["a"] } },
    [`now-required ${SDKS}`],
  ],
  [
    "the npm name changes",
    {},
    { language: { nodejs: { packageName: "x" } } },
    ["sdk-name-changed nodejs"],
  ],
  [
    "something is deprecated",
    resource({}),
    resource({ deprecationMessage: "Old." }),
    ["deprecated"],
  ],
])("%s", (_, before, after, expected) => {
  expect(compare(before, after)).toEqual(expected);
});

test.each([
  ["1.2.3", {}, "major", "2.0.0"],
  ["0.2.3", {}, "major", "0.3.0"],
  ["1.2.3", inputs({ a: string }), "minor", "1.3.0"],
  ["1.2.3", resource({ description: "New." }), "patch", "1.2.4"],
  ["1.2.3", resource({}, { version: "9.0.0" }), "none", "1.2.3"],
])("from %s, %j is a bump of %s", (version, after, bump, nextVersion) => {
  expect(diffPackages(bind(resource({}, { version })), bind(after))).toMatchObject({
    bump,
    nextVersion,
  });
});

test("a name that passes to another member breaks that SDK alone", () => {
  const types = { "p:index:R": object(), "p:index:Gone": object() };
  const go = {
    language: "go",
    publicNames: ({ resources, types }: any) => [
      ...resources,
      ...types.map(({ name, path }: any) => ({
        name: resources.length ? `${name}Type` : name,
        path,
      })),
    ],
  };
  const after = bind(resource({}, { types: { "p:index:R": object() } }));
  expect(diffPackages(bind({ types }), after, { sdks: [go] }).changes).toMatchObject([
    { kind: "removed", subject: "p:index:Gone" },
    { kind: "sdk-name-changed", path: ["types", "p:index:R"], breaks: ["go"] },
    { kind: "added" },
  ]);
});

test("a change is found at the end of a very long chain", () => {
  expect(compare(chain(5_000), chain(5_000, number))).toEqual([`type-changed ${ALL}`]);
});

test("a token that only loses its hyphens keeps its name in the SDKs", () => {
  const named = (name: string) => ({ resources: { [`p:index:${name}`]: {} } });
  expect(compare(named("a-record"), named("ARecord"))).toEqual(["renamed state"]);
});

const forces = { ...string, willReplaceOnChanges: true };
const holding = (input: object, properties: object, key = "inputProperties") =>
  resource(
    { [key]: { a: { ...array(typeRef("T")), ...input } } },
    { types: { "p:index:T": object({ properties }) } },
  );
const mirrored = (name: string) =>
  resource(
    { inputProperties: { a: typeRef("In") }, properties: { a: typeRef("Out") } },
    {
      types: {
        "p:index:In": object({ properties: { [name]: string, next: typeRef("In") } }),
        "p:index:Out": object({
          properties: { x: { ...string, replaceOnChanges: true }, next: typeRef("Out") },
        }),
      },
    },
  );

test.each<[string, boolean, object, object]>([
  ["a marked input", true, inputs({ a: forces }), inputs({ b: forces })],
  [
    "an input whose output is marked",
    true,
    resource({
      inputProperties: { a: string },
      properties: { a: { ...string, replaceOnChanges: true } },
    }),
    resource({
      inputProperties: { b: string },
      properties: { a: { ...string, replaceOnChanges: true } },
    }),
  ],
  ["a marked input, to a list", true, inputs({ tag: forces }), inputs({ tags: array(string) })],
  ["a provider's marked input", true, { provider: { inputProperties: { a: forces } } }, {}],
  ["a marked member of an input", true, holding({}, { x: forces }), holding({}, { y: forces })],
  [
    "a member of a marked input",
    true,
    holding({ willReplaceOnChanges: true }, { x: string }),
    holding({ willReplaceOnChanges: true }, { y: string }),
  ],
  [
    "an input with a marked member",
    true,
    holding({}, { x: forces }),
    { ...holding({}, { x: forces }), ...inputs({}) },
  ],
  [
    "a marked member's sibling",
    false,
    holding({}, { x: forces, y: string }),
    holding({}, { x: forces }),
  ],
  [
    "an output's marked member",
    false,
    holding({}, { x: forces }, "properties"),
    holding({}, {}, "properties"),
  ],
  ["a member that only the output's own type marks", true, mirrored("x"), mirrored("y")],
  ["an input with no mark", false, inputs({ a: string }), inputs({ b: string })],
])("renaming %s warns of replacement: %s", (_, warns, before, after) => {
  const [change, ...others] = diffPackages(bind(before), bind(after)).changes.filter(
    ({ breaks }) => breaks.length > 0,
  );
  expect(others).toEqual([]);
  expect(change!.message.includes("will be replaced")).toBe(warns);
  expect(change!.breaks.includes("state")).toBe(warns);
});

const preset = (value: string, spec: object = forces) => ({ a: { ...spec, default: value } });

test.each<[string, boolean, object, object]>([
  ["changes", true, preset("1"), preset("2")],
  ["comes", true, { a: forces }, preset("1")],
  ["goes", true, preset("1"), { a: forces }],
  ["comes with its input", true, {}, preset("1")],
  ["comes with an input that does not replace", false, {}, preset("1", string)],
  [
    "stays, behind a new variable",
    false,
    preset("1"),
    preset("1", { ...forces, defaultInfo: { environment: ["A"] } }),
  ],
])("a default that %s warns of replacement: %s", (_, warns, before, after) => {
  for (const place of [inputs, (properties: object) => holding({}, properties)]) {
    const { changes } = diffPackages(bind(place(before)), bind(place(after)));
    expect(
      changes.map(({ message, breaks }) => [/be replaced/.test(message), breaks.includes("state")]),
    ).toEqual([[warns, warns]]);
  }
});

test("the summary counts each kind, and starts with the one that breaks most", () => {
  const after = inputs({ c: string, d: string, e: string }, ["c"]);
  expect(diffPackages(bind(inputs({ a: string, b: string })), bind(after)).summary).toEqual([
    { kind: "removed", breaking: 2, compatible: 0 },
    { kind: "added", breaking: 1, compatible: 2 },
  ]);
});
