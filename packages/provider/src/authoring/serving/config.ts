import { DiagnosticError } from "@corbel/diagnostics";
import { findChanges, fromText, type Validated, validate } from "@corbel/input-types";
import {
  containsSecret,
  getOwn,
  isEngineSetting,
  mark,
  type Properties,
  unmark,
} from "@corbel/values";
import type { CheckRequest, CheckResult, DiffRequest, DiffResult } from "../../host/contract.ts";
import { MissingConfigError } from "../../host/errors.ts";
import type { ProviderModel } from "../model.ts";
import { ignoring } from "./changes.ts";
import { failuresOf, filterKeys } from "./properties.ts";
import { withoutUndeclared } from "./undeclared.ts";

function own({ config }: ProviderModel, given: Properties): Properties {
  return filterKeys(given, (key) => Object.hasOwn(config, key) || !isEngineSetting(key));
}

/** Config arrives structured, or with any value that is not a string encoded as JSON. */
function decode(model: ProviderModel, given: Properties): Properties {
  const decoded = Object.entries(own(model, given)).map(([key, node]) => {
    const field = getOwn(model.config, key);
    const marks = unmark(node);
    if (!field || typeof marks.value !== "string") return [key, node];
    return [key, mark(fromText(field, marks.value, { registry: model.registry }), marks)];
  });
  return Object.fromEntries(decoded);
}

function read(model: ProviderModel, given: Properties): Validated {
  return validate(model.config, decode(model, given), {
    registry: model.registry,
    source: "config",
  });
}

/** Config that an earlier version stored may have settings, at any depth, that are since gone. */
function readStored(model: ProviderModel, stored: Properties): Validated {
  const { config, registry } = model;
  return validate(config, withoutUndeclared(config, decode(model, stored), registry, "config"), {
    registry,
    source: "config",
  });
}

/** Stores what was given and the defaults, so that a later destroy reaches the same place. */
export function checkConfig(
  model: ProviderModel,
  { inputs: given, oldInputs }: CheckRequest,
): CheckResult & Validated & { readonly removed: string[] } {
  // An earlier version took such a setting, so it is no slip of the pen.
  const removed = Object.keys(own(model, given)).filter(
    (key) => !Object.hasOwn(model.config, key) && Object.hasOwn(oldInputs, key),
  );
  const checked = read(
    model,
    filterKeys(given, (key) => !removed.includes(key)),
  );
  const stored = Object.entries(model.config).flatMap(([key, field]) => {
    const value = getOwn(checked.value, key);
    if (value === undefined) return [];
    const secret = containsSecret(value);
    const asGiven = getOwn(given, key) ?? null;
    if (asGiven !== null) return [[key, mark(asGiven, { secret })]];
    // A credential from the environment may well have expired by the next run.
    if (secret) return [];
    const ambiguous = typeof value === "string" && fromText(field, value, model) !== value;
    return [[key, ambiguous ? JSON.stringify(value) : value]];
  });
  const diagnostics = checked.diagnostics.map((diagnostic) => {
    if (!isMissingKey(diagnostic)) return diagnostic;
    const [key] = diagnostic.path;
    const variables = model.config[`${key}`]?.traits.env ?? [];
    const ways = [
      `Run \`pulumi config set ${model.name}:${key}\``,
      ...variables.map((name) => `set ${name}`),
    ];
    return { ...diagnostic, hint: `${ways.join(", or ")}.` };
  });
  return {
    ...checked,
    removed,
    inputs: { ...given, ...Object.fromEntries(stored) },
    failures: failuresOf(diagnostics),
  };
}

/** Both sides get today's defaults, so that a newly stored one does not replace every resource. */
export function diffConfig(model: ProviderModel, request: DiffRequest): DiffResult {
  const olds = readStored(model, request.oldInputs ?? request.state).value;
  const news = ignoring(request.ignoreChanges, olds, readStored(model, request.inputs).value);
  const changes = findChanges(model.config, olds, news, model);
  return { changes: changes.map((change) => ({ ...change, againstInputs: true })) };
}

/** The config with its defaults and secrets. */
export function resolveConfig(model: ProviderModel, given: Properties): Properties {
  const { value, ...checked } = readStored(model, given);
  // Check has applied the rules. One that is newer than the stored config must not block a destroy.
  const diagnostics = checked.diagnostics.filter(({ code }) => code !== "input/invalid-value");
  if (diagnostics.length === 0) return value;
  if (!diagnostics.every(isMissingKey)) throw new DiagnosticError(diagnostics);
  throw new MissingConfigError(
    diagnostics.map(({ path: [key] }) => ({
      name: `${model.name}:${key}`,
      description: model.config[`${key}`]?.traits.description ?? "",
    })),
  );
}

function isMissingKey({ code, path }: Validated["diagnostics"][number]): boolean {
  return code === "input/missing" && path.length === 1;
}
