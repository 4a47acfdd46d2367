import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Catalogue, CatalogueEntry } from "@corbel/diagnostics";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { packages, sourceFiles } from "./packages.ts";

type AnyCatalogue = Catalogue<Record<string, CatalogueEntry>>;

export const DIAGNOSTICS_PAGE = join(repositoryRoot, "docs/diagnostics.md");

const INTRODUCTION = `# Diagnostic codes

Every finding has a code. Codes are stable between releases; messages are not. An error makes a command
exit with status 1, and a warning does not. Wrong usage and an unreadable file give status 2.

\`npm run reports\` writes this page from each package's \`catalogue.ts\`.
`;

export async function diagnosticsPage(): Promise<string> {
  const files = packages.flatMap(sourceFiles).filter((file) => basename(file) === "catalogue.ts");
  const modules: object[] = await Promise.all(
    files.map((file) => import(pathToFileURL(file).href)),
  );
  const catalogues = modules
    .flatMap((module) => Object.values(module))
    .filter((value): value is AnyCatalogue => typeof value === "function" && "area" in value)
    .sort((a, b) => (a.area < b.area ? -1 : 1));
  return [INTRODUCTION, ...catalogues.map(section)].join("\n");
}

function section({ area, entries }: AnyCatalogue): string {
  const rows = Object.entries(entries).map(
    ([name, { severity, summary }]) =>
      `| \`${area}/${name}\` | ${severity} | ${summary.replaceAll("|", "\\|")} |\n`,
  );
  return `## ${area}\n\n| Code | Severity | Reported when |\n|---|---|---|\n${rows.sort().join("")}`;
}
