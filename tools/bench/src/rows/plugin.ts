import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { peakMemory } from "../measure.ts";
import type { Row, Sample, Side } from "../row.ts";

const BARE_NODE = "console.log(1); setInterval(() => {}, 1000);";

const OFFICIAL_HOST = `require("@pulumi/pulumi").provider.main({ version: "0.1.0" }, []);`;

function buildExample(folder: string): string {
  const entry = join(repositoryRoot, "examples/static-page/src/index.ts");
  timeCorbel("build", entry, "--out", join(folder, "out"), "--language", "none");
  return join(folder, "out/bin/pulumi-resource-static-page");
}

function script(folder: string, code: string): string {
  mkdirSync(join(folder, "peer"));
  const file = join(folder, "peer/plugin.cjs");
  writeFileSync(file, `#!/usr/bin/env node\n${code}\n`, { mode: 0o755 });
  return file;
}

/** Every plugin must answer; `until` says whether the clock waits for that. */
function start(program: string, until: "port" | "answer" | "first line"): Side {
  return async () => {
    const plugin = await launchPlugin(program);
    const portAt = performance.now();
    if (until !== "first line")
      assert.deepEqual(await plugin.call("getPluginInfo"), { version: "0.1.0" });
    const answering = until === "answer" ? performance.now() - portAt : 0;
    const peakBytes = peakMemory(plugin.process.pid);
    await plugin.stop();
    return { milliseconds: plugin.startMilliseconds + answering, peakBytes };
  };
}

async function serveChecks(program: string, calls: number): Promise<Sample> {
  const plugin = await launchPlugin(program);
  const urn = "urn:pulumi:dev::bench::static-page:index:Site::site";
  await plugin.call("configure", { acceptSecrets: true });
  const began = performance.now();
  let sent = 0;
  const worker = async (): Promise<void> => {
    while (sent++ < calls) {
      const indexContent = `<p>${sent}</p>`;
      const reply = await plugin.call<{ inputs: { indexContent: string } }>("check", {
        urn,
        news: { indexContent },
      });
      assert.equal(reply.inputs.indexContent, indexContent);
    }
  };
  await Promise.all(Array.from({ length: 10 }, worker));
  const sample = {
    milliseconds: performance.now() - began,
    peakBytes: peakMemory(plugin.process.pid),
  };
  await plugin.stop();
  return sample;
}

const work = "Start `examples/static-page`, to the port line";

export const rows: Row[] = [
  {
    id: "plugin-start-node",
    work,
    peer: "a bare `node`",
    goal: { time: 2.5 },
    runs: 21,
    prepare: (folder) => ({
      ours: start(buildExample(folder), "port"),
      peer: start(script(folder, BARE_NODE), "first line"),
    }),
  },
  {
    id: "plugin-start-official",
    work,
    peer: "`pulumi.provider.main`",
    goal: { time: 1 / 3 },
    runs: 11,
    prepare: (folder) => ({
      ours: start(buildExample(folder), "port"),
      peer: start(script(folder, OFFICIAL_HOST), "port"),
    }),
  },
  {
    id: "plugin-start-answer",
    work: "Start `examples/static-page`, to its first answer",
    peer: "`pulumi.provider.main`",
    goal: {},
    runs: 11,
    prepare: (folder) => ({
      ours: start(buildExample(folder), "answer"),
      peer: start(script(folder, OFFICIAL_HOST), "answer"),
    }),
  },
  {
    id: "scale-plugin-calls",
    work: "A plugin serves 50,000 Checks",
    peer: "5,000",
    goal: { time: 12, memory: 1.2 },
    runs: 1,
    prepare(folder) {
      const program = buildExample(folder);
      return { ours: () => serveChecks(program, 50_000), peer: () => serveChecks(program, 5_000) };
    },
  },
];
