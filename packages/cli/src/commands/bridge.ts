import { join } from "node:path";
import { type BridgeOptions, bridgeProvider } from "@corbel/build";
import { docsReport } from "../docs-report.ts";
import { type Flags, parsePlatforms } from "../flags.ts";
import { printDiagnostics, shellWord, withProgress } from "../terminal.ts";

type BridgeFlags = Flags<BridgeOptions> & { readonly platform?: string };

/** `corbel bridge` */
export async function bridge(provider: string, flags: BridgeFlags): Promise<void> {
  const { out } = flags;
  const options = {
    ...flags,
    languages: flags.language,
    platforms: parsePlatforms(flags.platform),
  };
  const { binary, pin, platforms, schema, languages, warnings, docsCoverage } = await withProgress(
    (onProgress, onDownload) => bridgeProvider(provider, { ...options, onProgress, onDownload }),
  );
  printDiagnostics(warnings);
  const counts = (["resources", "functions", "types"] as const).map(
    (section) => `${section}: ${Object.keys(schema[section] ?? {}).length}`,
  );
  const source = pin ? `${pin.address} ${pin.version}` : binary;
  const packFlags = platforms.length > 1 ? ` --platform ${platforms.join(",")}` : "";
  console.log(
    [
      `Bridged ${source} as ${schema.name} ${schema.version} (${counts.join(", ")}).`,
      `  schema  ${join(out, "schema.json")}`,
      `  plugin  ${join(out, "bin", `pulumi-resource-${schema.name}`)}`,
      ...languages.map((one) => `  SDK     ${join(out, "sdk", one)}`),
      ...(pin ? ["  lock    corbel.lock.json"] : []),
      ...(docsCoverage ? docsReport(docsCoverage, join(out, "docs-coverage.json")) : []),
      `To deploy with it, put ${join(out, "bin")} on PATH. To share it, run: corbel pack ${shellWord(out)}${packFlags}`,
    ].join("\n"),
  );
}
