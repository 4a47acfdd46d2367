import { propertyRuns } from "@corbel/testkit";
import { terraformProvider, toolchain } from "@corbel-tools/toolchain";
import * as pulumi from "@pulumi/pulumi";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createStack } from "../../src/index.ts";
import { startPostgres } from "../bridge/servers.ts";
import { perform } from "../bridge/support.ts";
import { type Applied, type Declared, openTofu, parseExactly } from "./oracle.ts";
import { pulumiInputs, SUBJECTS, sequence } from "./sequences.ts";
import { buildPlugin, shapesBinary, VERSION } from "./support.ts";

const STEPS = 5;

type Providers = Parameters<typeof openTofu>[0];

/** The same as `openTofu`, through bridged plugins and the Pulumi CLI. */
async function corbelStack(providers: Providers) {
  const built = Object.values(providers).map(({ binary }) =>
    buildPlugin(binary, { autoName: false }),
  );
  const { stack } = await createStack(await Promise.all(built), {
    env: { PULUMI_SKIP_CHECKPOINTS: "true" },
  });
  return async (resources: Record<string, Declared>): Promise<Applied> => {
    const { steps } = await perform(stack, "up", async () => {
      const explicit = Object.entries(providers).map(
        ([name, { settings }]) =>
          new (pulumi.ProviderResource as any)(name, name, settings, { version: VERSION }),
      );
      for (const [name, { type, config }] of Object.entries(resources)) {
        const provider = explicit[Object.keys(providers).indexOf(type.split("_")[0]!)];
        new (pulumi.CustomResource as any)(SUBJECTS[type]!.token, name, pulumiInputs(config), {
          provider,
        });
      }
    });
    const stored = (await stack.exportStack()).deployment.resources.filter(
      ({ outputs }: any) => outputs?.__corbel,
    );
    const states = stored.map(({ urn, outputs }: any) => [
      urn.split("::").at(-1),
      parseExactly(JSON.parse(JSON.parse(outputs.__corbel.plaintext)).json),
    ]);
    const actions = Object.entries(steps).filter(([name]) => name in resources);
    return { actions: Object.fromEntries(actions), states: Object.fromEntries(states) };
  };
}

const SETS = ["zones", "rule", "mount", "roles", "policy"];

/** Without random values and the order of sets. A literal array is a tuple there, and may be a list here. */
function comparable(value: any, random: readonly string[], key = "", inRows = false): any {
  if (Array.isArray(value)) {
    const items = value.map((item) => comparable(item, [], "", key === "rows"));
    return SETS.includes(key) || inRows ? items.map((item) => JSON.stringify(item)).sort() : items;
  }
  if (typeof value !== "object" || value === null) return value;
  if (key === "payload") return value.value;
  const entries = Object.entries(value).filter(([name]) => !random.includes(name));
  return Object.fromEntries(
    entries.sort().map(([name, member]) => [name, comparable(member, [], name, inRows)]),
  );
}

/** Runs each sequence as one resource, so that one apply takes a step in all of them. */
async function compare(counts: Record<string, number>, ours: Providers, theirs = ours) {
  const sequences = Object.entries(counts).flatMap(([type, count]) =>
    fc
      .sample(sequence(SUBJECTS[type]!, STEPS), propertyRuns(count))
      .map((configs, index) => ({ name: `${type}_${index}`, type, configs })),
  );
  const sides = [await corbelStack(ours), openTofu(theirs)];
  const seen = new Set<string>();
  for (let step = 0; step < STEPS; step++) {
    const resources = Object.fromEntries(
      sequences.map(({ name, type, configs }) => [
        name,
        { type, config: { ...SUBJECTS[type]!.fixed?.(name), ...configs[step] } },
      ]),
    );
    const results = await Promise.all(sides.map((apply) => apply(resources)));
    for (const { name, type, configs } of sequences) {
      const [actual, expected] = results.map(({ actions, states }) => ({
        action: actions[name] ?? "none",
        state: comparable(states[name], SUBJECTS[type]!.random ?? []),
      }));
      expect(actual, `${name} after ${JSON.stringify(configs.slice(0, step + 1))}`).toEqual(
        expected,
      );
      seen.add(expected!.action);
    }
  }
  return [...seen].sort();
}

test("framework providers take OpenTofu's actions and reach its states", async () => {
  const providers = {
    shapes: { binary: shapesBinary, settings: {} },
    random: { binary: terraformProvider("random"), settings: {} },
  };
  expect(await compare({ shapes_thing: 24, random_string: 4 }, providers)).toEqual([
    "create",
    "none",
    "replace",
    "update",
  ]);
});

test("so do SDKv2 providers, against a real database each", async () => {
  const password = "admin-password";
  const [ours, theirs] = (
    await Promise.all([startPostgres(password), startPostgres(password)])
  ).map(({ host, port }) => ({
    postgresql: {
      binary: terraformProvider("postgresql"),
      settings: { host, port, username: "postgres", password, sslmode: "disable" },
    },
    random: { binary: toolchain.oldRandomProvider, settings: {} },
  }));
  const counts = { postgresql_role: 6, postgresql_schema: 6, random_string: 6 };
  expect(await compare(counts, ours!, theirs)).toEqual(["create", "none", "replace", "update"]);
});
