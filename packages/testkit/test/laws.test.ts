import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  assertDependsOnOnlyOrders,
  assertEveryPropertyHasEntry,
  assertKeepsDependencies,
  assertKeepsSecrets,
  assertOnlyAffectedLeavesAreOutputs,
  assertRemoteIsNotBackFilled,
  assertRoundTrips,
  assertUnregisteredIsOneOutput,
  normalizeWire,
  propertyRuns,
  WIRE_UNKNOWN,
  wireLeaves,
  wireOutput,
  wireProperties,
  wireSecret,
} from "../src/index.ts";
import { isUnknown, membersOf, open, urnsIn } from "../src/wire/meaning.ts";

// Each law gets a small right implementation, and then ones with the faults that it guards against.

const mapValues = (object: any, change: (value: any) => any): any =>
  Array.isArray(object)
    ? object.map(change)
    : Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** Rebuilds each node from its marks and its rewritten contents. */
const rewrite = (rule: (opened: ReturnType<typeof open>) => any) =>
  function visit(node: any): any {
    const opened = open(node);
    const value = membersOf(opened.value).length ? mapValues(opened.value, visit) : opened.value;
    return rule({ ...opened, value });
  };

const withoutDependencies = rewrite(({ value, secret }) => (secret ? wireSecret(value) : value));
const entries = (properties: any): [string, string[]][] =>
  Object.entries(mapValues(properties, urnsIn));

/** The reason that a law gave, and the case that it shrank to. */
async function failure(law: Promise<void>): Promise<string> {
  const error = await law.then(
    () => expect.unreachable("The law held."),
    (error) => error,
  );
  return `${error.cause.message}\n${error.message}`;
}

describe("assertRoundTrips", () => {
  test("holds for a copy and for a change of spelling", async () => {
    await assertRoundTrips(structuredClone);
    await assertRoundTrips((properties) => normalizeWire(properties));
  });

  test.each([
    ["JSON text, which loses NaN and -0", (p: any) => JSON.parse(JSON.stringify(p))],
    ["assignment, which loses __proto__", (p: any) => Object.assign({}, p)],
    ["dropped dependencies", withoutDependencies],
  ])("fails for %s", async (_, convert) => {
    expect(await failure(assertRoundTrips(convert, { numRuns: 1000 }))).toContain("deep-equal");
  });
});

describe("assertKeepsSecrets", () => {
  test("holds when secrets stay or spread", async () => {
    await assertKeepsSecrets(withoutDependencies);
    await assertKeepsSecrets((properties) => mapValues(properties, wireSecret));
  });

  test("fails when a secret unknown becomes a plain one, and shrinks to that", async () => {
    const convert = rewrite(({ value, secret }) =>
      secret && !isUnknown(value) ? wireSecret(value) : value,
    );
    const report = await failure(assertKeepsSecrets(convert));
    expect(report).toContain("is no longer one");
    expect(/Counterexample: (.*)/.exec(report)![1]!.length).toBeLessThan(200);
  });

  test("fails when a container with a secret in it is flattened to text", async () => {
    const convert = (properties: any) =>
      mapValues(properties, (value) => (open(value).secret ? value : JSON.stringify(value)));
    expect(await failure(assertKeepsSecrets(convert))).toContain("is no longer one");
  });
});

test("assertKeepsDependencies wants each URN inside or handed back", async () => {
  await assertKeepsDependencies((properties) => ({ properties, dependencies: [] }));
  const handingBack = (pick: (properties: any) => string[]) =>
    assertKeepsDependencies((properties) => ({
      properties: withoutDependencies(properties),
      dependencies: pick(properties),
    }));
  await handingBack(urnsIn);
  const topLevelOnly = (p: any) => Object.values<any>(p).flatMap((v) => open(v).dependencies);
  expect(await failure(handingBack(topLevelOnly))).toContain("is lost");
});

test("assertEveryPropertyHasEntry fails when empty entries, or URNs, are left out", async () => {
  await assertEveryPropertyHasEntry(entries);
  const sparse = (properties: any) => entries(properties).filter(([, urns]) => urns.length > 0);
  expect(await failure(assertEveryPropertyHasEntry(sparse))).toContain("has no entry");
  const empty = (properties: any) => entries(mapValues(properties, () => null));
  expect(await failure(assertEveryPropertyHasEntry(empty))).toContain("is lost");
});

test("assertRemoteIsNotBackFilled fails when an empty map is filled", async () => {
  await assertRemoteIsNotBackFilled(({ properties }) => entries(properties));
  const law = assertRemoteIsNotBackFilled(({ properties, dependsOn }) =>
    Object.keys(properties).map((key) => [key, dependsOn] as const),
  );
  expect(await failure(law)).toContain("was given the resource's dependsOn");
});

test("assertDependsOnOnlyOrders fails when arguments are wrapped or ordering is lost", async () => {
  await assertDependsOnOnlyOrders(({ properties, dependsOn }) => ({
    properties,
    dependencies: dependsOn,
  }));
  const wrapping = assertDependsOnOnlyOrders(({ properties, dependsOn }) => ({
    properties: mapValues(properties, (value) =>
      wireOutput({ value, dependencies: [...dependsOn] }),
    ),
    dependencies: dependsOn,
  }));
  expect(await failure(wrapping)).toContain("deep-equal");
  const forgetting = assertDependsOnOnlyOrders(({ properties }) => ({
    properties,
    dependencies: [],
  }));
  expect(await failure(forgetting)).toContain("is lost");
});

describe("the laws about Outputs", () => {
  const OUTPUT = Symbol("output");
  const isOutput = (node: unknown) => node === OUTPUT;
  const affected = (leaf: ReturnType<typeof open>) =>
    leaf.secret || leaf.dependencies.length > 0 || isUnknown(leaf.value);
  const byLeaf = { isOutput, copy: rewrite((node) => (affected(node) ? OUTPUT : node.value)) };
  const whole = {
    isOutput,
    copy: (properties: any) =>
      mapValues(properties, (value) =>
        wireLeaves(value).some(affected) ? OUTPUT : byLeaf.copy(value),
      ),
  };

  test("one unknown may not hide a whole map", async () => {
    await assertOnlyAffectedLeavesAreOutputs(byLeaf);
    expect(await failure(assertOnlyAffectedLeavesAreOutputs(whole))).toContain("should not be");
    const raw = { isOutput, copy: (properties: any) => properties };
    expect(await failure(assertOnlyAffectedLeavesAreOutputs(raw))).toContain("should be an Output");
  });

  test("an unregistered type is not taken apart", async () => {
    await assertUnregisteredIsOneOutput(whole);
    expect(await failure(assertUnregisteredIsOneOutput(byLeaf))).toContain("should be one Output");
  });
});

describe("wire documents", () => {
  const kindsIn = (constraints: Parameters<typeof wireProperties>[0]) => {
    const text = JSON.stringify(fc.sample(wireProperties(constraints), 400));
    return new Set(text.match(/\b[0-9a-f]{32}\b|[0-9a-f]{8}-[0-9a-f-]{27}|"__proto__":|"":/g));
  };

  test("have the key, six signatures, seven sentinels and both awkward keys", () => {
    expect(kindsIn({}).size).toBe(1 + 6 + 7 + 2);
  });

  test("have none of what the constraints forbid", () => {
    const none = { secrets: false, outputValues: false, unknowns: false, assets: false };
    const keys = fc.constantFrom("a", "b");
    expect(kindsIn({ ...none, resourceReferences: false, byteStrings: false, keys }).size).toBe(0);
  });

  test("normalize to one envelope a node", () => {
    const nested = wireSecret(wireOutput({ dependencies: ["b", "a", "b"] }));
    expect(
      normalizeWire({ nested, bare: wireOutput({}), known: wireOutput({ value: null }) }),
    ).toEqual({
      nested: wireOutput({ secret: true, dependencies: ["a", "b"] }),
      bare: WIRE_UNKNOWN,
      known: null,
    });
  });
});

describe("propertyRuns", () => {
  afterEach(() => vi.unstubAllEnvs());

  test("scales with CORBEL_PROPERTY_RUNS", () => {
    vi.stubEnv("CORBEL_PROPERTY_RUNS", "");
    expect([propertyRuns(), propertyRuns(5)]).toEqual([100, 5]);
    vi.stubEnv("CORBEL_PROPERTY_RUNS", "2000");
    expect([propertyRuns(), propertyRuns(5)]).toEqual([2000, 100]);
    vi.stubEnv("CORBEL_PROPERTY_RUNS", "lots");
    expect(() => propertyRuns()).toThrow("must be a whole number");
  });

  test("is what the setup file gave fast-check", () => {
    expect(fc.readConfigureGlobal()).toMatchObject({ seed: 1, numRuns: propertyRuns() });
  });
});
