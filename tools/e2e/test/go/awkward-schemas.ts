// What only Go finds awkward, and the shared generator therefore does not make.

const string = { type: "string" };
const words = (list: string): string[] => list.trim().split(/\s+/);
const each = (list: string, entry: (word: string) => [string, unknown]) =>
  Object.fromEntries(words(list).map(entry));
const ref = (token: string) => ({ $ref: `#/types/${token}` });

const MODULES = `main init string error context reflect errors config vendor con aux.x doc.go
  testdata _hidden a/internal/b x_test documentation args v state name a/v1 b/v1 utilities`;

const modules = {
  name: "modules",
  language: { go: { internalModuleName: "utilities" } },
  config: { variables: { thing: string } },
  types: each(MODULES, (module) => [
    `modules:${module}:Thing`,
    { type: "string", enum: [{ value: "a" }] },
  ]),
  resources: {
    "modules:index:User": {
      inputProperties: each(MODULES, (module) => [
        module,
        { ...ref(`modules:${module}:Thing`), default: "a" },
      ]),
    },
  },
};

const FIELDS = `elem applyT applyTWithContext outputState isSecret elementType getIsSecret defaults
  toThingOutput toThingPtrOutputWithContext toThingTypeOutput customResourceState resourceState
  pulumiResourceName ID ID_ string error internal opts inputs len`;
const fields = each(FIELDS, (name) => [name, { ...string, default: "x" }]);

const members = {
  name: "go",
  types: {
    "go:index:Thing": { type: "object", properties: fields },
    ...each("String StringPtr Int", (name) => [
      `go:index:${name}`,
      {
        type: "string",
        enum: [{ value: "", name: "None" }, { value: "Output" }, { value: "Ptr" }],
      },
    ]),
  },
  resources: {
    ...each("Thing Foo_test Foo_linux Con Doc PulumiTypes ThingExists", (name) => [
      `go:index:${name}`,
      {
        inputProperties: {
          ...each("String StringPtr Int", (type) => [`a${type}`, ref(`go:index:${type}`)]),
          thing: ref("go:index:Thing"),
          ...(name === "Thing" && fields),
        },
        properties: name === "Thing" ? fields : {},
      },
    ]),
  },
  functions: {
    "go:index:positional": {
      inputs: { properties: fields },
      multiArgumentInputs: words(FIELDS),
      outputs: { properties: fields },
    },
  },
};

const DESCRIPTIONS = [
  "+build ignore\ngo:build ignore\n\n1.0.0+build",
  "First.\n\nLooks Like A Heading\n\nLast.\n\n## Heading\n\nAnother One\n\n#\ttabbed",
  "[link]: https://example.com\n\n[a]: b]: https://example.com\n\nSee [link], [fmt] and [a]b]: http://example.com.",
  "```go\n    indented()\n  less()\n\n\n\tmixed()\n```",
  "```\n- a: 1\n- b: 2\n```\n```\n1. x\n```\n* item\n  more\n1) numbered {\n   }\n",
  "Doubled ``ticks`` and ''quotes''' and ````` many.\n\n\n\n    four spaces\n}",
  "Odd\u00a0\n\u00a0spaces\u3000\n\n```\n\u00a0- x\n\u2003\n```",
];

const comments = DESCRIPTIONS.map((description) => ({
  name: "comments",
  description,
  functions: {
    "comments:index:f": {
      description,
      deprecationMessage: description,
      outputs: { description, properties: { a: { ...string, description }, longer: string } },
    },
  },
}));

export const awkwardSchemas = [modules, members, ...comments];
