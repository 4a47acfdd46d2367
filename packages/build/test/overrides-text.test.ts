import { readDocument } from "@corbel/schema";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { overridesText } from "../src/bridged/overrides-text.ts";

test("names and defaults that look like YAML stay text, also in a YAML 1.1 tool", () => {
  const words = ["on", "NO", "y", "null", "~", "<<", "0o17", "1_000", "1:30", "2001-01-01", "*a"];
  const fields = [...words, "a: #b\n c", "", "{a}", "a,b"].map((word) => [
    word,
    { name: word, default: { value: word, env: [word] } },
  ]);
  const overrides = { resources: { "*": { fields: Object.fromEntries(fields) } } };
  const text = overridesText(overrides, "overrides.yaml", "acme");
  expect(readDocument(Buffer.from(text), "overrides.yaml").value).toEqual(overrides);
  expect(parse(text, { version: "1.1" })).toEqual(overrides);
});
