import { type CheckOptions, checkSchema } from "@corbel/build";
import {
  type Diagnostic,
  hasErrors,
  type RenderOptions,
  renderDiagnostics,
} from "@corbel/diagnostics";
import { usesColor } from "../terminal.ts";

interface Flags extends CheckOptions {
  readonly format: NonNullable<RenderOptions["format"]>;
}

/** `corbel check` */
export async function check(file: string, { format, ...options }: Flags): Promise<void> {
  const diagnostics = await checkSchema(file, options);
  const report = renderDiagnostics(diagnostics, { format, color: usesColor(process.stdout) });
  if (report) console.log(format === "text" ? `${report}\n` : report);
  if (format === "text") console.log(`${file}: ${summarize(diagnostics)}`);
  if (hasErrors(diagnostics)) process.exitCode = 1;
}

function summarize(diagnostics: readonly Diagnostic[]): string {
  const counts = ["error", "warning"].flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length === 0 ? [] : `${length} ${severity}${length === 1 ? "" : "s"}`;
  });
  return counts.join(", ") || "no problems";
}
