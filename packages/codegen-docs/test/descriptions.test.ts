import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { FORMATS, pages, ref, shouting, string, words } from "./support.ts";

const fence = (language, code = `${language} code`) => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const withDescription = (description) => ({
  resources: { "acme:index:Box": { description, inputProperties: { size: string } } },
});

describe.each(FORMATS)("in %s", (format) => {
  const page = (description) => pages(withDescription(description), { format }).box!;
  const tabs = (description) =>
    page(description)
      .split(/<details open>|class="tabs"/)
      .slice(1)
      .map((group) => group.match(/(?<=role="tab">|<summary>)[^<]+/g));

  test.each([
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)> and <!-- a comment",
    "[click](javascript:alert(1))",
    "[click](JaVaScRiPt:alert(1))",
    "<javascript:alert(1)>",
    "[click](data:text/html,x)",
  ])("%s stays text", (description) => {
    expect(words(page(description))).toContain(description);
  });

  test("only a link to the web is a link", () => {
    const html = page(
      "[a](https://a.test/x_(y)) [b](../b.html) [c](#c) [d](tel:1) ![e](https://e.test/e.png) " +
        "[f][f] https://g.test main.py\n\n[f]: java&#115;cript:alert(1)",
    );
    expect(html.match(/(?<=(?:href|src)=")(?!index\.)[^"]*/g)?.map(decodeURI)).toEqual([
      "https://a.test/x_(y)",
      "https://e.test/e.png",
      "https://g.test",
    ]);
  });

  const both = fence("typescript") + fence("python");
  test.each([
    `<!--Start PulumiCodeChooser -->\n${both}<!--End PulumiCodeChooser -->`,
    `Text.<!--Start PulumiCodeChooser -->\n${both.trim()}<!--End PulumiCodeChooser -->`,
    `{{% examples %}}\n## Example Usage\n{{% example %}}\n### One\n${both}{{% /example %}}\n{{% /examples %}}`,
    `{{< chooser language "typescript,python" >}}\n{{% choosable language "javascript,typescript" %}}\nRun:\n${fence("sh")}{{% /choosable %}}\n{{% choosable language python %}}\n${fence("python")}{{% /choosable %}}\n{{< /chooser >}}`,
    both.replaceAll("\n", "\r\n"),
    `- In a list:\n\n  ${both.replaceAll("\n", "\n  ")}`,
  ])("examples become tabs: %j", (description) => {
    expect(tabs(description)).toEqual([["TypeScript", "Python"]]);
    expect(page(description)).not.toMatch(/\{\{|Chooser|```/);
  });

  test("a marker or a repeated language ends a group of tabs, and other code is no tab", () => {
    const text = `${fence("go")}{{% /example %}}\n${both}${both}${fence("sh")}${fence("yaml")}`;
    expect(tabs(text)).toEqual([["Go"], ["TypeScript", "Python"], ["TypeScript", "Python"]]);
  });

  test("a heading stays in its language's tab, unless that is never closed", () => {
    const open = (language) => `{{% choosable language ${language} %}}\n## In ${language}\n`;
    const closed = ["go", "python"].map((one) => `${open(one)}{{% /choosable %}}\n`).join("");
    expect(tabs(closed)).toEqual([["Go", "Python"]]);
    expect(page(closed)).toMatch(/<h3>In go<.*<h3>In python</s);
    expect(page(open("go"))).toMatch(/<h2[^>]*>In go</);
  });

  test("a deprecation message can start with a list", () => {
    const resources = { "acme:index:Box": { deprecationMessage: "- a\n- b" } };
    expect(words(pages({ resources }, { format }).box!)).toContain("Deprecated. a b");
  });

  test("a union says which tag picks which type", () => {
    const [a, b] = [ref("A"), ref("B")];
    const discriminator = { propertyName: "kind", mapping: { "<a>": a.$ref, b: "acme:index:B" } };
    const rules = { type: "array", items: { oneOf: [a, b], discriminator } };
    const spec = {
      types: { "acme:index:A": { type: "object" }, "acme:index:B": { type: "object" } },
      resources: { "acme:index:Box": { inputProperties: { rules } } },
    };
    expect(words(pages(spec, { format }).box!)).toContain('Its kind is "<a>" for A, or "b" for B.');
  });

  test("a shortcode inside code is code", () => {
    expect(words(page(fence("text", "{{% example %}}")))).toContain("{{% example %}}");
  });

  test("import notes follow the inputs, and an unclosed fence swallows nothing", () => {
    const html = page("Intro.\n\n## Import\n\nBy name.\n\n# Example Usage\n\n```sh\nopen");
    expect(html.match(/(?<=<h2[^>]*>)[^<]+/g)).toEqual([
      "Example Usage",
      "Inputs",
      "Outputs",
      "Import",
    ]);
  });

  test("a reference is a link", () => {
    const html = page("See {{% ref #/resources/acme:index:Box/inputProperties/size %}}.");
    expect(html).toMatch(/See <a href="box\.\w+"><code>size<\/code><\/a>\./);
  });

  test("pages that share a description each get their own link from it", () => {
    const inputProperties = { a: { ...string, description: "{{% ref #/resources/acme:m:B %}}" } };
    const resources = { "acme:index:A": { inputProperties }, "acme:m:B": { inputProperties } };
    const site = pages({ resources }, { format });
    expect([site.a, site["m/b"]].map((html) => /"([^"]*b)\.\w+"/.exec(html!)?.[1])).toEqual([
      "m/b",
      "b",
    ]);
  });

  test("lists, tables and emphasis survive", () => {
    const html = page("3. *a*\n4. **b**\n\n| h |\n|---|\n| `x\\|y` |\n\n> ~~c~~");
    expect(html.replace(/\n|<\/?(?:p|thead|tbody|div)\b[^>]*>/g, "")).toContain(
      '<ol start="3"><li><em>a</em></li><li><strong>b</strong></li></ol>' +
        "<table><tr><th>h</th></tr><tr><td><code>x|y</code></td></tr></table><blockquote><s>c</s></blockquote>",
    );
  });

  test("endless nesting does not overflow the stack", () => {
    expect(page(`${"*a ".repeat(20_000)}core${" a*".repeat(20_000)}`)).toContain("core");
  });
});

test("a span has each language's text in the site, and its own in Markdown", () => {
  const spec = withDescription('Set <span pulumi-lang-ruby="`a_b`" pulumi-lang-x="y">`aB`</span>.');
  const emitters = [shouting("ruby"), shouting("lua")];
  expect(pages(spec, { format: "html", emitters }).box).toContain(
    '<span data-for="ruby">Set <code>a_b</code>.</span><span data-for="lua">Set <code>aB</code>.</span>',
  );
  expect(pages(spec, { emitters }).box).toContain("<p>Set <code>aB</code>.</p>");
});

/** GitHub's Markdown, by a reader that ends links and cells in other places than markdown-it. */
const asGitHub = (markdown) => marked.parse(markdown, { async: false });

test.each([
  "www.a.test/`<b>`",
  "www.a.test/`a [b](javascript:x)`",
  "www[](x).a.test/`<b>`",
  "| a | b |\n|-|-|\n| `\\\\\\|<b>` |",
])("code that another reader of Markdown takes for text is harmless: %j", (description) => {
  expect(pages(withDescription(description), {}, asGitHub).box).not.toMatch(/<b>|"javascript/);
});

test("text has nothing that a site generator would evaluate", () => {
  const text = "*a*{: onclick=x} {1 + 1} {{ a }} {% include a %} $a$ `{{ a }}` `{% a %}`";
  const spec = withDescription(text);
  expect(pages(spec, {}, String).box).not.toMatch(/(?<!\\)[{$]|\{%/);
  expect(words(pages(spec).box!)).toContain(text.replace(/[*`]/g, ""));
});

test("languages whose names differ only in signs are told apart", () => {
  const emitters = [shouting("c#"), shouting("c++")];
  const spec = withDescription('<span pulumi-lang-c#="A" pulumi-lang-c++="B">C</span>');
  const keys = pages(spec, { format: "html", emitters }).box!.match(/data-for="[^"]*"/g);
  expect(new Set(keys).size).toBe(2);
});

test("no description adds a tag or a link, and both formats show the same words", () => {
  const pieces = [
    ...[
      "<b>",
      "<b ",
      "</p>",
      "&lt;b>",
      "&#10;",
      "`",
      "``",
      "```",
      "~~~",
      "\\",
      "|",
      "|-|",
      "!",
      "[",
      "]",
    ],
    ...[
      "(javascript:x)",
      "www.a.test/",
      "`<b>`",
      "[a]: javascript:x",
      "[`a`](b)",
      "](https://a.test)",
      "{{% ref #/resources/acme:index:Box %}}",
      "{{% example %}}",
    ],
    ...["\n", "\n\n", "  \n", "    ", "\t", " ", "> ", "- ", "1. ", "### ", "#", "=", "a"],
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" })
    .map((all) => all.join(""));
  fc.assert(
    fc.property(text, (description) => {
      const inputProperties = { size: { ...string, description } };
      const spec = { resources: { "acme:index:Box": { inputProperties } } };
      const [markdown, html] = FORMATS.map((format) => pages(spec, { format }).box!);
      for (const page of [markdown!, html!, pages(spec, {}, asGitHub).box!])
        expect(page).not.toMatch(/<b\b|href="(?!index|box|http)/);
      const shown = (page) =>
        words(page)
          .replace(/^.*?size string/, "")
          .replaceAll(" ", "");
      expect(shown(markdown)).toBe(shown(html));
    }),
  );
});
