import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { currentPlatform } from "../plugin/manifest.ts";
import { describeZip, type Offer, type Source, terraformPlatform } from "./source.ts";
import { newestFirst } from "./versions.ts";

/** Each provider under a mirror's folder, whether it is packed or unpacked. */
export function folderSources(root: string): Source[] {
  let addresses = [""];
  for (let level = 0; level < 3; level++) {
    addresses = addresses.flatMap((parent) =>
      entries(join(root, parent)).map((name) => `${parent}${name}/`),
    );
  }
  return addresses
    .map((one) => one.slice(0, -1))
    .map((one) => folderSource(one.toLowerCase(), join(root, one)));
}

function folderSource(address: string, place: string): Source {
  function find(version: string, platform: string): Offer | undefined {
    const target = terraformPlatform(platform);
    const folder = join(place, version, target);
    if (providerIn(folder, address)) return { kind: "folder", path: folder };
    const zip = entries(place).find((file) => {
      const found = describeZip(file);
      if (found === undefined || !address.endsWith(`/${found.name}`)) return false;
      return found.version === version && terraformPlatform(found.platform) === target;
    });
    return zip === undefined ? undefined : { kind: "zip", path: join(place, zip) };
  }

  return {
    address,
    place,
    isLocal: true,
    warnings: [],
    // A folder is often filled for one platform at a time, and only this one's can be started.
    versions: async () =>
      newestFirst(entries(place).map((name) => describeZip(name)?.version ?? name)).filter(
        (version) => find(version, currentPlatform()),
      ),
    offer: async (version, platform) => find(version, platform),
  };
}

/** The provider's file in an unpacked package. As in OpenTofu, the first that bears its name. */
export function providerIn(folder: string, address: string): string | undefined {
  const name = `terraform-provider-${address.split("/").at(-1)}`;
  const files = entries(folder).filter(
    (file) => file.startsWith("terraform-provider-") && statSync(join(folder, file)).isFile(),
  );
  const isNamed = (file: string): boolean =>
    file === name || file.startsWith(`${name}_`) || file.startsWith(`${name}.`);
  const file = files.find(isNamed) ?? files[0];
  return file === undefined ? undefined : join(folder, file);
}

/** Terraform links these folders to its plugin cache, so links are followed. */
function entries(folder: string): string[] {
  const isFolder = existsSync(folder) && statSync(folder).isDirectory();
  return isFolder ? readdirSync(folder).sort() : [];
}
