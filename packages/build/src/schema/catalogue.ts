import { defineCatalogue } from "@corbel/diagnostics";

/** A code never changes, so these keep the area of the command that reports them. */
export const catalogue = defineCatalogue("cli", {
  "ambiguous-package": {
    severity: "error",
    summary: "Several files under `--schemas` could be a referenced package.",
    message: (d: { name: string; version: string; files: readonly string[] }) =>
      `${d.name} ${d.version} could be any of these: ${d.files.join(", ")}.`,
    hint: () => 'Name only one with --schemas, or give just one of them that "version".',
  },
});
