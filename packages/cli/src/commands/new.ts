import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../failure.ts";
import { projectFiles, VENDOR } from "../new/template.ts";
import { vendorCorbel } from "../new/vendor.ts";

export function newProject(folder: string): void {
  const root = resolve(folder);
  const name = packageNameFor(basename(root));
  if (existsSync(root) && readdirSync(root).some((entry) => entry !== ".git")) {
    throw new UsageError(`${folder} is not empty. Name a new folder, or an empty one.`);
  }
  vendorCorbel(join(root, VENDOR));
  for (const [path, text] of Object.entries(projectFiles(name))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  console.log(
    [
      `Made the provider ${name} in ${folder}. Corbel is not on npm yet, so ${VENDOR} holds a copy.`,
      "",
      "Next, in that folder:",
      "  npm install",
      "  npm test",
      "  npm run build",
      "Before you publish, set namespace (your npm scope) and pluginDownloadURL in src/index.ts.",
    ].join("\n"),
  );
}

/** `pulumi-My Cloud` gives `my-cloud`. */
function packageNameFor(folderName: string): string {
  const words = folderName
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const name = (words ?? []).join("-").replace(/^pulumi-/, "");
  if (/^[a-z]/.test(name) && name !== "pulumi" && name !== "input") return name;
  throw new UsageError(
    `The provider is named after its folder, and ${JSON.stringify(folderName)} gives no valid name. It must start with a letter from a to z, and cannot be "pulumi" or "input".`,
  );
}
