import { isDeepStrictEqual } from "node:util";
import type { Field, Operation } from "../model.ts";
import { expectSuccess, Failure } from "./failures.ts";
import type { ApiReply } from "./hooks.ts";
import { locationOf } from "./http.ts";
import type { Place } from "./identity.ts";
import { isMembers, isSet, type Members, pick } from "./json.ts";
import type { Objects, Sighting, Sources } from "./objects.ts";
import { type DiffCall, parentsOf, placeWithNew } from "./parents.ts";
import { nameOf } from "./requests.ts";
import { finish } from "./tasks.ts";

/** What the authoring API gives to `update`. */
interface UpdateCall extends DiffCall {
  checkpoint(updated: { outputs?: Members }): void;
}

/** The properties that an operation carries outside its path. */
export function propertiesSentBy({ query = [], body }: Operation): string[] {
  const members = [...query, ...(body?.members ?? [])].map(({ property }) => property);
  return body?.property === undefined ? members : [...members, body.property];
}

/** Sends every input that the update takes, and gives the properties as the service then shows them. */
export async function update(objects: Objects, call: UpdateCall): Promise<Members> {
  const { update: operation } = objects.resource;
  const from = placeWithNew(parentsOf(objects), objects, call);
  if (!operation) {
    // Then only a parent's name has changed, or the read after the create has failed.
    return objects.shownAfter(call.state, [], await objects.written(call, from, call.state));
  }
  const sources = await sourcesOf(objects, call, from);
  let shown = await write(objects, call, from, sources);

  // No document says whether a PATCH merges maps and variants. A service that does not may refuse the keys.
  const keepsKeys = (name: string): boolean => {
    const [oldInputs, inputs] = [call.oldInputs, call.inputs].map((all) => ({ [name]: all[name] }));
    const [usual, insistent] = [false, true].map(
      (insists) => objects.request(call, operation, from, { inputs, oldInputs, insists }).body,
    );
    return !isDeepStrictEqual(usual, insistent) && lingers(oldInputs, inputs, call.state, shown);
  };
  if (Object.keys(call.oldInputs).some(keepsKeys)) {
    const insisting = { ...sources, insists: true };
    const place = { ...from, ...objects.identity.inProperties(shown) };
    shown = await write(objects, { ...call, state: { ...call.state, ...shown } }, place, insisting);
  }

  const ignored = ignoredIn(objects, call, shown).join(", ");
  // What the service shows after a write passes for the input, so no refresh would tell of this.
  if (ignored) {
    call.log.warn(
      `${nameOf(operation)} succeeded, but the service still shows the earlier ${ignored}.`,
    );
  }
  return shown;
}

async function write(
  objects: Objects,
  call: UpdateCall,
  from: Place,
  sources: Sources,
): Promise<Members> {
  const { identity, resource } = objects;
  const operation = resource.update as Operation;
  const wanted = placeWithNew(resource.identity, objects, call);
  await refuseTakenName(objects, call, from, wanted);
  const reply = await send(objects, call, { from, to: wanted }, sources);
  const answer = objects.objectIn(operation, reply);
  // Unless the old id has gone, another one in the reply is that of a receipt or a task.
  const isReceipt =
    identity.contradicts(answer, from) && (await objects.find(call, from, call.state));
  const object = isReceipt ? undefined : answer;
  const to = { ...wanted, ...identity.inUrl(locationOf(reply)), ...identity.inReply(object) };
  const record = (place: Place): void => {
    const outputs = objects.outputsAfter(call.state, { place, object, isOfWrite: true });
    call.checkpoint({ outputs: { ...outputs, ...identity.properties(place) } });
  };
  const task = objects.taskOf(call, operation, reply, from);
  if (task) {
    record(from);
    await finish(call, operation, task, identity);
  }
  record(to);

  const accepted = reply.status === 202 && !task;
  const isStale = (found: Sighting): boolean =>
    accepted && ignoredIn(objects, call, objects.inputsOf(found)).length > 0;
  const known = { ...call.state, ...call.inputs };
  const found = await objects.written(call, to, known, { isStale }).catch(async (cause) => {
    const isRename = identity.format(from) !== identity.format(to);
    const left = isRename && (await objects.find(call, from, call.state).catch(() => undefined));
    if (!left || !identity.isSame(left.place, from)) throw cause;
    record(from);
    const message = `${nameOf(operation)} succeeded, but the object is still at "${identity.format(from)}". If the service cannot rename it, give that field \`replaceOnChanges\` in the config`;
    throw new Failure(message, { cause });
  });
  const written = { place: to, object, isOfWrite: true };
  return {
    ...objects.shownAfter(call.state, [written], found),
    ...objects.generatedIn(written, found, call.inputs),
  };
}

/** A service might overwrite the object that has the name, or ignore the rename and so hand us that one. */
async function refuseTakenName(
  objects: Objects,
  call: UpdateCall,
  from: Place,
  to: Place,
): Promise<void> {
  const { identity } = objects;
  if (identity.isSame(from, to)) return;
  const there = await objects.find(call, to, call.state);
  // The name may only lead to an object, as a former name or another spelling does.
  if (!there || !identity.isSame(there.place, to)) return;
  const here = await objects.find(call, from, call.state);
  if (here && !isDeepStrictEqual(here.object, there.object)) {
    throw new Failure(
      `"${identity.format(to)}" exists already, so "${identity.format(from)}" cannot take its name.`,
    );
  }
}

async function send(
  objects: Objects,
  call: UpdateCall,
  { from, to }: { from: Place; to: Place },
  sources: Sources,
): Promise<ApiReply> {
  const operation = objects.resource.update as Operation;
  const request = objects.request(call, operation, from, sources);
  // A second try would not find an object that the first has moved.
  const moves = objects.identity.format(from) !== objects.identity.format(to);
  const sending = { operation: nameOf(operation), once: moves };
  try {
    return expectSuccess(sending.operation, await call.client.send(call, request, sending));
  } catch (error) {
    if (moves && error instanceof Failure && error.mayHaveHappened) {
      const looks = [from, to].map((place) => objects.find(call, place, call.state));
      const [left, moved] = await Promise.all(looks).catch(() => []);
      if (moved && !left) call.checkpoint({ outputs: objects.identity.properties(moved.place) });
    }
    throw error;
  }
}

/** What no input sets is read just before, since the state may be older than somebody else's edit. */
async function sourcesOf(objects: Objects, call: UpdateCall, place: Place): Promise<Sources> {
  const { inputs, oldInputs, state } = call;
  const { update: operation, keepUnset = operation?.method === "PUT" } = objects.resource;
  const needsLive = operation?.body?.members.some(({ property, required }) =>
    isSet(inputs[property]) ? keepUnset && isMembers(inputs[property]) : keepUnset || required,
  );
  const found = needsLive ? await objects.find(call, place, state) : undefined;
  const live = found && objects.liveValues(found);
  return { inputs, oldInputs, known: { ...state, ...live }, kept: keepUnset ? live : undefined };
}

/** The scalar inputs that have changed, and that the service still shows as they were. */
function ignoredIn({ resource }: Objects, call: UpdateCall, shown: Members): string[] {
  const isIgnored = ({ property, default: usual }: Field): boolean => {
    const [value, wanted] = [shown[property], call.inputs[property] ?? usual];
    const isAsWanted = isSet(wanted) ? value === wanted : !value;
    const hasChanged = call.changes.some(({ path }) => path[0] === property);
    return hasChanged && isSet(value) && value === call.oldInputs[property] && !isAsWanted;
  };
  return resource.inputs.filter(isIgnored).map(({ property }) => property);
}

/**
 * Whether the service still shows a member, at any depth, that the program has removed.
 * @param before - The value in the service's own spelling, as it showed it before the update.
 */
function lingers(old: unknown, next: unknown, before: unknown, shown: unknown): boolean {
  if (isMembers(old)) {
    const at = (value: unknown, key: string): unknown => pick(value, [key]);
    return Object.keys(old).some((key) =>
      lingers(old[key], at(next, key), at(before, key), at(shown, key)),
    );
  }
  const isUnchanged = [old, before].some((value) => isDeepStrictEqual(value, shown));
  return isSet(old) && !isSet(next) && isSet(shown) && isUnchanged;
}
