import assert from "node:assert/strict";
import { cpSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin, startMonitor } from "@corbel-tools/plugin-client";
import { repositoryRoot, toolchain } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { peakMemory } from "../measure.ts";
import type { Row, Sample, Side } from "../row.ts";

const BARE_NODE = "console.log(1); setInterval(() => {}, 1000);";

const OFFICIAL_HOST = `require("@pulumi/pulumi").provider.main({ version: "0.1.0" }, []);`;

const ONLY_LOADING = `require("@pulumi/pulumi"); ${BARE_NODE}`;

const EXAMPLE = join(repositoryRoot, "examples/static-page");

function buildExample(folder: string, project = EXAMPLE): string {
  const entry = join(project, "src/index.ts");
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

/** From the plugin's start to the answer, with a monitor that stands in for the engine. */
function firstConstruct(program: string): Side {
  return async () => {
    const monitor = await startMonitor();
    const began = performance.now();
    const plugin = await launchPlugin(program, { args: [monitor.address] });
    try {
      await plugin.call("configure", { acceptSecrets: true });
      const { urn } = await plugin.call("construct", {
        type: "static-page:index:StaticPage",
        name: "page",
        project: "p",
        stack: "s",
        monitorEndpoint: monitor.address,
        inputs: { indexContent: "<p>Hello</p>" },
      });
      const milliseconds = performance.now() - began;
      assert.equal(urn, "urn:pulumi:s::p::static-page:index:StaticPage::page");
      assert.deepEqual(monitor.registered[1]?.object, { indexContent: "<p>Hello</p>" });
      return { milliseconds, peakBytes: peakMemory(plugin.process.pid) };
    } finally {
      await plugin.stop();
      monitor.close();
    }
  };
}

/** Both sides use the `@pulumi/pulumi` that the project `installedIn` has. */
function componentRow(version: string, installedIn: string): Row {
  return {
    id: `component-${version}`,
    work: "Start `examples/static-page`, to the end of its first Construct",
    peer: `only loading \`@pulumi/pulumi\` ${version}`,
    goal: { time: 1 / 2 },
    runs: 11,
    prepare(folder) {
      for (const part of ["src", "package.json"])
        cpSync(join(EXAMPLE, part), join(folder, part), { recursive: true });
      mkdirSync(join(folder, "node_modules"));
      const scope = "node_modules/@pulumi";
      symlinkSync(realpathSync(join(installedIn, scope)), join(folder, scope));
      return {
        ours: firstConstruct(buildExample(folder, folder)),
        peer: start(script(folder, ONLY_LOADING), "first line"),
      };
    },
  };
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
  componentRow("3.248.0", EXAMPLE),
  componentRow("3.279.0", toolchain.newestPulumi),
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
