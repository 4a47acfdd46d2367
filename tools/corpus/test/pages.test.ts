import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import { bindPackage } from "@corbel/schema";
import { schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPages, findFaults } from "../src/pages.ts";

test("each kind of fault is found", () => {
  const faults = findFaults([
    ["index.md", "[a](m/a.md#here) [b](m/a.md) [c](m/a.md#gone) [d](javascript:x) <b>"],
    ["m/a.md", '<a id="here"></a><a id="here"></a> [up](../index.md) [e](index.md)'],
    ["m/Lost.md", ""],
    ["assets/search-index.js", 'window.searchIndex = [["m/a.md", ["a_B"], ["Here"]]]'],
  ]);
  expect(faults).toEqual([
    "index.md has the tag <b>.",
    "m/a.md#here is there twice.",
    "m/Lost.md is not a portable name.",
    "index.md links to m/a.md#gone, which is not there.",
    "index.md links to javascript:x, which is not there.",
    "m/a.md links to index.md, which is not there.",
    "search links to m/a.md#property.ab, which is not there.",
    "Nothing links to m/Lost.md.",
  ]);
});

test("a schema of hostile names and text gives sound pages", () => {
  fc.assert(
    fc.property(schemaDocument({ dangling: true }), (document) => {
      const pkg = bindPackage(document, { allowDangling: true }).package!;
      expect(checkPages(pkg, [nodejsEmitter, pythonEmitter, goEmitter])).toEqual([]);
    }),
  );
});

test("a name long enough to wrap in the outline gives sound pages", () => {
  const token = "shop:index:OrderConfirmationMessageTemplate";
  const pkg = bindPackage({
    name: "shop",
    types: { [token]: { type: "object", properties: { text: { type: "string" } } } },
    resources: {
      "shop:index:Order": { inputProperties: { message: { $ref: `#/types/${token}` } } },
    },
  }).package!;
  expect(checkPages(pkg, [nodejsEmitter])).toEqual([]);
});
