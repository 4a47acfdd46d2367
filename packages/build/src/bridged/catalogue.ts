import { defineCatalogue } from "@corbel/diagnostics";

type Break = { count: number; file: string; kept: string };

const breakingChanges = (count: number): string =>
  `${count} breaking change${count === 1 ? "" : "s"}`;

export const diagnostic = defineCatalogue("bridge", {
  "unusable-module": {
    severity: "error",
    summary: "A module of overrides throws when it is loaded.",
    message: ({ cause }: { cause: string }) => `The module cannot be loaded: ${cause}`,
  },
  "breaking-change": {
    severity: "warning",
    summary: "One way in which a bridged package breaks the one that its folder held.",
    message: ({ subject, message }: { subject: string; message: string }) =>
      `${subject}: ${message}`,
  },
  "breaks-earlier-schema": {
    severity: "warning",
    summary: "A bridged package breaks programs or stacks that use the one that its folder held.",
    message: ({ count, kept }: Break) =>
      `The new schema has ${breakingChanges(count)} from the earlier one, which is kept as ${kept}.`,
    hint: ({ file, kept }: Break) =>
      `corbel diff ${kept} ${file} lists all. To keep the earlier names and shapes, run corbel overrides with --match ${kept}.`,
  },
  "undoes-earlier-break": {
    severity: "warning",
    summary:
      "A bridged package breaks the one that its folder held, but is nearer to the one before that.",
    message: ({ count, kept, left }: Break & { left: number }) =>
      `The new schema has ${breakingChanges(count)} from the last one, but ${left || "none"} from ${kept}.`,
    hint: () => "That matters only if the last one was released.",
  },
  "unreadable-earlier-schema": {
    severity: "warning",
    summary: "The schema that a bridged package's folder held cannot be compared with the new one.",
    message: ({ file }: { file: string }) =>
      `The earlier ${file} is no valid schema, so breaking changes are not looked for.`,
  },
});
