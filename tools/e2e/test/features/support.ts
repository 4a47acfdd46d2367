import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { goProgram } from "@corbel-tools/toolchain";
import { onTestFinished } from "vitest";
import { corbel, loadSdk, scratchFolder } from "../../src/index.ts";

/** The test provider that has list and ephemeral resources. Its file's name chooses the protocol. */
export function kioskBinary(protocol: 5 | 6): string {
  const binary = join(scratchFolder(), `terraform-provider-kiosk_v${protocol}.0.0`);
  symlinkSync(goProgram("terraform-provider-kiosk"), binary);
  return binary;
}

/** That provider as a built folder, with its TypeScript SDK loaded. */
export async function bridgedKiosk(protocol: 5 | 6) {
  const folder = scratchFolder();
  await corbel(["bridge", kioskBinary(protocol), "--out", folder, "--language", "nodejs"]);
  return { folder, sdk: loadSdk<any>(folder) };
}

/** The file in which that provider notes what it does. */
export function newJournal() {
  const file = join(scratchFolder(), "journal");
  writeFileSync(file, "");
  /** What follows `start` on each line that has it. */
  const after = (start: string) =>
    readFileSync(file, "utf8")
      .split("\n")
      .flatMap((line) => (line.startsWith(`${start} `) ? line.slice(start.length + 1) : []));
  return { file, after };
}

/** Starts and configures a bridged kiosk. With no engine, it prints its warnings. */
export async function launchKiosk(built: string) {
  const journal = newJournal();
  const plugin = await launchPlugin(join(built, "bin/pulumi-resource-kiosk"));
  onTestFinished(async () => void (await plugin.stop()));
  await plugin.call("configure", { args: { journalFile: journal.file }, acceptSecrets: true });
  return { plugin, journal };
}
