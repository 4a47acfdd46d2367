import { describe, expect, test } from "vitest";
import { FORMATS, pages, ref, shouting, string, words } from "./support.ts";

const object = (properties) => ({ type: "object", properties });

describe.each(FORMATS)("in %s", (format) => {
  const site = (spec, emitters: any[] = []) => pages(spec, { format, emitters });
  const read = (html) => words(html).replaceAll(" · ", " ");

  test("properties are marked, and a secret's default is not shown", () => {
    const { box } = site({
      resources: {
        "acme:index:Box": {
          inputProperties: {
            a: { type: "integer", default: 3, defaultInfo: { environment: ["A"] } },
            key: { ...string, secret: true, default: "hunter2" },
            old: { ...string, deprecationMessage: "Use a." },
            region: { ...string, willReplaceOnChanges: true },
            zone: string,
          },
          requiredInputs: ["zone"],
          properties: {
            a: { type: "integer", secret: true },
            zone: { ...string, replaceOnChanges: true },
          },
          required: ["a"],
        },
      },
    });
    expect(read(box).replace(/.*?Inputs /, "")).toBe(
      "zone string required replaces a integer Default: the variable A, or else 3. " +
        "key string secret Default: a secret value. old string deprecated Deprecated. Use a. " +
        "region string replaces Outputs Pulumi gives it an ID and a URN, besides these. a integer always set secret These inputs are outputs too: zone.",
    );
  });

  test("the provider's page has its settings, and a resource's its methods", () => {
    const self = { __self__: { $ref: "#/resources/acme:index:Box" } };
    const { provider, box, count } = site({
      config: { variables: { token: { ...string, secret: true } }, defaults: ["token"] },
      resources: {
        "acme:index:Box": { isComponent: true, methods: { open: "acme:index:Box/open" } },
      },
      functions: {
        "acme:index:Box/open": {
          inputs: object({ ...self, how: string }),
          outputs: object({ lid: string }),
        },
        "acme:index:count": {
          outputs: { type: "array", items: { oneOf: [string, { type: "number" }] } },
        },
      },
    });
    expect(read(provider)).toContain(
      "pulumi config set acme:KEY VALUE. token string required secret",
    );
    expect(read(box)).toContain("Methods open Inputs how string Outputs lid string");
    expect(read(count)).toContain("One value: list of (string or number).");
  });

  test("a recursive type is described once", () => {
    const { box } = site({
      types: {
        "acme:index:Rule": object({
          all: { type: "array", items: ref("Rule") },
          mode: ref("Mode"),
        }),
        "acme:index:Mode": { ...string, enum: [{ name: "Fast", value: "f" }] },
      },
      resources: { "acme:index:Box": { inputProperties: { rule: ref("Rule") } } },
    });
    expect(read(box)).toMatch(
      /Types Rule all list of Rule mode Mode Mode One of these string values: Fast "f"$/,
    );
    expect(box!.match(/href="#rule"/g)).toHaveLength(2);
  });

  test("types that overflow a page, and unused ones, are on pages of their own", () => {
    const chain = Array.from({ length: 1200 }, (_, at) => [
      `acme:index:T${at}`,
      object({ next: ref(`T${(at + 1) % 1200}`) }),
    ]);
    const all = site({
      types: { ...Object.fromEntries(chain), "acme:index:Unused": object({}) },
      resources: { "acme:index:Box": { inputProperties: { first: ref("T0") } } },
    });
    const counts = ["box", "types", "types-part-2"].map(
      (page) => all[page]!.match(/ id="(t\d+|unused)"/g)!.length,
    );
    expect(counts).toEqual([500, 500, 201]);
    expect(all.box).toMatch(/href="types[\w-]*\.\w+#t500"/);
  });

  test("file names are distinct on any disk, and clear of the site's own", () => {
    const tokens = [
      "index:Index",
      "index:Prn",
      "assets:A",
      "com1:A_b",
      "com1:A__b",
      "a/b:C",
      "a-b:C",
      `x:${"L".repeat(300)}`,
    ];
    const all = site({
      resources: Object.fromEntries(tokens.map((token) => [`acme:${token}`, {}])),
    });
    expect(Object.keys(all).filter((path) => !/index$|^assets\//.test(path))).toEqual([
      ...[
        "provider",
        "index_2",
        "prn___",
        "a-b/c",
        "a-b_2/c",
        "assets_2/a",
        "com1___/a-b",
        "com1___/a-b_2",
      ],
      `x/${"l".repeat(80)}`,
    ]);
  });

  test("an emitter's names come from referenceNames, or else from publicNames", () => {
    const spec = { resources: { "acme:index:Box": { inputProperties: { size: string } } } };
    const referenceNames = () => ({
      label: "Lua",
      of: ({ inputs }) => ({
        from: "rock",
        names: ["new_box"],
        properties: inputs.map((property) => ({ property, name: "sz" })),
      }),
    });
    const { box } = site(spec, [shouting("ruby"), { ...shouting("lua"), referenceNames }]);
    expect(read(box)).toMatch(/ruby BOX Lua new_box from rock Inputs .*SIZE.*sz/);
  });
});
