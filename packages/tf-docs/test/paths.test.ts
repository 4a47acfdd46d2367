import fc from "fast-check";
import { expect, it } from "vitest";
import { attribute, list, text, thing } from "./support.ts";

const one = (members: Parameters<typeof list>[0]) => list(members, 1);
const args = (body: string) => `# acme_thing\n\n## Argument Reference\n\n${body}`;

it.each([
  "* ´size´ - (Optional) Big.",
  "- ´size´ (Number, Sensitive) Big.",
  " *  ´size´   –  (Required)   Big.",
  "* ´size´: (Optional) Big.",
  "* ´size´ (Optional) - Big.",
  "* ´size´ -\n  (Required)\n  Big.",
  "- ´size´ ´(string: <required>)´ - Big.",
  "- **size** (Block List, Min: 1, Max: 1) Big. (see [below for nested schema](#x))",
  "* size - (Optional) Big.",
  "* ´size´ - (Optional), Big.",
  "* ´size´ - (Optional). Big.",
])("reads the entry %j", (entry) => {
  expect(thing({ size: text }, args(entry)).texts).toEqual({ size: "Big." });
});

it.each(["´a/b´", "´a´ / ´b´", "´a´ or ´b´", "´a´, ´gone´, and ´b´"])(
  "gives the entry for %s to each of those fields",
  (names) => {
    const page = args(`* ´c´ - Other.\n* ${names} - (Required) Who.`);
    expect(thing({ a: text, b: text, c: text }, page)).toMatchObject({
      texts: { a: "Who.", b: "Who.", c: "Other." },
      unmatched: [],
    });
  },
);

it.each(["´a´ and ´b´ are needed too.", "´a´, ´b´"])("takes %j for no entry", (item) => {
  const { texts } = thing({ a: text, b: text, c: text }, args(`* ´c´ - Other.\n* ${item}`));
  expect(Object.keys(texts)).toEqual(["c"]);
  expect(texts.c).toContain("`b`");
});

it("keeps what the brackets say besides, and a list of values", () => {
  const page = args(
    "* ´mode´ - (Optional, Forces new) One of:\n  * ´size´ - By size.\n* ´size´ - Big.",
  );
  expect(thing({ mode: text, size: text }, page).texts).toEqual({
    mode: "(Forces new) One of:\n\n* `size` - By size.",
    size: "Big.",
  });
});

const NAMESAKES = { name: text, disk: one({ name: text, boot_key: one({ name: text }) }) };
const TOP = "* ´name´ - Top.\n* ´disk´ - Disk.";
const DISK = "* ´name´ - Of disk.\n* ´boot_key´ - Key.";

it.each(
  Object.entries({
    sentences: `${TOP}\n\n---\n\nA ´disk´ block supports the following:\n\n${DISK}\n\n´boot_key´ supports:\n* ´name´ - Of key.`,
    "dotted headings": `${TOP}\n\n#### disk ####\n\n${DISK}\n\n#### disk.boot_key ####\n\n* ´name´ - Of key.`,
    "prose headings": `${TOP}\n\n### Acme Disk Options\n\n${DISK}\n\n### Settings of Boot Keys\n\n* ´name´ - Of key.`,
    "generated headings": `${TOP}\n\n### Nested Schema for ´disk´\n\nRequired:\n\n* ´name´ - Of disk.\n\nOptional:\n\n* ´boot_key´ - Key.\n\n### Nested Schema for ´disk.boot_key´\n\nRead-Only:\n\n* ´name´ - Of key.`,
    "indented lists": `${TOP}\n  * ´name´ - Of disk.\n  * ´boot_key´ - Key.\n    * ´name´ - Of key.`,
    "one space": `${TOP}\n * ´name´ - Of disk.\n * ´boot_key´ - Key.\n  * ´name´ - Of key.`,
    "dotted names": `${TOP}\n* ´disk.0.name´ - Of disk.\n* ´disk[0].boot_key´ - Key.\n* ´disk.#.boot_key.0.name´ - Of key.`,
    "main headings": `${TOP}\n\n## disk\n\n${DISK}\n\n## Nested Blocks\n\n### ´boot_key´\n\n* ´name´ - Of key.`,
  }),
)("finds blocks by %s", (_, body) => {
  expect(thing(NAMESAKES, args(body))).toMatchObject({
    unmatched: [],
    texts: {
      name: "Top.",
      disk: "Disk.",
      "disk.name": "Of disk.",
      "disk.bootKey": "Key.",
      "disk.bootKey.name": "Of key.",
    },
  });
});

const TWICE = { in: one({ filter: one({ key: text }) }), out: one({ filter: one({ key: text }) }) };
const filter = (lead: string, says: string) => `${lead} supports:\n\n* ´key´ - ${says}\n\n`;
const keys = ({ texts }: ReturnType<typeof thing>) => [
  texts["in.filter.key"],
  texts["out.filter.key"],
];

it("gives one block's text to every block of that name", () => {
  expect(keys(thing(TWICE, args(filter("A ´filter´ block", "Both."))))).toEqual(["Both.", "Both."]);
});

it.each(
  Object.entries({
    parent:
      filter("A ´filter´ block", "In.") +
      filter("A ´filter´ block, within the ´out´ block", "Out."),
    order: `´in´ supports:\n\n* ´filter´ - F.\n\n${filter("´filter´", "In.")}´out´ supports:\n\n* ´filter´ - F.\n\n${filter("´filter´", "Out.")}`,
    link: `### Filter\n\n* ´key´ - Out.\n\n### Filter\n\n* ´key´ - In.\n\n### in\n\n* ´filter´ - [See](#filter-1).\n\n### out\n\n* ´filter´ - [See](#filter).`,
    alias: `${filter("A ´filter´ block", "In.")}${filter("An ´exit´ block", "Out.")}´out´ supports:\n\n* ´filter´ - An ´exit´ block as defined above.`,
  }),
)("tells namesakes apart by their %s", (_, body) => {
  expect(keys(thing(TWICE, args(body)))).toEqual(["In.", "Out."]);
});

it("follows links down through namesakes that lie inside namesakes", () => {
  const side = one({ rule: one({ filter: one({ key: text }) }) });
  const group = (anchor: string, name: string, entry: string) =>
    `<a name="${anchor}"></a>The ´${name}´ block supports:\n\n* ${entry}\n\n`;
  const page = ["in", "out"].flatMap((at) => [
    group(at, at, `´rule´ - [See](#${at}_rule).`),
    group(`${at}_rule`, "rule", `´filter´ - [See](#${at}_filter).`),
  ]);
  page.push(
    group("out_filter", "filter", "´key´ - Out."),
    group("in_filter", "filter", "´key´ - In."),
  );
  const { texts } = thing({ in: side, out: side }, args(page.join("")));
  expect([texts["in.rule.filter.key"], texts["out.rule.filter.key"]]).toEqual(["In.", "Out."]);
});

it("finds a block's entries after an example of it", () => {
  const block = (name: string) =>
    `The ´${name}´ block supports:\n\nFor example:\n\n´´´\n${name} {}\n´´´\n\n* ´key´ - Of ${name}.\n\n`;
  const page = args(`* ´name´ - Top.\n\n${block("in")}${block("out")}`);
  const { texts } = thing({ name: text, in: one({ key: text }), out: one({ key: text }) }, page);
  expect(texts).toMatchObject({ name: "Top.", "in.key": "Of in.", "out.key": "Of out." });
  expect(texts.in).toContain("in {}");
});

it("does not take the rest of an interrupted list for that of a block which has none", () => {
  const fields = {
    auto: one({ size: text, care: one({ repair: text }), upgrade: text }),
    pool: one({ upgrade: text }),
  };
  const page =
    args(`* ´auto´ - Auto.\n\nThe ´auto´ block supports:\n\n* ´size´ - Big.\n* ´care´ - Care.

The ´care´ block supports:\n\n* ´repair´ - Mends.\n\n---\n\n* ´upgrade´ - Of auto.`);
  expect(thing(fields, page).texts["pool.upgrade"]).toBeUndefined();
});

it("gives no text where two groups could each be either block, and reports both", () => {
  const result = thing(TWICE, args(filter("´filter´", "One.") + filter("´filter´", "Other.")));
  expect(result).toMatchObject({ unmatched: ["7 key ambiguous", "11 key ambiguous"] });
  expect(result.texts).toEqual({});
});

it("gives the text of a block that the provider lacks to nothing", () => {
  const page = args(`* ´disk´ - Disk.
* ´colour´ - (Optional) Gone.

A ´tape´ block, within the ´disk´ block supports the following:

* ´name´ - Of tape.`);
  const result = thing(NAMESAKES, page);
  expect(result.texts).toEqual({ disk: "Disk." });
  expect(result.unmatched).toEqual(["6 colour unknown", "10 name ambiguous"]);
});

it.each([
  "* ´gpu´ - (Optional) Gone.\n\n### gpu\n",
  "* ´gpu´ - (Optional) Gone.\n\n### ´gpu´ Arguments\n",
  "* ´gpu_card´ - (Optional) Gone.\n\n### GPU Card\n",
  "\n### gpu Configuration Block\n",
  "\nA ´gpu´ block supports the following:\n",
])("nor to the member's own fields of those names, after %j", (cue) => {
  const page = args(`* ´name´ - Top.\n${cue}\n* ´size´ - (Optional) Of GPU.\n* ´kind´ - Of GPU.`);
  expect(thing({ name: text, size: text, kind: text }, page).texts).toEqual({ name: "Top." });
});

it("does not take a value for the field of that name", () => {
  const page = args(
    "* ´mode´ - (Required) One of:\n\n* ´read´ - Value.\n* ´read´ - (Optional) Field.",
  );
  expect(thing({ mode: text, read: text }, page).texts.read).toBe("Field.");
});

it("gives the time limits of operations to the timeouts block alone", () => {
  const page = args("* ´name´ - Top.\n\n## Timeouts\n\n* ´create´ - Limit.");
  const fields = { name: text, create: text };
  expect(thing(fields, page).texts).toEqual({ name: "Top." });
  const { texts } = thing({ ...fields, timeouts: one({ create: text }) }, page);
  expect([texts.create, texts["timeouts.create"]]).toEqual([undefined, "Limit."]);
});

it("leaves a shared type alone where the blocks that share it differ", () => {
  const fields = { in: one({ key: text, unit: text }), out: one({ key: text, unit: text }) };
  const page = args(
    ["in", "out"]
      .map((name) => `### ${name}\n\n* ´key´ - Of ${name}.\n* ´unit´ - Same.\n\n`)
      .join(""),
  );
  const same = { typeName: "Port" };
  const { texts } = thing(fields, page, {
    resources: { acme_thing: { fields: { in: same, out: same } } },
  });
  expect(texts).toEqual({ "in.unit": "Same.", "out.unit": "Same." });
});

it("describes an input as an argument, and an output as an attribute", () => {
  const page = args(`* ´a´ - Wanted.\n* ´b´ - Wanted.

## Attributes Reference

* ´a´ - Got.\n* ´b´ - See Argument Reference above.\n* ´c´ - Made.`);
  const { resource } = thing(
    { a: text, b: text, c: attribute("string", { computed: true }) },
    page,
  );
  const of = (properties: any) =>
    Object.values<any>(properties).map(({ description }) => description);
  expect(of(resource.inputProperties)).toEqual(["Wanted.", "Wanted."]);
  expect(of(resource.properties)).toEqual(["Got.", "Wanted.", "Made."]);
});

it("puts a callout on what it is about", () => {
  const page = args(`* ´name´ - Top.

-> Costs money.

* ´disk´ - Disk.

!> This resource is slow.

The ´disk´ block supports:

* ´name´ - Of disk.

~> **Note:** A ´disk´ needs a ´name´.`);
  const { texts, resource } = thing(NAMESAKES, page);
  expect(resource.description).toBe("> **Warning:** This resource is slow.");
  expect(texts).toEqual({
    name: "Top.\n\n> **Note:** Costs money.",
    disk: "Disk.\n\n> **Note:** A `disk` needs a `name`.",
    "disk.name": "Of disk.",
  });
});

type Tree = { [key: string]: Tree | null };
const key = fc.constantFrom("aa", "bb", "cc");
const treeOf = (depth: number): fc.Arbitrary<Tree> =>
  fc.dictionary(key, depth === 0 ? fc.constant(null) : fc.option(treeOf(depth - 1), { freq: 3 }), {
    minKeys: 1,
  });

it("never puts text on another property, however many blocks share a name", () => {
  const fieldsOf = (tree: Tree): any =>
    Object.fromEntries(
      Object.entries(tree).map(([name, inner]) => [name, inner ? one(fieldsOf(inner)) : text]),
    );
  const leads = fc.constantFrom(
    (path: string[]) => `A ´${path.at(-1)}´ block supports the following:`,
    (path: string[]) => `### ${path.at(-1)}`,
    (path: string[]) => `### Nested Schema for ´${path.join(".")}´`,
  );
  fc.assert(
    fc.property(treeOf(2), leads, fc.boolean(), (tree, lead, isDepthFirst) => {
      let page = "";
      const waiting: [string[], Tree][] = [[[], tree]];
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        const [path, block] = next;
        const entries = Object.keys(block).map(
          (name) => `* ´${name}´ - At ${[...path, name].join(".")}\n`,
        );
        page += `${path.length > 0 ? lead(path) : ""}\n\n${entries.join("")}\n`;
        const inner = Object.entries(block).flatMap(([name, one]) =>
          one ? [[[...path, name], one] as [string[], Tree]] : [],
        );
        waiting[isDepthFirst ? "unshift" : "push"](...inner);
      }
      const { texts, unmatched } = thing(fieldsOf(tree), args(page));
      for (const [path, says] of Object.entries(texts)) expect(says).toBe(`At ${path}`);
      for (const name of Object.keys(tree)) expect(texts).toHaveProperty(name);
      if (lead(["x"]).includes("Nested")) expect(unmatched).toEqual([]);
    }),
  );
});
