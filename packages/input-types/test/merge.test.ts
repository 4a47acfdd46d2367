import { propertyRuns } from "@corbel/testkit";
import { secret, unknown } from "@corbel/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fillComputed, mergeFound, t } from "../src/index.ts";
import { draws, models, picker } from "./described.ts";

const merge = (type, stored, found, options = {}) =>
  mergeFound({ x: type }, { x: stored }, { x: found }, options).x;
const runs = { numRuns: propertyRuns(400) };

test("what a service reorders, respells, hides or fills in stays exactly as stored", () =>
  fc.assert(
    fc.property(models("required", "optional", "computed", "writeOnly"), draws, (model, drawn) => {
      const pick = picker(drawn);
      const stored = model.make(pick);
      const found = model.respell(stored, pick, true);
      expect(merge(model.type, stored, found)).toBe(stored);
    }),
    runs,
  ));

test("a respelled value keeps the stored spelling, in outputs too", () =>
  fc.assert(
    fc.property(models("required", "optional"), draws, fc.boolean(), (model, drawn, fill) => {
      const pick = picker(drawn);
      const stored = model.make(pick);
      expect(merge(model.type, stored, model.respell(stored, pick), { fill })).toBe(stored);
    }),
    runs,
  ));

test("drift in what is read back is never lost", () =>
  fc.assert(
    fc.property(models("required"), draws, fc.nat(15), fc.boolean(), (model, drawn, at, fill) => {
      const stored = model.make(picker(drawn));
      const pick = picker(drawn.with(at, drawn[at]! + 1));
      const found = model.respell(model.make(pick), pick);
      expect(model.meaning(merge(model.type, stored, found, { fill }))).toBe(model.meaning(found));
    }),
    runs,
  ));

const Server = t.object("Server", {
  host: t.string(),
  port: t.integer().optional(),
  scheme: t.string().default("https"),
  password: t.string().optional(),
  token: t.string().optional().writeOnly(),
});
const a = { host: "a", scheme: "https", password: secret("first") };
const b = { host: "b", scheme: "https", port: 1, password: secret("second") };

test.each([
  ["a field that is left out stays", Server, a, { host: "z" }, { ...a, host: "z" }],
  ["undefined removes one", Server, b, { port: undefined }, { ...b, port: undefined }],
  ["or gives its default", Server, a, { scheme: undefined }, a],
  ["one that was never set is not taken", Server, a, { port: 443 }, a],
  [
    "a write-only one is not read back",
    Server,
    { ...a, token: "t" },
    { token: "***" },
    { ...a, token: "t" },
  ],
  ["a map's keys are all read", t.map(t.string()), { k: "v" }, { j: "v" }, { j: "v" }],
  ["a secret that drifts is secret", t.string(), secret("a"), "b", secret("b")],
  ["free-form nulls are kept", t.json(), { k: 1 }, { k: null }, { k: null }],
  ["a registered list", t.ref("StringArrayInput"), [secret("a")], ["a"], [secret("a")]],
  [
    "a new member is taken whole",
    t.set(Server),
    [],
    [{ host: "z", port: 1, token: "*" }],
    [{ host: "z", port: 1 }],
  ],
])("%s", (_name, type, stored, found, expected) => {
  expect(merge(type, stored, found)).toEqual(expected);
});

test.each([t.array(Server), t.set(Server)])("a member keeps its own password (%#)", (type) => {
  const [one, two] = [
    { ...a, password: "first" },
    { ...b, password: "second" },
  ];
  expect(merge(type, [one, two], [{ host: "b" }])).toEqual([two]);
  expect(merge(type, [one, two], [{ host: "b", port: 2 }])).toEqual([{ ...two, port: 2 }]);
});

test("one found member does not stand for two stored ones", () => {
  const [any, one] = [
    { host: "a", scheme: "https" },
    { host: "a", scheme: "https", port: 1 },
  ];
  expect(merge(t.set(Server), [any, one], [one, { ...one, port: 5 }])).toEqual([any, one]);
  expect(merge(t.set(Server), [any, one], [one])).toHaveLength(1);
});

test("outputs take what was filled in, and an import takes all but write-only fields", () => {
  expect(merge(Server, a, { port: 443 }, { fill: true })).toEqual({ ...a, port: 443 });
  expect(mergeFound({ x: Server }, undefined, { x: { host: "a", port: 1, token: "***" } })).toEqual(
    { x: { host: "a", port: 1 } },
  );
});

test("a complete value lacks what it leaves out", () => {
  const stored = { host: "a", scheme: "https", token: "t" };
  expect(merge(Server, stored, { host: "a", port: 1 }, { complete: true })).toEqual({
    host: "a",
    scheme: "https",
  });
});

test("another member of a union inherits nothing", () => {
  const member = (kind: string) => t.object(kind, { kind: t.literal(kind), key: t.string() });
  const Auth = t.union([member("a"), member("b")]);
  expect(merge(Auth, { kind: "b", key: "k" }, {})).toEqual({ kind: "b", key: "k" });
  expect(merge(Auth, { kind: "b", key: "k" }, { kind: "a" })).toEqual({ kind: "a" });
});

test("a found value that contains itself is refused", () => {
  const loop: any = {};
  loop.self = loop;
  expect(() => merge(t.json(), {}, loop)).toThrow("contains itself");
});

test("computed fields are filled at any depth, and given ones are left", () => {
  const Disk = t.object("Disk", { id: t.string().computed(), note: t.string().optional() });
  const fields = { zone: t.string().computed(), disks: t.array(Disk), spare: Disk.optional() };
  const given = { disks: [{ id: "given" }, secret({}), unknown()] };
  expect(fillComputed(fields, given, (path) => path.join("/"))).toEqual({
    zone: "zone",
    disks: [{ id: "given" }, secret({ id: "disks/1/id" }), unknown()],
  });
});
