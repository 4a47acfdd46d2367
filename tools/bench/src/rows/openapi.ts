import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { openApiDocuments } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { peakMemory } from "../measure.ts";
import type { Row, Sample, Side } from "../row.ts";

const NAMES = "airflow digitalocean gitea hcloud meilisearch netbird netbox petstore".split(" ");

function documentOf(name: string): { file: string; resources: number } {
  return openApiDocuments().find((one) => one.name === name) ?? assert.fail(`No document ${name}.`);
}

function resourcesIn(out: string): string[] {
  return Object.keys(JSON.parse(readFileSync(join(out, "schema.json"), "utf8")).resources);
}

const buildRows = NAMES.map(
  (name): Row => ({
    id: `openapi-build-${name}`,
    work: `\`corbel openapi\` on ${name}, with three SDKs`,
    peer: "`corbel gen` on its schema",
    goal: { seconds: 15 },
    runs: 3,
    prepare(folder) {
      const { file, resources } = documentOf(name);
      const [out, sdk] = [join(folder, "out"), join(folder, "sdk")];
      const afresh = (target: string, ...args: string[]): Sample => {
        rmSync(target, { recursive: true, force: true });
        const sample = timeCorbel(...args, "--out", target);
        assert(resourcesIn(out).length >= resources);
        return sample;
      };
      return {
        ours: () => afresh(out, "openapi", file),
        peer: () => afresh(sdk, "gen", join(out, "schema.json")),
      };
    },
  }),
);

/** From the start of a document's plugin to its answer to a Check, which sends the service nothing. */
function firstCheck(folder: string, name: string, resource: string, news: object): Side {
  const out = join(folder, name);
  timeCorbel("openapi", documentOf(name).file, "--out", out, "--language", "none");
  const urn = `urn:pulumi:dev::bench::${name}:index:${resource}::one`;
  return async () => {
    const began = performance.now();
    const plugin = await launchPlugin(join(out, "bin", `pulumi-resource-${name}`));
    try {
      await plugin.call("configure", {
        acceptSecrets: true,
        args: { baseUrl: "http://127.0.0.1:1" },
      });
      const { inputs } = await plugin.call("check", { urn, news });
      const milliseconds = performance.now() - began;
      assert.deepEqual(inputs, news);
      return { milliseconds, peakBytes: peakMemory(plugin.process.pid) };
    } finally {
      await plugin.stop();
    }
  };
}

export const rows: Row[] = [
  ...buildRows,
  {
    id: "openapi-start",
    work: "Start NetBox's plugin, to the end of its first Check",
    peer: "petstore's plugin",
    goal: { time: 1.2 },
    runs: 21,
    prepare: (folder) => ({
      ours: firstCheck(folder, "netbox", "DcimSite", { name: "One", slug: "one" }),
      peer: firstCheck(folder, "petstore", "Pet", { name: "One", photoUrls: ["one.png"] }),
    }),
  },
];
