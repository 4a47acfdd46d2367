import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type LaunchedPlugin, launchPlugin, startQuietEngine } from "@corbel-tools/plugin-client";
import type { MemorySample } from "./row.ts";

/** On a signal, notes the CPU time so far and what a full collection leaves, and prints a line. */
const METER = `let spent = 0;
const cpu = () => (({ user, system }) => (user + system) / 1000)(process.cpuUsage());
process.on("SIGUSR2", () => {
  const before = cpu();
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  const reading = { milliseconds: before - spent, peakBytes: heapUsed + external };
  require("node:fs").writeFileSync(__filename + ".json", JSON.stringify(reading));
  spent += cpu() - before;
  console.log("read");
});`;

type Call = LaunchedPlugin["call"];

/**
 * Starts a plugin, runs `prepare`, and measures the work that it returns: the CPU time of the
 * plugin's own process, and how much more memory it holds afterwards.
 */
export async function meterPlugin(
  program: string,
  folder: string,
  prepare: (call: Call) => Promise<() => Promise<unknown>>,
): Promise<MemorySample> {
  const meter = join(folder, "meter.cjs");
  writeFileSync(meter, METER);
  const engine = await startQuietEngine();
  const plugin = await launchPlugin(program, {
    args: [engine.address],
    env: { NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(meter)}` },
  });
  const read = async (): Promise<MemorySample> => {
    plugin.process.kill("SIGUSR2");
    await once(plugin.process.stdout as NodeJS.ReadableStream, "data");
    return JSON.parse(readFileSync(`${meter}.json`, "utf8"));
  };
  try {
    const work = await prepare(plugin.call);
    const before = await read();
    await work();
    const after = await read();
    return {
      milliseconds: after.milliseconds - before.milliseconds,
      peakBytes: after.peakBytes - before.peakBytes,
    };
  } finally {
    await plugin.stop();
    engine.close();
  }
}
