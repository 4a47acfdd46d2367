import { createRequire } from "node:module";
import { dirname } from "node:path";
import { createProject } from "@corbel/build";

/** `corbel new` */
export async function newProject(folder: string): Promise<void> {
  const cliFolder = dirname(createRequire(import.meta.url).resolve("@corbel/cli/package.json"));
  const { name, vendorFolder } = await createProject(folder, { cliFolder });
  console.log(
    [
      `Made the provider ${name} in ${folder}. Corbel is not on npm yet, so ${vendorFolder} holds a copy.`,
      "",
      "Next, in that folder:",
      "  npm install",
      "  npm test",
      "  npm run build",
      "Before you publish, set namespace (your npm scope) and pluginDownloadURL in src/index.ts.",
    ].join("\n"),
  );
}
