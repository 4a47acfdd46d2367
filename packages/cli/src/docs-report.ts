import type { BridgedPlugin } from "@corbel/build";

type Coverage = NonNullable<BridgedPlugin["docsCoverage"]>;

/** Of each list, a terminal gets this many. */
const SHOWN = 10;
const REASONS = { unknown: "no such field", ambiguous: "cannot tell which field" };

/** The lines that sum up what a provider's pages described. `file` has the whole report. */
export function docsReport(coverage: Coverage, file: string): string[] {
  const { resources, functions, inputs, nestedProperties, convertedExamples } = coverage;
  const members = ({ described, total, withPage }: Coverage["resources"]): string =>
    `${described} of the ${withPage} that have a page${total > withPage ? ` (${total - withPage} have none)` : ""}`;
  const properties = ({ described, total, fromPages }: Coverage["inputs"]): string =>
    `${described} of ${total} (${fromPages} from the pages)`;
  const unmatched = coverage.unmatchedArguments.map(
    ({ page, line, name, reason }) => `${page}:${line}  ${name}: ${REASONS[reason]}`,
  );
  return [
    `  report  ${file}`,
    "Described:",
    `  resources          ${members(resources)}`,
    `  functions          ${members(functions)}`,
    `  top-level inputs   ${properties(inputs)}`,
    `  nested properties  ${properties(nestedProperties)}`,
    `  examples           ${convertedExamples} converted, ${coverage.unconvertedExamples.length} shown as HCL`,
    ...list("Pages that matched nothing", coverage.unmatchedPages),
    ...list("Arguments that matched nothing", unmatched),
  ];
}

function list(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const more = items.length > SHOWN ? [`and ${items.length - SHOWN} more, in the report`] : [];
  return [`${title}:`, ...[...items.slice(0, SHOWN), ...more].map((item) => `  ${item}`)];
}
