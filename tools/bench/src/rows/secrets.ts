// Each time here is the CPU time of a real plugin's process.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { wireSecret } from "@corbel/testkit";
import { goProgram } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { meterPlugin } from "../metered-plugin.ts";
import type { Row, Sample } from "../row.ts";

const TALKER_URN = "urn:pulumi:dev::bench::talker:index:Thing::thing";
const SHAPES_URN = "urn:pulumi:dev::bench::shapes:index/thing:Thing::thing";

function buildTalker(folder: string): string {
  const entry = join(import.meta.dirname, "../talker.ts");
  timeCorbel("build", entry, "--out", join(folder, "out"), "--language", "none");
  return join(folder, "out/bin/pulumi-resource-talker");
}

function buildShapes(folder: string): string {
  const [binary, config] = [goProgram("terraform-provider-shapes"), join(folder, "overrides.json")];
  writeFileSync(config, '{"version":"1.0.0"}');
  timeCorbel(
    "bridge",
    binary,
    "--config",
    config,
    "--out",
    join(folder, "out"),
    "--language",
    "none",
  );
  return join(folder, "out/bin/pulumi-resource-shapes");
}

/** Distinct tokens of 64 characters, the same in every run. */
function tokens(kind: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) =>
    createHash("sha384").update(`${kind} ${index}`).digest("base64"),
  );
}

type Call = Parameters<Parameters<typeof meterPlugin>[2]>[0];

/** Makes the requests for this much work, and gives the function that sends them. */
type Work = (call: Call, size: number) => Promise<() => Promise<unknown>>;

const logTogether: Work = async (call, together) => {
  const requests = Array.from({ length: together }, (_, index) => ({
    urn: TALKER_URN,
    properties: { together, secrets: tokens(`${index} of ${together}`, 10).map(wireSecret) },
  }));
  return () => Promise.all(requests.map((request) => call("create", request)));
};

function quote(secretsOf: (size: number) => string[]): Work {
  return async (call, size) => {
    const properties = { secrets: secretsOf(size).map(wireSecret) };
    return () =>
      assert.rejects(call("create", { urn: TALKER_URN, properties }), {
        details: /^refused \[secret\]/,
      });
  };
}

/** A refresh that finds as many tags, which the inputs do not have, as there are secrets. */
const refreshTags: Work = async (call, size) => {
  const secrets = tokens(`secret of ${size}`, size);
  const values = [`copy ${secrets[0]}`, ...tokens("tag", size - 1)];
  const tags = Object.fromEntries(values.map((value, index) => [`tag${index}`, value]));
  const made = await call("create", { urn: SHAPES_URN, properties: { name: "thing", tags } });
  const inputs = { name: "thing", payload: wireSecret(secrets) };
  const request = { urn: SHAPES_URN, id: made.id, properties: made.properties, inputs };
  return async () => {
    const { properties } = await call<{ properties: { tags: object } }>("read", request);
    assert.deepEqual(properties.tags, { ...tags, tag0: wireSecret(values[0] as string) });
  };
};

const checkLargeSecrets: Work = async (call, checks) => async () => {
  for (const token of tokens(`file of ${checks}`, checks)) {
    const password = wireSecret(token.repeat(2 ** 14));
    const reply = await call("check", { urn: SHAPES_URN, news: { name: "thing", password } });
    assert.deepEqual(reply.failuresList, []);
  }
};

/** The work at `size` against a tenth of it, each in a new plugin that has done it once in small. */
function tenfold(
  build: (folder: string) => string,
  work: Work,
  size: number,
  { withMemory = false } = {},
): Row["prepare"] {
  return (folder) => {
    const program = build(folder);
    const side = (amount: number) => async (): Promise<Sample> => {
      const sample = await meterPlugin(program, folder, async (call) => {
        await call("configure", { acceptSecrets: true });
        await (await work(call, 2))();
        return work(call, amount);
      });
      return withMemory ? sample : { milliseconds: sample.milliseconds };
    };
    return { ours: side(size), peer: side(size / 10) };
  };
}

const growth = { goal: { time: 15 }, runs: 3 };

export const rows: Row[] = [
  {
    id: "scale-secret-logs",
    work: "250 concurrent calls each log their 10 secrets (CPU)",
    peer: "25",
    ...growth,
    prepare: tenfold(buildTalker, logTogether, 250),
  },
  {
    id: "scale-secret-quotes",
    work: "An error quotes 20,000 secrets (CPU)",
    peer: "2,000",
    ...growth,
    prepare: tenfold(
      buildTalker,
      quote((count) => tokens("quoted", count)),
      20_000,
    ),
  },
  {
    id: "scale-secret-outputs",
    work: "A bridged refresh with 5,000 secrets and 5,000 outputs (CPU)",
    peer: "500 of each",
    ...growth,
    prepare: tenfold(buildShapes, refreshTags, 5_000),
  },
  {
    id: "scale-secret-lines",
    work: "An error quotes a secret of 1.3 MB in 20,000 lines (CPU)",
    peer: "2,000 lines",
    ...growth,
    prepare: tenfold(
      buildTalker,
      quote((lines) => [tokens("line", lines).join("\n")]),
      20_000,
    ),
  },
  {
    id: "scale-secret-memory",
    work: "200 bridged Checks, each with a new 1 MB secret (CPU, and memory still held)",
    peer: "20",
    goal: { time: 15, megabytes: 80 },
    runs: 1,
    prepare: tenfold(buildShapes, checkLargeSecrets, 200, { withMemory: true }),
  },
];
