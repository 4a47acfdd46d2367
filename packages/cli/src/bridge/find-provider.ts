import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { didYouMean } from "@corbel/diagnostics";
import { UsageError } from "../failure.ts";

const INSTALLED = join(".terraform", "providers");

const OS = process.platform === "win32" ? "windows" : process.platform;
const PLATFORM = `${OS}_${{ x64: "amd64", ia32: "386" }[process.arch as string] ?? process.arch}`;

/** `[[HOST/]NAMESPACE/]NAME[@VERSION]` */
const ADDRESS = /^((?:\w[\w.:-]*\/){0,2}[\w-]+)(?:@v?(.+))?$/;

interface Folder {
  /** `HOST/NAMESPACE/NAME` */
  readonly address: string;
  readonly path: string;
}

/** The provider's file, from its path or from its name. The newest version wins. */
export function findProvider(wanted: string, mirror: string | undefined): string {
  if (statSync(wanted, { throwIfNoEntry: false })?.isFile()) {
    if (wanted.endsWith(".zip")) throw new UsageError(`${wanted} is an archive. Unpack it first.`);
    return wanted;
  }
  const [, address, version] = ADDRESS.exec(wanted) ?? [];
  if (address === undefined || address.includes("terraform-provider-")) {
    throw new UsageError(`${wanted} is not a file. Give a provider's binary, or its name.`);
  }
  if (mirror !== undefined && !existsSync(mirror)) {
    throw new UsageError(`The mirror ${mirror} does not exist.`);
  }

  const roots = mirror === undefined ? [INSTALLED] : [mirror, INSTALLED];
  const everything = roots.map(providerFolders);
  const matches = (folder: Folder): boolean =>
    `/${folder.address}`.endsWith(`/${address.toLowerCase()}`);
  const [folder, ...others] =
    everything.map((all) => all.filter(matches)).find((some) => some.length > 0) ?? [];
  if (!folder) {
    const names = everything
      .flat()
      .map((one) => one.address.split("/").slice(-address.split("/").length).join("/"));
    const hint = didYouMean(address, names) ?? "Run `tofu init` here, or give --mirror or a path.";
    throw new UsageError(`There is no provider ${address} in ${roots.join(" or ")}. ${hint}`);
  }
  if (others.length > 0) {
    const choices = [folder, ...others].map((one) => one.address).join(", ");
    throw new UsageError(`${address} could be any of ${choices}. Give the one that you mean.`);
  }
  return findBinary(folder, version);
}

function findBinary({ address, path }: Folder, version: string | undefined): string {
  const binaries = entries(path)
    .sort((a, b) => compareVersions(b, a))
    .flatMap((found) =>
      entries(join(path, found, PLATFORM))
        .filter((file) => file.startsWith("terraform-provider-"))
        .map((file) => ({ version: found, file: join(path, found, PLATFORM, file) })),
    );
  const chosen = binaries.find((one) => version === undefined || one.version === version);
  if (chosen) return chosen.file;
  if (binaries.length > 0) {
    const versions = binaries.map((one) => one.version).join(", ");
    throw new UsageError(`There is no version ${version} of ${address}, only ${versions}.`);
  }
  const zip = entries(path).find((file) => file.endsWith(`_${PLATFORM}.zip`));
  throw new UsageError(
    zip
      ? `${join(path, zip)} is packed. Unpack it and give the binary's path.`
      : `${path} has no binary for ${PLATFORM}.`,
  );
}

/** A pre-release comes before its release. */
function compareVersions(a: string, b: string): number {
  const sortable = (version: string): string => (version.includes("-") ? version : `${version}-zz`);
  return sortable(a).localeCompare(sortable(b), "en", { numeric: true });
}

function providerFolders(root: string): Folder[] {
  let addresses = [""];
  for (let level = 0; level < 3; level++) {
    addresses = addresses.flatMap((parent) =>
      entries(join(root, parent)).map((name) => `${parent}${name}/`),
    );
  }
  return addresses.map((one) => ({
    address: one.slice(0, -1).toLowerCase(),
    path: join(root, one),
  }));
}

/** Terraform links these folders to its plugin cache, so links are followed. */
function entries(folder: string): string[] {
  const isFolder = existsSync(folder) && statSync(folder).isDirectory();
  return isFolder ? readdirSync(folder).sort() : [];
}
