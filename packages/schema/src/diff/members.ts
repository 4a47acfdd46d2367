import type { Definition, EnumType, PackageFunction, Resource } from "../model.ts";
import type { EnumValueSpec } from "../spec.ts";
import { quote } from "../support.ts";
import { type Audience, EVERYONE, NOBODY, SDKS } from "./change.ts";
import {
  ARGUMENT,
  type Comparison,
  type Flow,
  indexBy,
  type NamedType,
  PLAIN_ARGUMENT,
  RESOURCE_INPUT,
  RESOURCE_OUTPUT,
  RESULT,
  withState,
} from "./context.ts";
import { compareProperties } from "./properties.ts";
import { compareUses } from "./types.ts";

function compareDefinitions(context: Comparison, before: Definition, after: Definition): void {
  context.compareNotes(before, after, after.path, "It");
  if (before.token !== after.token || before.isOverlay === after.isOverlay) return;
  context.changes.markGone(before.path);
  if (after.isOverlay) {
    context.changes.add("removed", after.path, "It is now an overlay, left out of the SDKs.", SDKS);
  } else {
    const message = "A generated definition replaced the overlay.";
    context.changes.add("overlay-replaced", after.path, message, SDKS);
  }
}

export function compareResources(context: Comparison, before: Resource, after: Resource): void {
  const { changes } = context;
  const { path } = after;
  compareDefinitions(context, before, after);
  if (before.isComponent !== after.isComponent) {
    const message = `It is now a ${after.isComponent ? "component" : "custom resource"}.`;
    changes.add("behavior-changed", path, message, EVERYONE);
  }
  const compare = (key: "inputs" | "outputs", flow: Flow, noun: string): void =>
    compareProperties(context, { properties: before[key] }, { properties: after[key] }, flow, noun);
  compare("inputs", RESOURCE_INPUT, "Input");
  compare("outputs", RESOURCE_OUTPUT, "Output");
  if (before.stateInputs && !after.stateInputs) {
    changes.markGone(before.stateInputs.path);
    changes.add("removed", before.stateInputs.path, "State inputs were removed.", SDKS);
  } else compareProperties(context, before.stateInputs, after.stateInputs, ARGUMENT, "State input");
  if (before.listInputs || !after.listInputs) {
    compareProperties(context, before.listInputs, after.listInputs, ARGUMENT, "List input");
  } else changes.add("added", after.listInputs.path, "It can now be listed.", NOBODY);

  const [oldAliases, aliases] = [new Set(before.aliases), new Set(after.aliases)];
  for (const alias of oldAliases) {
    if (aliases.has(alias) || alias === after.token) continue;
    changes.add("removed", path, `The alias ${quote(alias)} was removed.`, ["state"]);
  }
  for (const alias of aliases) {
    if (oldAliases.has(alias) || alias === before.token) continue;
    changes.add("added", path, `The alias ${quote(alias)} was added.`, NOBODY);
  }

  const methods = indexBy(after.methods, ({ name }) => name);
  for (const { name, function: was } of before.methods) {
    const is = methods.get(name)?.function;
    methods.delete(name);
    if (is) compareFunctions(context, was, is, true);
    else {
      const at = [...before.path, "methods", name];
      for (const gone of [at, was.path]) changes.markGone(gone);
      changes.add("removed", at, `Method ${quote(name)} was removed.`, SDKS);
    }
  }
  for (const name of methods.keys()) {
    changes.add("added", [...path, "methods", name], `Method ${quote(name)} was added.`, NOBODY);
  }
}

export function compareFunctions(
  context: Comparison,
  before: PackageFunction,
  after: PackageFunction,
  isMethod = false,
): void {
  const { changes } = context;
  const { path } = after;
  const signature = (message: string, breaks: readonly Audience[] = SDKS): void =>
    changes.add("signature-changed", path, message, breaks);
  compareDefinitions(context, before, after);
  const flow = isMethod || !before.plain ? ARGUMENT : PLAIN_ARGUMENT;
  compareProperties(context, before.inputs, after.inputs, flow, "Input");

  const [was, is] = [before, after].map((fn) => fn.multiArgumentInputs?.map(({ name }) => name));
  if (was?.join(" ") !== is?.join(" ")) {
    const isLonger = was && is && was.every((name, index) => is[index] === name);
    // An argument at the end still moves the options, which only Python passes by name.
    signature("Its positional arguments changed.", isLonger ? ["nodejs", "go"] : SDKS);
  } else if (!before.inputs?.properties.length !== !after.inputs?.properties.length) {
    const message = `It ${before.inputs?.properties.length ? "no longer" : "now"} takes arguments.`;
    signature(message, ["nodejs", "go"]);
  }
  if (before.plain && !after.plain) {
    changes.markGone(before.path);
    signature("Only the form that returns an Output is left.");
  } else if (after.plain !== before.plain) signature("It now has a direct form as well.", NOBODY);
  if (isMethod && before.plainResult !== after.plainResult) {
    signature(`It now returns ${after.plainResult ? "a plain value" : "an Output"}.`);
  }
  compareResults(context, before, after);
}

function compareResults(
  context: Comparison,
  before: PackageFunction,
  after: PackageFunction,
): void {
  const path = [...after.path, "outputs"];
  const report = (message: string, breaks: readonly Audience[]): void => {
    context.changes.markGone([...before.path, "outputs"]);
    context.changes.add("signature-changed", path, message, breaks);
  };
  if (before.returnType && after.returnType) {
    const was = { type: before.returnType, plain: false };
    compareUses(context, [was, { ...was, type: after.returnType }], RESULT, path, "Its result");
    return;
  }
  const [was, is] = [before, after].map(
    ({ outputs, returnType }) =>
      outputs ?? (returnType?.kind === "object" ? returnType : undefined),
  );
  if (was && is) {
    if (!before.outputs || !after.outputs) report("Its result has another name.", ["python", "go"]);
    compareProperties(context, was, is, RESULT, "Output");
  } else if (before.outputs || before.returnType) {
    report(is || after.returnType ? "Its result has another form." : "It has no result now.", SDKS);
  } else if (is || after.returnType) {
    // A Go call that returned only an error now returns two values.
    report("It now has a result.", ["go"]);
  }
}

export function compareNamedTypes(
  context: Comparison,
  before: NamedType,
  after: NamedType,
  flow: Flow,
): void {
  compareDefinitions(context, before, after);
  if (before.kind === "object" && after.kind === "object") {
    compareProperties(context, before, after, flow, "Property");
  } else if (before.kind === "enum" && after.kind === "enum") {
    compareEnums(context, before, after, flow);
  }
}

function compareEnums(context: Comparison, before: EnumType, after: EnumType, flow: Flow): void {
  const { changes } = context;
  const label = ({ value }: EnumValueSpec): string =>
    `Value ${typeof value === "string" ? quote(value) : value}`;
  if (before.base.kind !== after.base.kind) {
    const message = `Its values changed from ${before.base.kind} to ${after.base.kind}.`;
    changes.add("type-changed", after.path, message, SDKS);
  }
  // Several members may share one value.
  const member = ({ name, value }: EnumValueSpec): string =>
    (name ?? `${value}`).replace(/^./, (first) => first.toUpperCase());
  const key = (entry: EnumValueSpec): string => JSON.stringify([entry.value, member(entry)]);
  const kept = indexBy(after.values, key);
  const byValue = indexBy(after.values, ({ value }) => value);
  before.values.forEach((was, index) => {
    const path = [...before.path, "enum", index];
    const same = kept.get(key(was));
    if (same) {
      context.compareNotes(was, same, path, label(was));
      return;
    }
    changes.markGone(path);
    const is = byValue.get(was.value);
    if (is) {
      const message = `${label(was)} was renamed from ${quote(member(was))} to ${quote(member(is))}.`;
      changes.add("renamed", path, message, SDKS);
    } else {
      changes.add("enum-value-removed", path, `${label(was)} was removed.`, withState(SDKS, flow));
    }
  });
  const oldValues = new Set(before.values.map(({ value }) => value));
  after.values.forEach((entry, index) => {
    if (oldValues.has(entry.value)) return;
    changes.add("added", [...after.path, "enum", index], `${label(entry)} was added.`, NOBODY);
  });
}
