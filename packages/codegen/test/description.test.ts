import { hostileText } from "@corbel/testkit";
import fc from "fast-check";
import { expect, it } from "vitest";
import { cleanText, renderDescription } from "../src/index.ts";

const render = (text: string) => renderDescription(text, { language: "python", fence: "python" });
const fence = (language: string, code = "code") => `\`\`\`${language}\n${code}\n\`\`\``;
const lines = (...parts: string[]) => parts.join("\n");

const examples = lines(
  "Intro.\n",
  "{{% examples %}}\n## Examples",
  "{{% example %}}\n### Both",
  fence("typescript"),
  fence("python"),
  "{{% /example %}}",
  "{{% example %}}\n### Only Go",
  fence("go"),
  "{{% /example %}}",
  "{{% /examples %}}\n",
  "## Import",
  fence("sh"),
);

it("keeps the language's own examples, and drops those left without code", () => {
  expect(render(examples)).toBe(
    lines("Intro.\n", "## Examples", "### Both", fence("python"), "\n## Import", fence("sh")),
  );
  expect(renderDescription(examples, { language: "java", fence: "java" })).toBe(
    lines("Intro.\n", "## Import", fence("sh")),
  );
});

it("reads CRLF as it reads LF", () => {
  expect(render(examples.replaceAll("\n", "\r\n"))).toBe(render(examples));
});

it("picks from a code chooser", () => {
  const [start, end] = ["Start", "End"].map((word) => `<!--${word} PulumiCodeChooser -->`);
  const fences = ["typescript", "python", "yaml", "hcl"].map((language) => fence(language));
  expect(render(lines("A", start!, ...fences, end!, "B"))).toBe(lines("A", fence("python"), "B"));
  const withOther = lines(start!, ...fences, end!, fence("hcl"));
  expect(render(withOther)).toBe(lines(fence("python"), fence("hcl")));
});

it("keeps data outside examples, such as a JSON policy", () => {
  const text = lines(fence("json"), fence("yaml"), fence(""));
  expect(render(text)).toBe(text);
  expect(render(lines(fence("go"), fence("python"), fence("yaml")))).toBe(fence("python"));
});

it("leaves markers inside a fence, and ticks inside a line", () => {
  const text = lines("Use ```go``` here.", fence("python", "{{% example %}}"));
  expect(render(text)).toBe(text);
});

it("resolves spans, whose values hold bare quotes", () => {
  const span = (attributes: string) => `<span ${attributes}>fallback</span>`;
  expect(render(span('pulumi-lang-nodejs=""aB"" pulumi-lang-python=""a_b""'))).toBe('"a_b"');
  expect(render(span('pulumi-lang-python="`a_b`" pulumi-lang-go="AB"'))).toBe("`a_b`");
  expect(render(span('pulumi-lang-go="AB"'))).toBe("fallback");
});

it("names references", () => {
  const text = "See {{% ref #/resources/a:index:Thing %}}.";
  expect(render(text)).toBe("See Thing.");
  expect(renderDescription(text, { language: "go", fence: "go", nameOf: () => "$&" })).toBe(
    "See $&.",
  );
});

it("leaves no control character, and nothing that is not Unicode", () => {
  fc.assert(
    fc.property(fc.oneof(hostileText(), fc.string({ unit: "binary" })), (text) => {
      expect(render(`${text}\ud800\r\0`)).not.toMatch(/[^\P{Cc}\n\t]|\p{Cs}|[\u2028\u2029\ufeff]/u);
    }),
  );
  expect(cleanText("größe\r\n名前\t😀")).toBe("größe\n名前\t😀");
});

it.each([
  "```x ",
  "{{% example %}}",
  '<span pulumi-lang-a="',
  "{{% ref x",
  " ```\n",
  "`",
  "{{%   ",
])(
  "gets through a megabyte of %j",
  (piece) => {
    // Quadratic work would run into the test's time limit.
    const text = piece.repeat(2 ** 20 / piece.length);
    expect(render(text).length).toBeLessThanOrEqual(text.length);
  },
  20_000,
);
