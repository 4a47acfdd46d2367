import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { UsageError } from "../usage-error.ts";
import { diagnostic } from "./catalogue.ts";
import { parseSums } from "./hashes.ts";
import { fetchDocument } from "./http.ts";
import { asArray, asObject, below, fetchJson, type JsonAnswer } from "./json-answer.ts";
import { type Credentials, credentialsFor } from "./policy.ts";
import { DEFAULT_HOST, describeZip, type Offer, type Source, terraformPlatform } from "./source.ts";
import { newestFirst } from "./versions.ts";

interface Service {
  readonly base: URL;
  readonly credentials: Credentials | undefined;
}

/** A provider in the registry at `origin`. Nothing is requested until it is asked something. */
export function registrySource(address: string, origin: URL): Source {
  const [host, ...name] = address.split("/");
  const warnings: Diagnostic[] = [];
  let service: Service | undefined;

  async function ask(path: string): Promise<JsonAnswer | undefined> {
    service ??= await discover(origin);
    return fetchJson(below(service.base, `${name.join("/")}/${path}`), service.credentials);
  }

  async function versions(): Promise<string[]> {
    const answer = await ask("versions");
    if (!answer) {
      // A private registry answers a stranger as if it had nothing.
      const { variable, token } = credentialsFor(origin, process.env);
      const hint = token || host === DEFAULT_HOST ? "" : ` If it is private, set ${variable}.`;
      throw new UsageError(`There is no provider ${name.join("/")} in ${host}.${hint}`);
    }
    for (const text of asArray(answer.json.warnings)) {
      warnings.push(diagnostic("registry-notice", [], { address, text: String(text) }));
    }
    return newestFirst(asArray(answer.json.versions).map((one) => asObject(one).version));
  }

  async function offer(version: string, platform: string): Promise<Offer | undefined> {
    const target = terraformPlatform(platform);
    const answer = await ask(`${version}/download/${target.replace("_", "/")}`);
    if (!answer) return undefined;
    const { os, arch, protocols, filename, shasum, download_url } = answer.json;
    if (`${os}_${arch}` !== target) answer.refuse(`it is for ${os}_${arch}, and not ${target}`);
    const spoken = asArray(protocols).map(String);
    if (spoken.length > 0 && !spoken.some((one) => /^[56](\.|$)/.test(one))) {
      answer.refuse(`version ${version} speaks protocol ${spoken.join(", ")}, and not 5 or 6`);
    }

    const sums = await signedSums(answer, `${address} ${version}`);
    const sha256 = sums.get(String(filename));
    if (sha256 === undefined) return answer.refuse(`the checksums have no line for ${filename}`);
    const found = String(shasum).toLowerCase();
    if (found !== sha256) {
      const details = { name: String(filename), found, wanted: sha256 };
      throw new DiagnosticError(diagnostic("wrong-hash", [], details));
    }
    const published = new Map<string, string>();
    // One release may hold several providers.
    const own = describeZip(String(filename))?.name;
    for (const [file, hash] of sums) {
      const zip = describeZip(file);
      if (zip?.version === version && zip.name === own) published.set(zip.platform, `zh:${hash}`);
    }
    published.set(platform, `zh:${sha256}`);
    return { kind: "download", url: answer.link(download_url, "download_url"), sha256, published };
  }

  async function signedSums(
    { json, link }: JsonAnswer,
    name: string,
  ): Promise<Map<string, string>> {
    const { bytes } = await fetchDocument(link(json.shasums_url, "shasums_url"));
    const keys = asArray(asObject(json.signing_keys).gpg_public_keys).map((key) =>
      String(asObject(key).ascii_armor),
    );
    // Many authors have not given their keys to OpenTofu's registry. No other may leave them out.
    if (keys.length === 0 && host === DEFAULT_HOST) {
      warnOnce([diagnostic("unsigned", [], { name })]);
    } else {
      const [signature, { checkSignature }] = await Promise.all([
        fetchDocument(link(json.shasums_signature_url, "shasums_signature_url")),
        import("./signature.ts"),
      ]);
      warnOnce(await checkSignature(bytes, signature.bytes, keys, name));
    }
    return parseSums(bytes);
  }

  function warnOnce(found: readonly Diagnostic[]): void {
    warnings.push(...found.filter((one) => !warnings.some(({ code }) => code === one.code)));
  }

  return { address, place: origin.host, isLocal: false, warnings, versions, offer };
}

async function discover(origin: URL): Promise<Service> {
  const credentials = credentialsFor(origin, process.env);
  const answer = await fetchJson(new URL("/.well-known/terraform.json", origin), credentials);
  if (answer?.json["providers.v1"] === undefined) {
    throw new UsageError(`${origin.host} is not a registry of Terraform providers.`);
  }
  const base = answer.link(answer.json["providers.v1"], "providers.v1");
  // A host may name another to serve for it. One that it only redirected to may not.
  const isTrusted = [answer.url.origin, base.origin].includes(origin.origin);
  return { base, credentials: isTrusted ? credentials : undefined };
}
