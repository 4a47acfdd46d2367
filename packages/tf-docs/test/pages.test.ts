import { expect, it } from "vitest";
import { documented, list, text } from "./support.ts";

const descriptions = (members: any) =>
  Object.fromEntries(
    Object.entries<any>(members).map(([token, one]) => [token.split(":").at(-1), one.description]),
  );

it.each(["", "docs/", "website/docs/"])("finds each member's page under %j", (root) => {
  const names = ["a", "b", "c", "d", "e", "f", "g", "left_out"];
  const files = {
    "resources/a.md": "A.",
    "r/acme_b.html.markdown": "B.",
    "r/other.html.md": "# Resource: acme\\_c\n\nC.",
    "r/several.markdown": "Two.\n\n## acme_d\n\n## acme_e",
    "r/misnamed.md": '´´´\nresource "acme_a" "a" {}\nresource "acme_f" "f" {}\n´´´',
    "r/left_out.md": "Unwanted.",
    "r/gone.md": "# acme_gone",
    "data-sources/a.md": "Finds A.",
    "cdktf/python/resources/g.md": "Repeated.",
  };
  const { schema, coverage } = documented(
    {
      resources: Object.fromEntries(names.map((name) => [`acme_${name}`, {}])),
      dataSources: { acme_a: {} },
    },
    Object.fromEntries(Object.entries(files).map(([path, page]) => [root + path, page])),
    { exclude: ["acme_left_out"] },
  );
  expect(descriptions(schema.resources)).toEqual({
    A: "A.",
    B: "B.",
    C: "C.",
    D: "Two.",
    E: "Two.",
    F: expect.stringContaining("acme.F("),
  });
  expect(descriptions(schema.functions).getA).toBe("Finds A.");
  expect(coverage).toMatchObject({
    resources: { total: 7, withPage: 6, described: 6 },
    withoutPage: ["acme:index/g:G"],
    unmatchedPages: [`${root}r/gone.md`],
  });
});

const declaring = (...names: string[]) =>
  `´´´hcl\n${names.map((name) => `resource "acme_${name}" "x" {}`).join("\n")}\n´´´`;
const firstWords = (names: string[], files: Record<string, string>) => {
  const resources = Object.fromEntries(names.map((name) => [`acme_${name}`, {}]));
  const { schema, coverage } = documented({ resources }, files);
  const words = Object.values<any>(schema.resources).map((one) => one.description?.split("\n")[0]);
  return { words, unmatched: coverage.unmatchedPages };
};

it.each([
  ["r/feed.md", "grant"],
  ["r/feeds.md", "grant"],
  ["r/feed.md", "feed_rule"],
])(
  "does not give %s, about a member that the provider lacks, to the %s that it uses",
  (path, used) => {
    const files = { [path]: `# acme_feed\n\nFeeds.\n\n${declaring(used, "feed")}` };
    expect(firstWords([used], files)).toEqual({ words: [undefined], unmatched: [path] });
  },
);

it("prefers a page that has a member in its headings to one that only uses it", () => {
  const files = { "r/a.md": `Uses.\n\n${declaring("grant")}`, "r/z.md": "Own.\n\n## acme_grant" };
  expect(firstWords(["grant"], files)).toEqual({ words: ["Own."], unmatched: ["r/a.md"] });
});

it("gives a page to each member in its examples whose name goes on from the file's", () => {
  const files = { "r/key_acl.md": `Both.\n\n${declaring("key", "key_acl_all", "key_acl_one")}` };
  const { words } = firstWords(["key", "key_acl_all", "key_acl_one"], files);
  expect(words).toEqual([undefined, "Both.", "Both."]);
});

it("reports an entry of a shared page once, and only if none of its members has it", () => {
  const page =
    "## acme_a\n\n## acme_b\n\n## Arguments\n\n* ´x´ - Of a.\n* ´y´ - Of b.\n* ´z´ - (Optional) No.";
  const resources = { acme_a: { x: text }, acme_b: { y: text } };
  expect(documented({ resources }, { "r/both.md": page }).coverage.unmatchedArguments).toEqual([
    { page: "r/both.md", line: 9, name: "z", reason: "unknown" },
  ]);
});

it("describes the settings from the provider's own page", () => {
  const page =
    "# Acme Provider\n\nHello.\n\n## Argument Reference\n\n* ´proxy´ - Via.\n  * ´url´ - Where.";
  const { schema } = documented(
    { config: { proxy: list({ url: text }, 1) }, resources: { acme_a: {} } },
    { "index.md": page, "r/a.md": "A." },
  );
  expect(schema.provider.description).toBe("Hello.");
  for (const { proxy } of [schema.config.variables, schema.provider.inputProperties]) {
    expect(proxy.description).toBe("Via.");
    expect(schema.types[proxy.$ref.slice("#/types/".length)].properties.url.description).toBe(
      "Where.",
    );
  }
});

const PAGE =
  "---\npage_title: A\n---\n\n# acme_a\n\nCafé.\n\n## Arguments\n\n* ´size´ - Big\n  and wide.\n* ´gone´ - (Optional) No.\n";
const read = (page: string | Buffer) =>
  documented({ resources: { acme_a: { size: text } } }, { "r/a.md": page });

it("reads a page the same with a byte order mark, trailing spaces and CRLF", () => {
  const clean = read(PAGE);
  expect(clean.coverage.unmatchedArguments).toEqual([
    { page: "r/a.md", line: 13, name: "gone", reason: "unknown" },
  ]);
  expect(read(`\ufeff${PAGE.replaceAll("\n", " \r\n")}`)).toEqual(clean);
});

it.each([
  ["not UTF-8", Buffer.from(PAGE, "latin1")],
  ["not UTF-8", Buffer.from("# acme_a", "utf16le")],
  ["larger than 4 MiB", "a".repeat(2 ** 22 + 1)],
  ["nest too deeply", `${"> ".repeat(20_000)}a`],
])("leaves out a page, and says that it is %s", (cause, page) => {
  expect(read(page).warnings).toMatchObject([
    {
      code: "tf-docs/unreadable-page",
      message: expect.stringContaining(cause),
      location: { file: expect.stringContaining("a.md") },
    },
    { code: "tf-docs/no-page-matches" },
  ]);
});

it("refuses a folder without pages", () => {
  expect(() => documented({}, { "index.md": "Hello." })).toThrow(
    "holds no documentation of a provider",
  );
});
