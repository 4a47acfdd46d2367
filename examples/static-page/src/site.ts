import { existsSync } from "node:fs";
import { mkdir, readFile, rm, rmdir, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Infer, t } from "@corbel/provider";
import { staticPage, Tier } from "./package.ts";

const inputs = {
  name: t.string().replaceOnChanges().describe("The name of the site's folder."),
  indexContent: t.string().describe("The HTML of the page."),
  tier: Tier.default("free"),
  tags: t.map(t.string()).optional(),
};

const page = (folder: string): string => join(folder, "index.html");
const settings = (folder: string): string => join(folder, "site.json");
const outputsOf = (folder: string) => ({ url: pathToFileURL(page(folder)).href });

async function write(folder: string, { indexContent, tier, tags }: Infer<typeof inputs>) {
  await writeFile(page(folder), indexContent);
  await writeFile(settings(folder), JSON.stringify({ tier, tags }));
}

export const Site = staticPage.resource("Site", {
  description: "A folder with one page. Its id is the folder's path.",
  inputs,
  outputs: { url: t.string().describe("Where a browser finds the page.") },
  autoName: "name",
  stable: ["url"],

  check({ inputs: { name } }) {
    if (name === basename(name) && !/^\.*$/.test(name)) return [];
    return [{ property: "name", reason: "It must be the name of one folder." }];
  },

  async create({ inputs, config, checkpoint }) {
    const id = resolve(config.root, inputs.name);
    await mkdir(config.root, { recursive: true });
    await mkdir(id);
    const site = { id, outputs: outputsOf(id) };
    checkpoint(site);
    await write(id, inputs);
    return site;
  },

  async read({ id }) {
    if (!existsSync(id)) return undefined;
    const text = (file: string) => (existsSync(file) ? readFile(file, "utf8") : "");
    const { tier, tags } = JSON.parse((await text(settings(id))) || "{}");
    const indexContent = await text(page(id));
    return { inputs: { name: basename(id), indexContent, tier, tags }, outputs: outputsOf(id) };
  },

  update: ({ id, inputs }) => write(id, inputs),

  async delete({ id }) {
    // Only our own files: a folder that holds anything else is not ours to remove.
    for (const file of [page(id), settings(id)]) await rm(file, { force: true });
    if (existsSync(id)) await rmdir(id);
  },
});
