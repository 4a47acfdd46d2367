export const BUILT_IN_REFS = {
  any: "pulumi.json#/Any",
  json: "pulumi.json#/Json",
  asset: "pulumi.json#/Asset",
  archive: "pulumi.json#/Archive",
} as const;

/** The token for `Name`, `module:Name` or a name that is already a token. */
export function qualify(name: string, packageName: string): string {
  const parts = name.split(":").length;
  if (parts === 1) return `${packageName}:index:${name}`;
  return parts === 2 ? `${packageName}:${name}` : name;
}

const PROVIDER = "pulumi:providers:";

/** A `$ref` to a member of this package or, with a version, of the one that the token names. */
export function formatReference(
  table: "types" | "resources",
  token: string,
  version?: string,
): string {
  const isProvider = token.startsWith(PROVIDER);
  const packageName = isProvider ? token.slice(PROVIDER.length) : token.split(":")[0];
  const document = version ? `/${packageName}/v${version.replace(/^v/, "")}/schema.json` : "";
  return isProvider
    ? `${document}#/provider`
    : `${document}#/${table}/${token.replaceAll("%", "%25")}`;
}
