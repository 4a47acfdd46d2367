// Publishes providers as a registry and both kinds of mirror do.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { createMessage, generateKey, type PrivateKey, sign } from "openpgp";
import type { Route } from "./server.ts";

export const HERE = `${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;

/** A package's files by path. A path that ends with a slash is a folder's entry in the zip. */
export type Files = Record<string, string | Uint8Array>;

export interface Published {
  /** `NAMESPACE/NAME` */
  readonly name: string;
  /** By version, and then by platform. */
  readonly versions: Record<string, Record<string, Files>>;
}

/** A provider whose binaries hold only their own version and platform. */
export function dummy(name: string, versions: string[], platforms = [HERE], more: Files = {}) {
  const files = (version: string, platform: string): Files => {
    const suffix = platform.startsWith("windows") ? ".exe" : "";
    const binary = `terraform-provider-${name.split("/")[1]}_v${version}${suffix}`;
    return { [binary]: `${version} ${platform}`, LICENSE: "Free", ...more };
  };
  const byPlatform = (version: string) =>
    Object.fromEntries(platforms.map((platform) => [platform, files(version, platform)]));
  return { name, versions: Object.fromEntries(versions.map((one) => [one, byPlatform(one)])) };
}

export function zipOf(files: Files): Buffer {
  const entries = Object.entries(files).map(([path, contents]) =>
    path.endsWith("/") ? [path.slice(0, -1), {}] : [path, Buffer.from(contents)],
  );
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: "2020-01-01", level: 1 }));
}

export async function newKey(options: { date?: Date; keyExpirationTime?: number } = {}) {
  const userIDs = [{ name: "Test key" }];
  return (await generateKey({ userIDs, format: "object", ...options })).privateKey;
}

export async function signature(text: string, key: PrivateKey): Promise<Uint8Array> {
  const message = await createMessage({ binary: Buffer.from(text) });
  const date = key.getCreationTime();
  return sign({ message, signingKeys: key, detached: true, format: "binary", date });
}

const hex = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

function archives({ name, versions }: Published, version: string) {
  return Object.entries(versions[version]!).map(([platform, files]) => {
    const [os, arch] = platform.split("-");
    const filename = `terraform-provider-${name.split("/")[1]}_${version}_${os}_${arch}.zip`;
    const zip = zipOf(files);
    return { os, arch, filename, files, zip, shasum: hex(zip) };
  });
}

/** A version's zips, `SUMS` and `SUMS.sig` are under `/files/NAMESPACE/NAME/VERSION/`. */
export async function registryRoutes(provider: Published, key: PrivateKey, listed = [key]) {
  const { name } = provider;
  const versions = Object.keys(provider.versions);
  const routes: Record<string, Route> = {
    "/.well-known/terraform.json": { "providers.v1": "/v1/" },
    [`/v1/${name}/versions`]: { versions: versions.map((version) => ({ version })) },
  };
  for (const version of versions) {
    const folder = `/files/${name}/${version}`;
    const all = archives(provider, version);
    const sums = all.map(({ shasum, filename }) => `${shasum}  ${filename}\n`).join("");
    routes[`${folder}/SUMS`] = sums;
    routes[`${folder}/SUMS.sig`] = await signature(sums, key);
    for (const { zip, files: _, ...about } of all) {
      routes[`${folder}/${about.filename}`] = zip;
      routes[`/v1/${name}/${version}/download/${about.os}/${about.arch}`] = {
        ...about,
        protocols: ["5.0"],
        download_url: `${folder}/${about.filename}`,
        shasums_url: `${folder}/SUMS`,
        shasums_signature_url: `${folder}/SUMS.sig`,
        signing_keys: {
          gpg_public_keys: listed.map((one) => ({ ascii_armor: one.toPublic().armor() })),
        },
      };
    }
  }
  return routes;
}

/** A network mirror at `/mirror`, which lists each zip's `zh:` hash. */
export function mirrorRoutes(provider: Published, host = "registry.opentofu.org") {
  const folder = `/mirror/${host}/${provider.name}`;
  const versions = Object.keys(provider.versions);
  const routes: Record<string, Route> = {
    [`${folder}/index.json`]: { versions: Object.fromEntries(versions.map((one) => [one, {}])) },
  };
  for (const version of versions) {
    const listed = archives(provider, version).map(({ os, arch, filename, zip, shasum }) => {
      routes[`${folder}/${filename}`] = zip;
      return [`${os}_${arch}`, { url: filename, hashes: [`zh:${shasum}`] }];
    });
    routes[`${folder}/${version}.json`] = { archives: Object.fromEntries(listed) };
  }
  return routes;
}

export function writeMirror(
  root: string,
  provider: Published,
  { isPacked = true, host = "registry.opentofu.org" } = {},
): void {
  for (const version of Object.keys(provider.versions)) {
    for (const { os, arch, filename, files, zip } of archives(provider, version)) {
      const contents: Files = isPacked ? { [filename]: zip } : files;
      const inner = isPacked ? "" : `${version}/${os}_${arch}`;
      for (const [path, bytes] of Object.entries(contents)) {
        if (path.endsWith("/")) continue;
        const file = join(root, host, provider.name, inner, path);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, bytes, { mode: 0o755 });
      }
    }
  }
}
