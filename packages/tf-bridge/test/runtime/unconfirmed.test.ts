import { mapBlock, toTerraform } from "@corbel/tf-values";
import { expect, test } from "vitest";
import { withoutUnconfirmed } from "../../src/runtime/unconfirmed.ts";
import { attribute, blockOf } from "./support.ts";

const sensitive = { optional: true, sensitive: true };
const login = blockOf({ user: attribute("string"), password: attribute("string", sensitive) });
const mapping = mapBlock(
  blockOf(
    {
      size: attribute("string"),
      env: attribute(["map", "string"], sensitive),
      key_wo: attribute("string", { optional: true, writeOnly: true }),
      key_wo_version: attribute("string"),
      engine_version: attribute("string"),
    },
    { admin: ["list", login, 1], reader: ["list", login] },
  ),
);

const holding = (readable: string, unreadable: string) =>
  toTerraform(mapping, {
    size: readable,
    engineVersion: readable,
    env: { TOKEN: unreadable },
    keyWoVersion: unreadable,
    admin: { user: readable, password: unreadable },
    readers: [{ user: readable, password: unreadable }],
  });

test("secrets at any depth, and a write-only value's version, go back to what was applied", () => {
  const [applied, wanted] = [holding("old", "old"), holding("new", "new")];
  expect(withoutUnconfirmed(mapping, wanted, { applied, wanted })).toEqual(holding("new", "old"));
});

test("a secret that was not to change keeps its stored form", () => {
  const [applied, wanted] = [holding("old", "same"), holding("new", "same")];
  const state = holding("new", "hash");
  expect(withoutUnconfirmed(mapping, state, { applied, wanted })).toEqual(state);
});
