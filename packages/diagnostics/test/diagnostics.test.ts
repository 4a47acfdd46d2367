import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  type Diagnostic,
  DiagnosticError,
  defineCatalogue,
  didYouMean,
  formatPath,
  hasErrors,
  isDiagnosticError,
  renderDiagnostics,
} from "../src/index.ts";

const finding: Diagnostic = {
  code: "menu/unknown-dish",
  severity: "error",
  message: "No such dish.",
  path: ["orders", 0, "a.b"],
  hint: 'Did you mean "soup"?',
  location: { file: "a, b.json", line: 12, column: 9, length: 6, lineText: '\t"a.b": "suop"' },
};

test("a catalogue gives the code, and keeps its own copy of the path", () => {
  const diagnostic = defineCatalogue("menu", {
    late: {
      severity: "warning",
      summary: "Late.",
      message: (minutes: number) => `${minutes} late`,
    },
  });
  const path = ["orders"];
  const made = diagnostic("late", path, 5);
  path.push("more");
  expect(made).toEqual({
    code: "menu/late",
    severity: "warning",
    message: "5 late",
    path: ["orders"],
  });
  expect([hasErrors([made]), hasErrors([made, finding])]).toEqual([false, true]);
});

test("a path quotes keys that are not names", () => {
  expect(formatPath(["", "a", 1, "with-dash", "$ref"])).toBe('[""].a[1]["with-dash"].$ref');
});

test("an error tells its findings, and is recognised by tag", () => {
  const error = new DiagnosticError(finding);
  expect(error.message).toBe(
    'a, b.json:12:9: orders[0]["a.b"]: No such dish. Did you mean "soup"?',
  );
  expect([error, new Error(), null].map(isDiagnosticError)).toEqual([true, false, false]);
});

describe("rendering", () => {
  test("text has a code frame", () => {
    expect(renderDiagnostics([finding]).split("\n")).toEqual([
      "a, b.json:12:9: error menu/unknown-dish: No such dish.",
      '  12 | \t"a.b": "suop"',
      "     | \t       ^^^^^^",
      '  at orders[0]["a.b"]',
      '  Did you mean "soup"?',
    ]);
  });

  test("a long line is shown around the column", () => {
    const lineText = `${"a".repeat(5000)}X${"b".repeat(5000)}`;
    const location = { file: "f", line: 1, column: 5001, lineText };
    const [, code, carets] = renderDiagnostics([{ ...finding, location }]).split("\n");
    expect(code!.length).toBeLessThan(140);
    expect(code![carets!.indexOf("^")]).toBe("X");
  });

  test("github annotations are escaped, and JSON has no frame", () => {
    expect(
      renderDiagnostics([{ ...finding, path: [], hint: undefined, message: "5%" }], {
        format: "github",
      }),
    ).toBe("::error file=a%2C b.json,line=12,col=9,title=menu/unknown-dish::5%25");
    const [{ location }] = JSON.parse(renderDiagnostics([finding], { format: "json" }));
    expect(location).toEqual({ file: "a, b.json", line: 12, column: 9 });
  });

  test("users' text adds no line and no escape sequence", () => {
    const hostile = fc.string({ unit: fc.constantFrom("\n", "\r", "\u001b", "a", "::") });
    fc.assert(
      fc.property(hostile, (text) => {
        const location = { file: text, line: 1, column: 1, lineText: text };
        const all = [{ ...finding, message: text, hint: `.${text}`, path: [text], location }];
        expect(renderDiagnostics(all).split(/[\n\r]/)).toHaveLength(5);
        expect(renderDiagnostics(all)).not.toContain("\u001b");
        expect(renderDiagnostics(all, { format: "github" })).not.toMatch(/[\n\r]/);
      }),
    );
  });
});

describe("didYouMean", () => {
  test.each([
    ["propreties", "properties"],
    ["Required", "required"],
    ["requiredInput", "requiredInputs"],
    ["colour", undefined],
  ])("%s", (word, expected) => {
    const hint = didYouMean(word, ["required", "requiredInputs", "requiredOutputs", "properties"]);
    expect(hint).toBe(expected && `Did you mean "${expected}"?`);
  });

  test("finds any word from which one character is dropped", () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[a-z]{2,30}$/), fc.nat(), (word, seed) => {
        const slip = [...word].toSpliced(seed % word.length, 1).join("");
        expect(didYouMean(slip, ["0".repeat(word.length), word])).toBe(`Did you mean "${word}"?`);
      }),
    );
  });
});
