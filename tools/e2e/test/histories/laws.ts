// What must hold after each command. Each function throws if it does not, and else moves the model on.
//
// Law 5: a program that has not changed plans nothing. Only real drift is a change.
// Law 6: an object that exists is in state, and one that is in state exists, unless an error says so.
import assert from "node:assert/strict";
import type { Outcome } from "./engine.ts";
import { type Action, differences, type Expected, type Life } from "./life.ts";
import { normalised, type Thing } from "./service.ts";

/** The one action that the engine's steps amount to. A lookup is none. */
export function actionOf({ steps }: Outcome): Action {
  const ops = steps.filter(({ name }) => !name.endsWith("-seen")).map(({ op }) => op);
  const actions = ["replace", "update", "import", "create", "delete"] as const;
  return actions.find((action) => ops.includes(action)) ?? "none";
}

const pathsOf = ({ steps }: Outcome): string[] => steps.flatMap(({ paths }) => paths);

export const wasRetried = ({ warnings }: Outcome, operation = ""): boolean =>
  warnings.some((text) => text.startsWith(`retrying ${operation}`));

const serviceId = (id: string): string => id.split("/").at(-1)!;

/** The service's ids for the objects that the stack answers for. */
function managedIds({ state, history }: Life): string[] {
  return state
    .filter(({ external, pendingReplacement }) => !external && !pendingReplacement)
    .map(({ id, outputs }) => (history.kind === "file" ? outputs.path : serviceId(id)));
}

/** Law 6, which holds after every command, whatever became of it. */
function checkNothingLost(life: Life, outcome: Outcome): void {
  const { state, errors } = outcome;
  const { account, options, outsiders } = life;
  life.state = state;
  // The service deleted the object and then answered with an error, which the user has been shown.
  if (account.struck && account.writes.includes("delete") && errors.length > 0)
    life.needsRefresh ||= (life.trouble ?? life.history.end)?.when === "after";
  const ids = managedIds(life);
  const lost = ids.filter((id) => !account.things.has(id));
  if (!life.needsRefresh) assert.deepEqual(lost, [], "Law 6: an object in state does not exist");
  for (const id of ids) options.retainOnDelete ? outsiders.add(id) : outsiders.delete(id);
  const stray = [...account.things.keys()].filter((id) => !ids.includes(id) && !outsiders.has(id));
  assert.deepEqual(stray, [], "Law 6: an object exists that is not in state");
  // A bridged provider retries a create by deleting what it has half made.
  if (options.retainOnDelete && !wasRetried(outcome, "create"))
    assert(!account.writes.includes("delete"), "A retained object went");
  assert.doesNotMatch(JSON.stringify(state), /-key-/, "A key is readable in state");
}

function checkNoErrors({ errors }: Outcome): void {
  assert.deepEqual(errors, [], "It failed, though the service did not");
}

function checkNoWrites({ account }: Life): void {
  assert.deepEqual(account.writes, [], "Law 5: it wrote to the service");
}

export function checkRefresh(life: Life, outcome: Outcome): void {
  const mayHaveDrifted = life.needsRefresh || !life.isSettled;
  life.needsRefresh = false;
  checkNoWrites(life);
  checkNothingLost(life, outcome);
  if (life.account.struck) assert.notDeepEqual(outcome.errors, [], "A failed read passed");
  else checkNoErrors(outcome);
  checkDriftIsNarrow(life, outcome);
  if (mayHaveDrifted) return;
  assert.deepEqual(pathsOf(outcome), [], "Law 5: a refresh found drift where there is none");
  assert.equal(actionOf(outcome), "none", "Law 5: a refresh found drift where there is none");
}

/** Manifests differ in one member, so a diff that names a whole one is false. */
function checkDriftIsNarrow({ drift, declared, isSettled }: Life, outcome: Outcome): void {
  if (!isSettled || !(typeof drift === "object" && drift.manifest && declared.fields.manifest))
    return;
  const whole = pathsOf(outcome).filter((path) => path === "manifest" || path === "live");
  assert.deepEqual(whole, [], "Drift in one member is shown as a change to all");
}

export function checkImportCommand(life: Life, outcome: Outcome): void {
  checkNoWrites(life);
  checkNoErrors(outcome);
  assert.deepEqual(outcome.warnings, [], "The imported inputs fail their own check");
  checkNothingLost(life, outcome);
  assert.deepEqual(managedIds(life), [life.adopting], "It imported another object");
  life.useImported(outcome.state[0].inputs);
  life.known = life.account.things.get(life.adopting!);
  life.adopting = undefined;
}

export function checkInterrupted(life: Life, outcome: Outcome): void {
  checkNothingLost(life, outcome);
  life.isSettled = false;
}

export function checkUp(life: Life, outcome: Outcome): void {
  const { account, options, trouble } = life;
  const isRefused = !life.isInProgram && life.state.some(({ protect }) => protect);
  const expected = life.isSettled ? life.expected() : undefined;
  checkNothingLost(life, outcome);
  if (isRefused) assert.notDeepEqual(managedIds(life), [], "A protected resource was deleted");
  if (outcome.errors.length > 0 && (account.struck || isRefused)) {
    const isCurable = trouble?.on !== "read" && trouble?.when === "before" && !trouble.lasting;
    assert(!(isCurable && options.onError && expected && !isRefused), "A retry should have worked");
    life.isSettled = false;
    return;
  }
  checkNoErrors(outcome);
  const ids = managedIds(life);
  assert.equal(ids.length, life.isInProgram ? 1 : 0, "The state has too many or too few objects");
  const thing = account.things.get(ids[0]!);
  // An interrupted delete has had its effect, and its error told the user. Only a refresh can tell the stack.
  if (life.isInProgram && !thing && life.needsRefresh && !life.isSettled) return;
  if (expected) checkAction(life, outcome, expected, thing);
  if (life.isInProgram) checkObject(life, expected, thing!);
  [life.known, life.adopting] = [thing, undefined];
  // The engine keeps the errors of an update that a retry has finished, and so plans one more.
  life.isSettled = !life.state.some(({ initErrors }) => initErrors);
  assert(life.isSettled || wasRetried(outcome, "update"), "It succeeded, but state has errors");
}

/**
 * The plugin's own record can only be rewritten by an update. One that names no property and writes
 * nothing to the service is therefore allowed, once, when the provider or the type has changed.
 */
export function visibleAction(life: Life, outcome: Outcome): Action {
  const action = actionOf(outcome);
  const isSilent = pathsOf(outcome).length === 0 && life.account.writes.length === 0;
  const mayRewrite = life.step.does === "upgrade" || life.step.does === "retype";
  return action === "update" && isSilent && mayRewrite ? "none" : action;
}

function checkAction(life: Life, outcome: Outcome, { action }: Expected, thing?: Thing): void {
  const { account, known, options } = life;
  const isIdle = action === "none" || action === "import";
  const what = `${isIdle ? "Law 5: it" : "It"} took the wrong action, for [${pathsOf(outcome)}]`;
  assert.equal(visibleAction(life, outcome), action, what);
  if (isIdle) checkNoWrites(life);
  checkDriftIsNarrow(life, outcome);
  if (action !== "replace" || thing?.id === known!.id || options.retainOnDelete) return;
  // A digest does not say which object it names, so in a run with an upgrade the plugin deletes first.
  if (life.declared.kind === "file" && life.declared.version === 2) return;
  const first = options.deleteBeforeReplace ? "delete" : "create";
  assert.equal(
    account.writes[0],
    first,
    `The replacement of a separate object must ${first} first`,
  );
}

function checkObject(life: Life, expected: Expected | undefined, thing: Thing): void {
  const { known, declared, ignored, state } = life;
  assert(thing.ready, "A half-made object is recorded as done");
  // After a failure, nothing says whether an ignored field is the old object's or the program's.
  const wanted = expected?.fields ?? normalised(declared.fields);
  for (const name of differences(thing, wanted).filter((name) => expected || name !== ignored))
    assert.deepEqual(thing[name], wanted[name], `The object has the wrong ${name}`);
  if (expected?.action === "update" && !differences(known!, thing).includes("rules"))
    assert.deepEqual(thing.rules, known!.rules, "A rule was given another's uid");
  if (life.options.additionalSecretOutputs)
    assert(!JSON.stringify(state).includes(thing.token), "A secret output is readable in state");
  if (!declared.get) return;
  const { id, outputs } = state.find(({ external }) => external);
  assert.deepEqual(
    [serviceId(id), outputs.enabled],
    [thing.id, thing.enabled],
    "`get` found something else",
  );
}

/** Law 5, on a preview that follows an `up`. */
export function checkPreview(life: Life, outcome: Outcome): void {
  checkNoWrites(life);
  checkNoErrors(outcome);
  if (!life.isSettled) return;
  const what = `Law 5: the same program plans a change, for [${pathsOf(outcome)}]`;
  assert.equal(actionOf(outcome), "none", what);
}

export function checkDestroy(life: Life, outcome: Outcome): void {
  const ids = managedIds(life);
  const isRefused = life.state.some(({ protect }) => protect) && outcome.errors.length > 0;
  // Such a resource goes with its component, and the engine leaves its object alone.
  if (life.options.relation === "deletedWith") for (const id of ids) life.outsiders.add(id);
  checkNothingLost(life, outcome);
  if (life.account.struck || isRefused) return;
  checkNoErrors(outcome);
  assert.deepEqual(outcome.state, [], "It is still in state");
}
