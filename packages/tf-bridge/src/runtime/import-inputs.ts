// A provider's schema shows no defaults, minimums or conflicts, so the inputs that describe an imported
// object are found by asking: what fails validation is dropped, and what plans a change is put back.
import { type Diagnostic, isDiagnosticError, type Path } from "@corbel/diagnostics";
import type { Resource, ResourceState } from "@corbel/tf-client";
import { type ImportCandidate, importInputs } from "@corbel/tf-values";
import { matchesPath, type Properties, setAt, unknown } from "@corbel/values";
import { changesOf } from "./changes.ts";
import { type Attempt, attemptCheck } from "./check.ts";
import { withPriorTypes } from "./dynamic-types.ts";
import type { Operation } from "./operation.ts";

/** Each trial is a call to the provider. A resource that needs more keeps the best so far. */
const MOST_TRIALS = 200;

/** The candidates that are among the inputs, by `keyOf`. */
type Choice = ReadonlySet<string>;

interface Trial extends Pick<Attempt, "inputs" | "errors"> {
  readonly choice: Choice;
}

/** Inputs for an imported state that pass their own check and plan no change, as far as any can. */
export async function findImportInputs(
  operation: Operation,
  resource: Resource,
  state: ResourceState,
): Promise<Properties> {
  const { mapping } = operation;
  const candidates = new Map<string, ImportCandidate>();
  importInputs(mapping, state.value, (candidate) => !!candidates.set(keyOf(candidate), candidate));
  const inputsOf = (choice: Choice): Properties =>
    importInputs(mapping, state.value, (candidate) => choice.has(keyOf(candidate)));
  const keysWhere = (test: (candidate: ImportCandidate, key: string) => boolean): string[] =>
    [...candidates].flatMap(([key, candidate]) => (test(candidate, key) ? [key] : []));
  let trials = 0;

  async function attempt(choice: Choice): Promise<Trial> {
    trials++;
    const check = (given: Properties): Promise<Attempt> =>
      attemptCheck(operation, given, { oldInputs: given }, (config) => resource.validate(config));
    let given = inputsOf(choice);
    const first = await check(given);
    // The user will supply what cannot be read back, such as a required password.
    const missing = first.errors.filter(({ code }) => code === "tf-values/missing-property");
    for (const { path } of missing) given = setAt(given, path, unknown()) ?? given;
    return { ...(missing.length > 0 ? await check(given) : first), choice };
  }

  /** Changes one blamed candidate at a time, while that leaves fewer errors. */
  async function repaired(trial: Trial, wanted: readonly string[]): Promise<Trial> {
    const reluctance = (key: string): number => {
      const { field, empty } = candidates.get(key) as ImportCandidate;
      if (!trial.choice.has(key)) return 4;
      if (wanted.includes(key)) return 3;
      return empty ? 0 : field.computed || field.deprecationMessage ? 1 : 2;
    };
    const blamed = keysWhere(
      (candidate) =>
        !candidate.field.required && trial.errors.some((one) => blames(one, candidate)),
    );
    // Of two that conflict and are otherwise alike, the later goes.
    for (const key of blamed.reverse().sort((a, b) => reluctance(a) - reluctance(b))) {
      if (trials >= MOST_TRIALS) break;
      const choice = new Set(trial.choice);
      if (!choice.delete(key)) choice.add(key);
      const next = await attempt(choice);
      if (next.errors.length < trial.errors.length) return repaired(next, wanted);
    }
    return trial;
  }

  async function changedPaths({ inputs }: Trial): Promise<Path[]> {
    const config = withPriorTypes(operation.toConfig(inputs), state.value);
    const plan = await resource.plan(config, state);
    const changes = changesOf(mapping, plan, { inputs, oldInputs: inputs });
    // A change with no path is a default for which the state has no value to put back.
    return changes.map(({ path }) => path).filter(({ length }) => length > 0);
  }

  let best: Choice = new Set(keysWhere(({ usual }) => usual));
  try {
    let trial = await repaired(await attempt(best), []);
    best = trial.choice;
    const restored = new Set<string>();
    // Terraform never plans an invalid configuration, and a provider may crash on one.
    while (trial.errors.length === 0 && trials < MOST_TRIALS) {
      const paths = await changedPaths(trial);
      const wanted = keysWhere(
        (candidate, key) =>
          !best.has(key) && !restored.has(key) && paths.some((path) => overlaps(path, candidate)),
      );
      if (wanted.length === 0) break;
      for (const key of wanted) restored.add(key);
      const next = await repaired(await attempt(new Set([...best, ...wanted])), wanted);
      if (next.errors.length === 0) [trial, best] = [next, next.choice];
    }
  } catch (error) {
    // The object has been read, and a plan that the provider refuses must not fail its import.
    if (!isDiagnosticError(error)) throw error;
  }
  return inputsOf(best);
}

/** The members of a collection share one decision for a field's empty values, and one for the rest. */
function keyOf({ path, empty }: ImportCandidate): string {
  return JSON.stringify([empty, ...path]);
}

/** Whether the candidate is at a path, beneath it or above it. */
function overlaps(path: Path, candidate: ImportCandidate): boolean {
  return matchesPath(candidate.path.slice(0, path.length), path);
}

function blames({ path, message }: Diagnostic, candidate: ImportCandidate): boolean {
  const { name, key } = candidate.field;
  const words = message.split(/\W+/);
  if (words.includes(name) || words.includes(key)) return true;
  return path.length > 0 && path.length <= candidate.path.length && overlaps(path, candidate);
}
