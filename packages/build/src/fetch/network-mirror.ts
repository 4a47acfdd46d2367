import { UsageError } from "../usage-error.ts";
import { asArray, asObject, below, fetchJson, type JsonAnswer } from "./json-answer.ts";
import { credentialsFor, showUrl } from "./policy.ts";
import { DEFAULT_HOST, type Offer, type Source, terraformPlatform } from "./source.ts";
import { newestFirst } from "./versions.ts";

/** A provider in the network mirror at `base`. A mirror signs nothing, and may list hashes. */
export function networkMirrorSource(address: string, base: URL): Source {
  const place = showUrl(base);
  const ask = (file: string): Promise<JsonAnswer | undefined> =>
    fetchJson(below(base, `${address}/${file}`), credentialsFor(base, process.env));

  async function versions(): Promise<string[]> {
    const answer = await ask("index.json");
    if (answer) return newestFirst(Object.keys(asObject(answer.json.versions)));
    const hint = address.startsWith(`${DEFAULT_HOST}/`)
      ? ` If Terraform filled it, give ${address.replace(DEFAULT_HOST, "registry.terraform.io")}.`
      : "";
    throw new UsageError(`There is no provider ${address} in the mirror ${place}.${hint}`);
  }

  async function offer(version: string, platform: string): Promise<Offer | undefined> {
    const answer = await ask(`${version}.json`);
    const archive = asObject(answer?.json.archives)[terraformPlatform(platform)];
    if (!answer || archive === undefined) return undefined;
    const { url, hashes: listed } = asObject(archive);
    const hashes = asArray(listed).map(String);
    if (hashes.length > 0 && !hashes.some((hash) => /^(h1|zh):/.test(hash))) {
      answer.refuse("none of its hashes is an h1: or a zh:");
    }
    return { kind: "download", url: answer.link(url, "url"), hashes };
  }

  return { address, place, isLocal: false, warnings: [], versions, offer };
}
