import {
  type Diagnostic,
  hasErrors,
  isDiagnosticError,
  type RenderOptions,
  renderDiagnostics,
} from "@corbel/diagnostics";
import { bindPackage, readDocument } from "@corbel/schema";
import { packageLoader } from "../find-packages.ts";
import { readSchemaFile } from "../load-schema.ts";
import { checkSdks, loadEmitters } from "../sdks.ts";
import { tuneForSchema } from "../short-run.ts";
import { usesColor } from "../terminal.ts";

interface CheckOptions {
  readonly schemas: readonly string[];
  readonly allowDangling?: boolean;
  readonly format: NonNullable<RenderOptions["format"]>;
}

export async function check(file: string, options: CheckOptions): Promise<void> {
  const { format } = options;
  tuneForSchema(file);
  const diagnostics = await diagnose(file, options);
  const report = renderDiagnostics(diagnostics, { format, color: usesColor(process.stdout) });
  if (report) console.log(format === "text" ? `${report}\n` : report);
  if (format === "text") console.log(`${file}: ${summarize(diagnostics)}`);
  if (hasErrors(diagnostics)) process.exitCode = 1;
}

async function diagnose(file: string, options: CheckOptions): Promise<readonly Diagnostic[]> {
  const loadPackage = packageLoader(options.schemas);
  try {
    const source = readDocument(readSchemaFile(file), file);
    const { allowDangling } = options;
    const { package: bound, diagnostics } = bindPackage(source.value, {
      loadPackage,
      allowDangling,
    });
    const naming = bound ? checkSdks(await loadEmitters(), bound) : [];
    return source.withLocations([...diagnostics, ...naming]);
  } catch (error) {
    // A syntax error is a finding too, and must come in the format that was asked for.
    if (isDiagnosticError(error)) return error.diagnostics;
    throw error;
  }
}

function summarize(diagnostics: readonly Diagnostic[]): string {
  const counts = ["error", "warning"].flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length === 0 ? [] : `${length} ${severity}${length === 1 ? "" : "s"}`;
  });
  return counts.join(", ") || "no problems";
}
