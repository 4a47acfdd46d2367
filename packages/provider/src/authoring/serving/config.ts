import { DiagnosticError } from "@corbel/diagnostics";
import { fromText, type Validated, validate } from "@corbel/input-types";
import { containsSecret, getOwn, mark, type Properties, unmark } from "@corbel/values";
import type { CheckResult, DiffRequest, DiffResult } from "../../host/contract.ts";
import { MissingConfigError } from "../../host/errors.ts";
import type { ProviderModel } from "../model.ts";
import { findChanges, ignoring } from "./changes.ts";
import { declaredIn, failuresOf, filterKeys, withoutInternal } from "./properties.ts";

const ENGINE_KEYS = ["version", "pluginDownloadURL"];

/** Config arrives structured, or with any value that is not a string encoded as JSON. */
function read({ config, registry }: ProviderModel, given: Properties): Validated {
  const own = filterKeys(
    withoutInternal(config, given),
    (key) => Object.hasOwn(config, key) || !ENGINE_KEYS.includes(key),
  );
  const decoded = Object.entries(own).map(([key, node]) => {
    const field = getOwn(config, key);
    const marks = unmark(node);
    if (!field || typeof marks.value !== "string") return [key, node];
    return [key, mark(fromText(field, marks.value, { registry }), marks)];
  });
  return validate(config, Object.fromEntries(decoded), { registry });
}

/** Stores what was given and the defaults, so that a later destroy reaches the same place. */
export function checkConfig(model: ProviderModel, given: Properties): CheckResult & Validated {
  const checked = read(model, given);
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
    inputs: { ...given, ...Object.fromEntries(stored) },
    failures: failuresOf(diagnostics),
  };
}

/** Both sides get today's defaults, so that a newly stored one does not replace every resource. */
export function diffConfig(model: ProviderModel, request: DiffRequest): DiffResult {
  const values = (given: Properties): Properties =>
    declaredIn(model.config, read(model, given).value);
  const olds = values(request.oldInputs ?? request.state);
  const news = ignoring(request.ignoreChanges, olds, values(request.inputs));
  const changes = findChanges(model.config, olds, news, model.registry);
  return { changes: changes.map((change) => ({ ...change, againstInputs: true })) };
}

/** The config with its defaults and secrets. Stored config may have keys that are since gone. */
export function resolveConfig(model: ProviderModel, given: Properties): Properties {
  const { value, diagnostics } = read(model, declaredIn(model.config, given));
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
