import { propertyRuns } from "@corbel/testkit";
import { formatPropertyPath, secret, unknown } from "@corbel/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findChanges, t } from "../src/index.ts";
import { draws, models, picker } from "./described.ts";

const changes = (type, old, next) =>
  findChanges({ x: type }, { x: old }, { x: next }).map(
    ({ path, kind, replace }) => `${kind} ${formatPropertyPath(path)}${replace ? "!" : ""}`,
  );
const everyModel = models("required", "optional", "computed", "writeOnly");
const runs = { numRuns: propertyRuns(400) };

test("a value never differs from its reordered or respelled self", () =>
  fc.assert(
    fc.property(everyModel, draws, (model, drawn) => {
      const pick = picker(drawn);
      const value = model.make(pick);
      expect(changes(model.type, value, model.respell(value, pick))).toEqual([]);
    }),
    runs,
  ));

test("a real change is never missed, and each path is reported once", () =>
  fc.assert(
    fc.property(everyModel, draws, fc.nat(15), (model, drawn, at) => {
      const old = model.make(picker(drawn));
      const pick = picker(drawn.with(at, drawn[at]! + 1));
      const next = model.respell(model.make(pick), pick);
      const paths = findChanges({ x: model.type }, { x: old }, { x: next }).map(
        ({ path }) => `${path}`,
      );
      expect(paths.length > 0).toBe(model.meaning(old) !== model.meaning(next));
      expect(new Set(paths).size).toBe(paths.length);
    }),
    runs,
  ));

const Names = t.set(t.string());
const Rules = t.set(t.object("Rule", { port: t.integer().replaceOnChanges(), note: t.string() }));
const [ssh, web] = [
  { port: 22, note: "ssh" },
  { port: 80, note: "web" },
];
const Caseless = t.string().equals((a, b) => a.toLowerCase() === b.toLowerCase());

test.each([
  ["one new member", Names, ["b", "c"], ["a", "c", "b"], ["add x[0]"]],
  ["one member fewer", Names, ["a", "b", "c"], ["c", "a"], ["delete x[1]"]],
  ["an unknown member", Names, ["a"], [unknown(), "a"], ["add x[0]"]],
  ["a member that became secret", Names, ["a", "b"], ["b", secret("a")], []],
  ["a secret set", Names, secret(["a"]), secret(["b", "a"]), ["update x"]],
  ["a replacing set", Names.replaceOnChanges(), ["a"], ["a", "b"], ["add x[1]!"]],
  ["an edited member", Rules, [ssh, web], [ssh, { ...web, note: "" }], ["update x[1].note"]],
  [
    "one edited and moved",
    Rules,
    [ssh, web],
    [{ ...web, note: "" }, ssh],
    ["add x[0]", "delete x[1]"],
  ],
  ["a replacing edit", Rules, [ssh, web], [ssh, { ...web, port: 81 }], ["update x[1].port!"]],
  ["a list's order", t.array(t.string()), ["a", "b"], ["b", "a"], ["update x[0]", "update x[1]"]],
  ["a null that lengthens a list", t.json(), { a: [1] }, { a: [1, null] }, ["add x.a[1]"]],
  ["a null that leaves a list", t.json().replaceOnChanges(), [null], [], ["delete x[0]!"]],
  ["an unknown beside equals", Caseless, "a", unknown(), ["update x"]],
  ["a removal beside equals", Caseless.optional(), "a", null, ["delete x"]],
  ["an older type beside equals", Caseless, 7, "7", ["update x"]],
  ["secrets under equals", Caseless, secret("A"), secret("a"), []],
  ["equals in a union", t.union([t.integer(), Caseless]), "A", "a", []],
  ["JSON null and absent", t.jsonText(), '{"a":null}', "{}", ["update x"]],
  ["a JSON number and string", t.jsonText(), "1", '"n1e0"', ["update x"]],
  ["text that is not JSON", t.jsonText(), "{", "{ ", ["update x"]],
])("%s", (_name, type, old, next, expected) => {
  expect(changes(type, old, next)).toEqual(expected);
});

test("a large set does not compare every pair", () => {
  let calls = 0;
  const note = t.string().equals(() => ++calls > 0);
  const members = Array.from({ length: 2000 }, (_, port) => ({ port, note: "a" }));
  const respelled = members.map(({ port }) => ({ port, note: "b" })).reverse();
  expect(changes(t.set(t.object("Rule", { port: t.integer(), note })), members, respelled)).toEqual(
    [],
  );
  expect(calls).toBe(2000);
});

test("sets within sets do not take exponential time", () => {
  let calls = 0;
  const label = t.string().equals(() => ++calls < 0);
  const Tree = t.object("Tree", { label, children: t.set(t.lazy(() => Tree)) });
  const tree = (depth, leaf) =>
    depth === 0 ? { label: leaf, children: [] } : { label: "", children: [tree(depth - 1, leaf)] };
  expect(changes(Tree, tree(12, "a"), tree(12, "b"))).toHaveLength(1);
  expect(calls).toBe(1);
});
