import { join } from "node:path";
import { repositoryRoot, terraformProvider } from "@corbel-tools/toolchain";
import { corbel, scratchFolder, writeFiles } from "../../src/index.ts";

/** Builds the example, which has a component, and gives its folder. */
export async function buildStaticPage(out = scratchFolder({ isolated: true })): Promise<string> {
  await corbel(["build", join(repositoryRoot, "examples/static-page/src/index.ts"), "--out", out]);
  return out;
}

/** Bridges the real `random` provider, and gives its folder. */
export async function bridgeRandom(out = scratchFolder({ isolated: true })): Promise<string> {
  await corbel(["bridge", terraformProvider("random"), "--out", out]);
  return out;
}

const NOTES = `import { writeFile } from "node:fs/promises";
import { definePackage, t } from "@corbel/provider";

const notes = definePackage({ name: "notes", version: "1.2.0" });
const Note = notes.resource("Note", {
  inputs: { file: t.string(), text: t.string() },
  async create({ inputs: { file, text } }) {
    await writeFile(file, text);
    return { id: file };
  },
});
export default notes.provider([Note]);
`;

/** Builds a provider that has no component, and so ships without Pulumi's SDK. */
export async function buildNotes(out: string): Promise<string> {
  const source = scratchFolder();
  writeFiles(source, { "index.ts": NOTES });
  await corbel(["build", join(source, "index.ts"), "--out", out]);
  return out;
}
