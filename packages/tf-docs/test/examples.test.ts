// biome-ignore-all lint/suspicious/noTemplateCurlyInString: HCL writes references in this way.
import fc from "fast-check";
import { expect, it } from "vitest";
import { attribute, documented, inLanguage, list, text } from "./support.ts";

const PROVIDER = {
  resources: {
    acme_thing: {
      size: attribute("number", { required: true }),
      label: text,
      tags: attribute(["map", "string"]),
      body: attribute("dynamic"),
      disk: list({ disk_type: text }, 1),
      made: attribute("string", { computed: true }),
    },
  },
};

function convert(examples: string[], overrides?: any) {
  const page = examples.map((code) => `~~~~hcl\n${code}\n~~~~`).join("\n\n");
  const { schema, coverage } = documented(PROVIDER, { "r/thing.md": Buffer.from(page) }, overrides);
  const { description } = Object.values<any>(schema.resources)[0];
  return { description, reasons: coverage.unconvertedExamples.map(({ reason }) => reason) };
}
const thing = (body: string, name = "a") => `resource "acme_thing" "${name}" {\n${body}\n}\n`;

it("converts with the names after overrides, each resource after those that it refers to", () => {
  const code = `${thing('size = "2"\n# Why.\nlabel = "of ${acme_thing.b.made}"\ndisk {\ndisk_type = 1\n}')}${thing("size = 1", "b")}`;
  const overrides = {
    resources: {
      acme_thing: {
        token: "acme:net/box:Box",
        fields: { size: { name: "byteCount", type: "integer" } },
      },
    },
  };
  const { description } = convert([code], overrides);
  expect(description).toMatch(
    /^<!--Start PulumiCodeChooser -->\n```typescript\n.*```\n<!--End PulumiCodeChooser -->$/s,
  );
  expect(inLanguage(description)).toContain(`const bBox = new acme.net.Box("b", {
    byteCount: 1,
});

const aBox = new acme.net.Box("a", {
    byteCount: 2,
    // Why.
    label: pulumi.interpolate\`of \${bBox.made}\`,
    disk: {
        diskType: "1",
    },
});`);
  expect(inLanguage(description, "python")).toContain(
    'disk=acme.net.BoxDiskArgs(\n        disk_type="1",',
  );
  expect(inLanguage(description, "go")).toContain(
    'net.NewBox(ctx, "b", &net.BoxArgs{\n\t\t\tByteCount: pulumi.Int(1),',
  );
});

it("takes the module's folder for the program's own", () => {
  const { description } = convert([thing('size = 1\nlabel = "${path.module}/a.zip"')]);
  expect(inLanguage(description)).toContain('label: "./a.zip",');
});

it("keeps the keys and the types of the literals in a dynamic value", () => {
  const body = 'body = { api_version = "1", spec = { ports = [80, true, acme_thing.b.made] } }';
  const { description } = convert([thing(`size = 1\n${body}`) + thing("size = 1", "b")]);
  const [nodejs, python, go] = ["nodejs", "python", "go"].map((language) =>
    inLanguage(description, language).replace(/\s+/g, " "),
  );
  expect(nodejs).toContain(
    'body: { api_version: "1", spec: { ports: [80, true, bThing.made], }, }',
  );
  expect(python).toContain('"api_version": "1", "spec": { "ports": [80, True, b_thing.made], }');
  expect(go).toContain('"spec": pulumi.Map{ "ports": pulumi.Array{ pulumi.Float64(80),');
});

it("says that a block on its own is not a whole configuration", () => {
  expect(convert(["disk {\n}"]).reasons).toEqual(["It is not a whole configuration."]);
});

it.each([
  ["size = 1\nbody = { a = null }", "gives body a value of another type"],
  ["size = 1\nbody = { a = acme_thing.b.disk }", "gives body a value of another type"],
  ['size = 1\nlabel = file("a")', "calls a function"],
  ["size = 1 + 1", "has more than literals"],
  ['size = 1\nlabel = "%{ if true }a%{ endif }"', "has more than literals"],
  ["size = 1\ncount = 2", "uses count"],
  ["", "leaves out size"],
  ['size = "big"', "gives size a value of another type"],
  ["size = 9007199254740993", "gives size a value of another type"],
  ["size = 1\ndisk {}\ndisk {}", "gives disk a value of another type"],
  ['size = 1\nmade = "a"', "sets made, which is not an input"],
  ["size = acme_thing.b.made", "gives size a value of another type"],
  ["size = acme_thing.b.colour", "reads acme_thing.b.colour"],
  ["size = acme_thing.c.size", "refers to acme_thing.c"],
  ["size = acme_thing.a.size", "refers to itself"],
  ["size = local.a\n}\nlocals {\na = local.a", "is too long"],
  ['size = 1\nlabel = local.a\n}\nlocals {\na = "a${local.a}"', "is too long"],
  [`size = ${"[".repeat(9999)}`, "nests too deeply"],
  ['size = 1\n}\nresource "other_thing" "a" {', "which is not in this package"],
])("shows an example with %j as HCL, in every SDK", (body, reason) => {
  const code = thing(body) + thing("size = 1", "b");
  const { description, reasons } = convert([thing("size = 1"), code]);
  expect(reasons).toEqual([expect.stringContaining(reason)]);
  expect(inLanguage(description, "python")).toContain(`HCL.*\n\n\`\`\`hcl\n${code}\`\`\``);
});

it("keeps the value of any text", () => {
  const unit = fc.constantFrom(..."a$%{}`\\\"'\n\té", "```", "${", "*/");
  fc.assert(
    fc.property(fc.string({ unit }), (value) => {
      fc.pre(!/\{\{%|\$\$\{|%%\{/.test(value));
      const quoted = JSON.stringify(value).replace(/([$%])\{/g, "$1$1{");
      const { description } = convert([thing(`size = 1\nlabel = ${quoted}`)]);
      const program = inLanguage(description).split("\n").slice(2, -1).join("\n");
      const made: unknown[] = [];
      const Thing = class {
        constructor(_: string, { label }: any) {
          made.push(label);
        }
      };
      new Function("acme", program)({ Thing });
      expect(made).toEqual([value]);
    }),
  );
});
