import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../usage-error.ts";
import { projectFiles, VENDOR } from "./template.ts";
import { vendorCorbel } from "./vendor.ts";

/** What `createProject` needs besides a folder. */
export interface ProjectOptions {
  /** Where `@corbel/cli` is installed. The project gets a copy of it, and of all that it needs. */
  readonly cliFolder: string;
}

/** What `createProject` made. */
export interface Project {
  /** The provider's name, which comes from the folder's. */
  readonly name: string;
  /** The folder, relative to the project, that holds its copy of Corbel. */
  readonly vendorFolder: string;
}

/** Writes a provider project into a new or empty folder. */
export function create(folder: string, { cliFolder }: ProjectOptions): Project {
  const root = resolve(folder);
  const name = packageNameFor(basename(root));
  if (existsSync(root) && readdirSync(root).some((entry) => entry !== ".git")) {
    throw new UsageError(`${folder} is not empty. Name a new folder, or an empty one.`);
  }
  vendorCorbel(cliFolder, join(root, VENDOR));
  for (const [path, text] of Object.entries(projectFiles(name))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return { name, vendorFolder: VENDOR };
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
