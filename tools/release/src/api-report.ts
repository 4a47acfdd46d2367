import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { packages } from "./packages.ts";

/** Each entry point's public API, from the built type files, by the path of its committed report. */
export function apiReports(): Map<string, string> {
  const scratch = mkdtempSync(join(tmpdir(), "corbel-api-"));
  try {
    const jobs = packages.flatMap(({ folder, entries }) =>
      entries.map((entry) => {
        const name = entry === "." ? "index" : entry.slice(2);
        return {
          config: configure(folder, name, scratch),
          path: join(folder, "api", `${name}.api.md`),
        };
      }),
    );
    // One program for all, since loading the libraries' types is most of the work.
    const additionalEntryPoints = jobs.map(({ config }) => config.mainEntryPointFilePath);
    let compilerState: CompilerState | undefined;
    return new Map(
      jobs.map(({ config, path }) => {
        compilerState ??= CompilerState.create(config, { additionalEntryPoints });
        Extractor.invoke(config, {
          compilerState,
          localBuild: true,
          messageCallback(message) {
            message.handled = true;
          },
        });
        return [path, readFileSync(config.reportFilePath, "utf8")];
      }),
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function configure(folder: string, name: string, scratch: string): ExtractorConfig {
  const main = join(folder, "dist", `${name}.d.ts`);
  const compilerOptions = {
    module: "nodenext",
    target: "es2023",
    strict: true,
    skipLibCheck: true,
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: main,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [main] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: scratch,
        reportTempFolder: join(scratch, "temp"),
        includeForgottenExports: true,
      },
      tsdocMetadata: { enabled: false },
    },
  });
}
