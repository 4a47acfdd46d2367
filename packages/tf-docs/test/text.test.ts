import { expect, it } from "vitest";
import { attribute, documented, inLanguage, list, text, thing, ticks } from "./support.ts";

const FIELDS = { max_size: text, mode: text, rule: list({ dest_port: text }) };
const intro = (page: string, overrides?: any) =>
  thing(FIELDS, `# acme_thing\n\n${page}`, overrides).resource.description;

it("gives names as each SDK spells them, after overrides", () => {
  const overrides = {
    resources: {
      acme_thing: { token: "acme:net/widget:Widget", fields: { max_size: { name: "byteLimit" } } },
    },
  };
  const description = intro(
    "An ´acme_thing´ has ´max_size´, and max_size bounds ´rule.0.dest_port´.",
    overrides,
  );
  expect(["nodejs", "python", "go"].map((language) => inLanguage(description, language))).toEqual([
    "An `acme.net.Widget` has `byteLimit`, and byteLimit bounds `rules.destPort`.",
    "An `acme.net.Widget` has `byte_limit`, and byte_limit bounds `rules.dest_port`.",
    "An `net.Widget` has `ByteLimit`, and ByteLimit bounds `Rules.DestPort`.",
  ]);
});

it.each([
  "Possible values are ´rule´ and ´max_size´.",
  "When ´mode´ is ´max_size´, it stops.",
  "One of ´fast_path´, ´max_size´ or ´slow_path´.",
  'Pass "max_size" to <https://example.com/max_size> or /etc/max_size.',
])("leaves the values in %j", (sentence) => {
  expect(intro(sentence)).toBe(ticks(sentence));
});

it("tells a data source from the resource of the same name", () => {
  const page =
    "Use the ´acme_thing´ data source to find an ´acme_thing´, then run ´terraform apply´.";
  const { schema } = documented(
    { resources: { acme_thing: {} }, dataSources: { acme_thing: {} } },
    { "r/thing.md": page },
  );
  expect(inLanguage(schema.resources["acme:index/thing:Thing"].description, "python")).toBe(
    "Use the `acme.get_thing` data source to find an `acme.Thing`, then run `pulumi up`.",
  );
});

it("gives Pulumi's commands outside backticks too", () => {
  expect(intro("After 'terraform destroy' or terraform apply. Terraform plans ahead.")).toBe(
    "After 'pulumi destroy' or pulumi up. Terraform plans ahead.",
  );
});

it("keeps only the links that still lead somewhere", () => {
  expect(
    intro(
      "[a](https://a.test/x) [b](/docs/b) [c](../c.html) [d](#d) [e][1]\n\n[1]: https://e.test",
    ),
  ).toBe("[a](https://a.test/x) [b](https://www.terraform.io/docs/b) c d [e](https://e.test)");
});

it("does not let a page's text pass for Pulumi's markup, or a fence's for a heading", () => {
  expect(
    intro("{{% ref nothing %}}\n\n<!--Start PulumiCodeChooser -->\n\n´´´sh\n## Import\n´´´"),
  ).toBe("{{ % ref nothing %}}\n\n```sh\n## Import\n```");
});

it.each([
  ["´´´\n$ terraform import acme_thing.main a:b\n´´´", "$ pulumi import TOKEN main a:b"],
  ["´terraform import acme_thing.main a´", "$ pulumi import TOKEN main a"],
  [
    '´´´console\n% A=b terraform import \'acme_thing.main["x"]\' \\\n  "a b"\n´´´',
    '$ A=b pulumi import TOKEN main "a b"',
  ],
  [
    '´´´terraform\nimport {\n  to = acme_thing.main\n  id = "a"\n}\n´´´',
    '$ pulumi import TOKEN main "a"',
  ],
  [
    'Use an ´import´ block:\n\n´´´terraform\nimport {\n  to = acme_thing.b\n  id = "b"\n}\n´´´\n\n    terraform import acme_thing.a a',
    "$ pulumi import TOKEN a a",
  ],
])("turns %j into pulumi import", (section, command) => {
  expect(intro(`## Import\n\n${section}`)).toBe(
    `## Import\n\n\`\`\`sh\n${command.replace("TOKEN", "acme:index/thing:Thing")}\n\`\`\``,
  );
});

it("keeps emphasis that nests deeper than the parser's stack", () => {
  const deep = `${"*".repeat(12_000)}a${"*".repeat(12_000)}`;
  expect(intro(deep)).toBe(deep);
});

it("finds deprecations, but not in a mention of a deprecated value", () => {
  const { resource } = thing(
    {
      a: text,
      b: text,
      c: text,
      max_size: text,
      e: attribute("string", { optional: true, deprecated: true, deprecationMessage: "Its own." }),
    },
    `# acme_thing

!> This resource has been deprecated. Buy [another](https://a.test) instead.

## Argument Reference

* ´a´ - (Optional, **Deprecated** use ´max_size´ instead) Size.
* ´b´ - **Deprecated** Size. Use ´max_size´ instead.
* ´c´ - Mode. The value ´old´ is deprecated.
* ´e´ - (Deprecated) Size.`,
  );
  expect(resource.deprecationMessage).toBe(
    "This resource has been deprecated. Buy another instead.",
  );
  expect(Object.values<any>(resource.inputProperties).map((one) => one.deprecationMessage)).toEqual(
    ["use `maxSize` instead", "Use `maxSize` instead.", undefined, "Its own.", undefined],
  );
});

it("prefers an override to the page, and the page to the provider's schema", () => {
  const own = attribute("string", { optional: true, description: "Like `max_size`." });
  const { resource, texts } = thing(
    { a: own, b: own, max_size: own },
    "Page.\n\n## Arguments\n\n* ´a´ - Page.\n* ´b´ - Page.",
    {
      resources: {
        "acme_*": { description: "Mine.", fields: { a: { description: "My `max_size`." } } },
      },
    },
  );
  expect(resource.description).toBe("Mine.");
  expect(texts).toEqual({ a: "My `max_size`.", b: "Page.", maxSize: "Like `maxSize`." });
});
