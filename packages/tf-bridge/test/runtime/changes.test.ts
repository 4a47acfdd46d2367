import { cty, mapMembers } from "@corbel/cty";
import { formatPath } from "@corbel/diagnostics";
import { toPulumi, toTerraform } from "@corbel/tf-values";
import { asset, secret, unknown } from "@corbel/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changesOf } from "../../src/runtime/changes.ts";
import { keepPrior } from "../../src/runtime/keep-prior.ts";
import { withPulumiNames } from "../../src/runtime/messages.ts";
import { markCopies } from "../../src/runtime/secrets.ts";
import { staleOutputs } from "../../src/runtime/stale-outputs.ts";
import { server } from "./support.ts";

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
  { replacePaths = [] as any[], using = mapping, prior = oldInputs } = {},
): string[] {
  const config = toTerraform(using, inputs);
  const plan = {
    action: replacePaths.length > 0 ? ("replace" as const) : ("update" as const),
    prior: { value: filled(toTerraform(using, prior), cty.string("known")) },
    config,
    inPlace: filled(config, cty.unknown),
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
  ])("at the ignored path %s", (pattern, change) => {
    const kept = keepPrior(mapping, { config: toTerraform(mapping, inputs), prior }, {
      inputs,
      ignoreChanges: [pattern],
    } as any);
    expect(kept).toEqual(toTerraform(mapping, { ...inputs, ...change }));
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

test("an output that holds a secret from anywhere is secret", () => {
  const outputs = {
    made: secret("generated"),
    urls: ["db://generated@host", "db://p%40ssword@host", "db://host"],
    header: `Basic ${btoa("configured")}`,
    same: "configured too",
  };
  expect(
    markCopies(
      outputs,
      { a: secret("p@ssword"), same: "configured too" },
      { key: secret("configured") },
    ),
  ).toEqual({
    ...outputs,
    urls: [secret(outputs.urls[0]!), secret(outputs.urls[1]!), "db://host"],
    header: secret(outputs.header),
  });
});

test.each([
  ["Go's query", "https://host/?key=p%21+%3C%C3%A9%3E%26%22%2B"],
  ["Go's user and password", "db://me:p%21%20%3C%C3%A9%3E&%22+@host/100%"],
  ["Go's JSON", String.raw`{"key":"p! \u003cé\u003e\u0026\"+"}`],
  ...["", "a", "ab", "abc"].map((user) => [
    `base64, after "${user}"`,
    `Basic ${Buffer.from(`${user}p! <é>&"+ and more`).toString("base64")}`,
  ]),
])("a copy is recognised in %s", (_form, copy) => {
  for (const given of ['p! <é>&"+', asset({ text: 'p! <é>&"+' })]) {
    expect(markCopies({ copy }, { given: secret(given) }, null)).toEqual({ copy: secret(copy) });
  }
  expect(markCopies({ copy }, { given: secret('p! <è>&"+') }, null)).toEqual({ copy });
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
