import { cty, mapMembers } from "@corbel/cty";
import { formatPath } from "@corbel/diagnostics";
import { mapBlock, toInputs, toPulumi, toTerraform } from "@corbel/tf-values";
import { asset, secret, unknown } from "@corbel/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changesOf } from "../../src/runtime/changes.ts";
import { keepPrior, restoreIgnored } from "../../src/runtime/keep-prior.ts";
import { withPulumiNames } from "../../src/runtime/messages.ts";
import { staleOutputs } from "../../src/runtime/stale-outputs.ts";
import { attribute, blockOf, server } from "./support.ts";

const { mapping } = server();

/** Fills computed attributes, as a provider does: with text in a state, and unknowns in a plan. */
function filled(value: any, computed: any): any {
  return mapMembers(value, (member, key) =>
    key === "etag" || key === "rule_id" ? computed : filled(member, computed),
  );
}

function diff(
  oldInputs: any,
  inputs: any,
  { replacePaths = [] as any[], using = mapping, prior = oldInputs, planned = inputs } = {},
): string[] {
  const config = toTerraform(using, inputs);
  const plan = {
    action: replacePaths.length > 0 ? ("replace" as const) : ("update" as const),
    prior: { value: filled(toTerraform(using, prior), cty.string("known")) },
    config,
    inPlace: filled(toTerraform(using, planned), cty.unknown),
    replacePaths,
  };
  return changesOf(using, plan, { inputs, oldInputs }).map(
    ({ kind, path, replace }) => `${kind} ${formatPath(path)}${replace ? "!" : ""}`,
  );
}

describe("a detailed diff", () => {
  test("names leaves in Pulumi's terms, and no computed value", () => {
    const before = {
      sizeBytes: 1,
      tags: { a_b: "1", c: "2" },
      limit: { fromPort: 1 },
      steps: [{}, {}],
    };
    const after = {
      displayName: "x",
      tags: { a_b: "3", c: "2" },
      limit: { fromPort: 2 },
      steps: [{}],
    };
    expect(
      diff(before, after, { replacePaths: [["limit", 0, "from_port"], ["id"]] }).sort(),
    ).toEqual([
      "add displayName",
      "delete sizeBytes",
      "delete steps[1]",
      "update limit.fromPort!",
      "update tags.a_b",
    ]);
  });

  test("shows one new member of a shuffled set as one addition, at its index", () => {
    const ports = fc
      .uniqueArray(fc.nat(), { minLength: 1 })
      .chain((all) =>
        fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
      );
    fc.assert(
      fc.property(ports, ([[added, ...old], shuffled]) => {
        const inputs = (list: number[]) => ({ rules: list.map((fromPort) => ({ fromPort })) });
        const index = shuffled.indexOf(added!);
        expect(diff(inputs(old), inputs(shuffled))).toEqual([`add rules[${index}]`]);
        expect(diff(inputs(shuffled), inputs(old))).toEqual([`delete rules[${index}]`]);
        expect(diff(inputs([added!, ...old]), { ...inputs(shuffled), sizeBytes: 1 })).toEqual([
          "add sizeBytes",
        ]);
      }),
    );
  });

  test("takes an unknown member as new, and drift as a change of the whole set", () => {
    expect(diff({ zones: ["a"] }, { zones: ["a", unknown()] })).toEqual(["add zones[1]"]);
    expect(diff({ zones: ["a"] }, { zones: ["a"] }, { prior: { zones: ["b"] } })).toEqual([
      "update zones",
    ]);
  });

  test("does not name the keys of a secret", () => {
    expect(diff({ tags: { a: "1" } }, { tags: secret({ hidden: "1" }) })).toEqual(["update tags"]);
  });

  test("names the one field that changed within a dynamic value, unless that is secret", () => {
    const before = { manifest: { spec: { replicas: 1, ports: [80, "a"] }, kind: "Pod" } };
    const after = { manifest: { spec: { replicas: 2, ports: [80, 443] }, kind: "Pod" } };
    expect(diff(before, after)).toEqual([
      "update manifest.spec.replicas",
      "update manifest.spec.ports[1]",
    ]);
    expect(diff(before, { manifest: secret(after.manifest) })).toEqual(["update manifest"]);
  });

  test("gives no path to a default that is new, so that no replaceOnChanges matches it", () => {
    const planned = { displayName: "default" };
    const using = server({ fields: { size_bytes: { default: { value: 8 } } } }).mapping;
    expect(diff({}, {}, { planned })).toEqual(["update "]);
    expect(diff({}, { sizeBytes: 8 }, { using })).toEqual(["update "]);
    expect(diff({}, { sizeBytes: 9 }, { using })).toEqual(["add sizeBytes"]);
    expect(diff({}, {}, { planned, prior: { displayName: "drift" } })).toEqual([
      "update displayName",
    ]);
    expect(diff({}, {}, { planned, replacePaths: [["display_name"]] })).toEqual([
      "add displayName!",
    ]);
  });

  test.each([
    ["a zero", {}, { sizeBytes: 0 }],
    ["in a block", { limit: { fromPort: 1 } }, { limit: { fromPort: 1, note: "" } }],
    ["in a set", { rules: [{ fromPort: 1 }] }, { rules: [{ fromPort: 1, note: "default" }] }],
  ])("nor to the outputs that it makes unknown, if it is %s", (_name, inputs, planned) => {
    expect(diff(inputs, inputs, { planned })).toEqual(["update "]);
    expect(
      diff(inputs, { ...inputs, displayName: "a" }, { planned: { ...planned, displayName: "a" } }),
    ).toEqual(["add displayName"]);
  });

  test("names drift in a set beside another change, though its computed values are unknown", () => {
    const inputs = { rules: [{ fromPort: 1, note: "given" }] };
    const prior = { rules: [{ fromPort: 1, note: "drift" }] };
    expect(diff(inputs, { ...inputs, displayName: "a" }, { prior })).toEqual([
      "add displayName",
      "update rules",
    ]);
  });

  test("replaces for forceNew, and for a cause that no input shows", () => {
    const using = server({ fields: { tags: { forceNew: true } } }).mapping;
    expect(diff({ tags: {} }, { tags: { a: "1" } }, { using })).toEqual(["add tags.a!"]);
    expect(diff({}, {}, { replacePaths: [["etag"]] })).toEqual(["update etag!"]);
    expect(diff({}, {})).toEqual(["update etag"]);
  });
});

describe("prior values are kept", () => {
  const prior = filled(
    toTerraform(mapping, {
      sizeBytes: 2,
      tags: { a: "drift", b: "drift" },
      steps: [{ fromPort: 2 }],
      limit: { fromPort: 2 },
    }),
    cty.string("known"),
  );
  const inputs = {
    sizeBytes: 1,
    tags: { a: "1", c: "1" },
    steps: [{ fromPort: 1 }, { fromPort: 1 }],
    limit: { fromPort: 1 },
  };

  test.each([
    ["sizeBytes", { sizeBytes: 2 }],
    ["tags.b", { tags: { a: "1", b: "drift", c: "1" } }],
    ["tags.*", { tags: { a: "drift", b: "drift" } }],
    ["steps", { steps: [{ fromPort: 2 }] }],
    ["steps[*].fromPort", { steps: [{ fromPort: 2 }, { fromPort: 1 }] }],
    ["limit.fromPort", { limit: { fromPort: 2 } }],
    ["nothing.here", {}],
    ["tags[malformed", {}],
  ])("at the ignored path %s", (pattern, change) => {
    const kept = keepPrior(mapping, { config: toTerraform(mapping, inputs), prior }, {
      inputs,
      ignoreChanges: [pattern],
    } as any);
    expect(kept).toEqual(toTerraform(mapping, { ...inputs, ...change }));
  });

  test.each([{}, { team: "web" }])("for a map that was not set, and is now %j", (tags) => {
    const prior = toTerraform(mapping, {});
    const request: any = { inputs: { tags }, ignoreChanges: ["tags.team"] };
    expect(keepPrior(mapping, { config: toTerraform(mapping, { tags }), prior }, request)).toEqual(
      prior,
    );
  });

  test("for a field with a default that the program leaves out, but not for a part of one", () => {
    const filledIn = { optional: true, computed: true };
    const using = mapBlock(
      blockOf({ on: attribute("bool", filledIn), all: attribute(["map", "bool"], filledIn) }),
    );
    const prior = toTerraform(using, { on: false, all: { a: true, b: true } });
    const request: any = { inputs: {}, ignoreChanges: ["on", "all.a"] };
    expect(keepPrior(using, { config: toTerraform(using, {}), prior }, request)).toEqual(
      toTerraform(using, { on: false }),
    );
  });

  describe("in the members of a set", () => {
    const rule = (fromPort: number, note?: string, weight?: number) => ({ fromPort, note, weight });
    const keep = (ignoreChanges: string[], rules: any[], drifted: any[]) =>
      keepPrior(
        mapping,
        {
          config: toTerraform(mapping, { rules }),
          prior: filled(toTerraform(mapping, { rules: drifted }), cty.string("known")),
        },
        { inputs: {}, ignoreChanges } as any,
      );

    test("whatever their order, and with several paths at once", () => {
      const ports = fc.uniqueArray(fc.nat(99), { minLength: 1, maxLength: 6 });
      fc.assert(
        fc.property(ports, (all) => {
          const drifted = all.map((port) => rule(port, `drift ${port}`, port));
          const rules = all.map((port) => rule(port, "given"));
          expect(keep(["rules[*].note", "rules[*].weight"], rules, drifted.toReversed())).toEqual(
            toTerraform(mapping, { rules: drifted }),
          );
        }),
      );
    });

    test("at the user's index alone, and never for a member that has changed otherwise", () => {
      const drifted = [rule(2, "drift", 0), rule(1, "drift", 0)];
      expect(keep(["rules[0].note"], [rule(1, "a"), rule(2, "b")], drifted)).toEqual(
        toTerraform(mapping, { rules: [rule(1, "drift"), rule(2, "b")] }),
      );
      expect(keep(["rules[*].note"], [rule(3, "a")], drifted)).toEqual(
        toTerraform(mapping, { rules: [rule(3, "a")] }),
      );
    });
  });

  test("for an asset that comes as its hash alone, if that is the same", () => {
    const using = server({
      fields: { display_name: { asset: { kind: "asset", as: "bytes" } } },
    }).mapping;
    const holding = (text: string) => toTerraform(using, { displayName: text });
    const keep = (hash: string, contents: string) =>
      keepPrior(using, { config: holding(contents), prior: holding("old") }, {
        inputs: { displayName: asset({ hash }) },
        oldInputs: { displayName: asset({ hash: "1" }) },
        ignoreChanges: [],
      } as any);
    expect([keep("1", ""), keep("2", ""), keep("1", "no drift")]).toEqual(
      ["old", "", "no drift"].map(holding),
    );
  });
});

test.each([
  ["ignored", "key", ["displayName"], "hash"],
  ["given as it is stored", "hash", [], "hash"],
  ["changed", "key", [], "planned"],
])(
  "a legacy provider's plan for a hashed field that is %s",
  (_case, given, ignoreChanges, expected) => {
    const [planned, config, prior, result] = ["planned", given, "hash", expected].map(
      (displayName) => toTerraform(mapping, { displayName }),
    ) as any[];
    expect(restoreIgnored(mapping, planned, { config, prior }, { ignoreChanges } as any)).toEqual(
      result,
    );
  },
);

describe("stored outputs are rewritten", () => {
  const names = (stored: any, current: any) =>
    staleOutputs(stored, current).map(({ path }) => path[0]);

  test("when one has become secret or changed its shape", () => {
    expect(names({ a: ["x"], b: "y" }, { a: secret(["x"]), b: "y" })).toEqual(["a"]);
    const state = toTerraform(mapping, { limit: { fromPort: 1 } });
    const flipped = server({ fields: { limit: { maxItemsOne: false } } }).mapping;
    expect(names(toPulumi(mapping, state), toPulumi(flipped, state))).toEqual(["limits"]);
  });

  test("but not for another order, a new output or a secret that the program added", () => {
    expect(
      names(
        { id: "1", __meta: "{}", a: [{ key: secret("x") }, { b: 1 }], c: secret("y") },
        { a: [{ b: 1 }, { key: secret("x") }], c: "y", d: 1 },
      ),
    ).toEqual([]);
  });
});

test.each([
  [[], '"display_name": conflicts with size_bytes.', '"displayName": conflicts with sizeBytes.'],
  [
    [],
    "expected limit.0.from_port or step[1].from_port",
    "expected limit.fromPort or steps[1].fromPort",
  ],
  [["step", 0, "rule_id"], "Set from_port too", "Set fromPort too"],
  [[], 'each rule needs a "zone"', 'each rule needs a "zones"'],
  [[], "see https://host/size_bytes and other_name", "see https://host/size_bytes and other_name"],
])("a message takes Pulumi's names (%#)", (path, message, expected) => {
  expect(withPulumiNames({ code: "", severity: "error", path, message }, mapping).message).toBe(
    expected,
  );
});

test("a refresh keeps hashed inputs in a set's members, beside a field that has drifted", () => {
  const rules = (note: string, weight: number) => ({
    rules: [
      { fromPort: 1, note: `${note} 1`, weight: 1 },
      { fromPort: 2, note: `${note} 2`, weight },
    ],
  });
  const [prior, found] = [2, 9].map((weight) => toTerraform(mapping, rules("hash", weight)));
  expect(toInputs(mapping, found!, rules("key", 2), prior)).toEqual(rules("key", 9));
});
