import type { Diagnostic } from "@corbel/diagnostics";

/** The host of an address that names none. HashiCorp's terms keep its own registry for Terraform. */
export const DEFAULT_HOST = "registry.opentofu.org";

/** Where one platform's package is, and what its source says of it. */
export type Offer =
  | { readonly kind: "folder" | "zip"; readonly path: string }
  | {
      readonly kind: "download";
      readonly url: URL;
      /** The zip's, in hexadecimal, where it must match. */
      readonly sha256?: string;
      /** `h1:` and `zh:` hashes, of which one must match if there are any. */
      readonly hashes?: readonly string[];
      /** The `zh:` hash of each platform's zip, from the registry's checksums. */
      readonly published?: ReadonlyMap<string, string>;
    };

/** One provider in a registry, a network mirror or a folder. */
export interface Source {
  /** `HOST/NAMESPACE/NAME` */
  readonly address: string;
  /** A URL or a path, for messages. */
  readonly place: string;
  /** Reading it costs nothing, so the cache never stands in for it. */
  readonly isLocal: boolean;
  /** What the source has had to say so far. */
  readonly warnings: readonly Diagnostic[];
  /** Newest first. */
  versions(): Promise<string[]>;
  /** @param platform - As Pulumi spells it. */
  offer(version: string, platform: string): Promise<Offer | undefined>;
}

/** `linux-amd64` is `linux_amd64` to OpenTofu. */
export function terraformPlatform(platform: string): string {
  return platform.replace("-", "_").replace(/ia32$/, "386");
}

/** The provider, version and platform of a zip that is named as registries and folder mirrors name it. */
export function describeZip(
  file: string,
): { name: string; version: string; platform: string } | undefined {
  const [, name = "", version, system, processor] =
    /^terraform-provider-(.+)_v?(\d[^_]*)_([a-z\d]+)_([a-z\d]+)\.zip$/i.exec(file) ?? [];
  if (version === undefined) return undefined;
  return { name: name.toLowerCase(), version, platform: `${system}-${processor}`.toLowerCase() };
}
