// Rewrites the committed reports; with --check, fails where one is out of date instead.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { apiReports } from "./api-report.ts";
import { DIAGNOSTICS_PAGE, diagnosticsPage } from "./diagnostics-page.ts";

const reports = apiReports().set(DIAGNOSTICS_PAGE, await diagnosticsPage());

for (const [path, text] of reports) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(
      `${relative("", path)} is out of date. Run npm run reports, and review the change.`,
    );
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    console.log(`Wrote ${relative("", path)}`);
  }
}
