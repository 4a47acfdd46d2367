// A parent that is renamed takes its children along. Replacing them would lose them, or leave copies.
import type { Change } from "@corbel/provider";
import type { Place } from "./identity.ts";
import type { Members } from "./json.ts";
import type { Objects } from "./objects.ts";
import type { Call } from "./requests.ts";

/** What the authoring API gives to `diff`. */
export interface DiffCall extends Call {
  readonly id: string;
  readonly state: Members;
  readonly inputs: Members;
  readonly oldInputs: Members;
  readonly changes: readonly Change[];
}

/** The parts of the id that name another object, under which this one is both made and read. */
export function parentsOf({ identity, resource }: Objects): string[] {
  const isInPaths = (property: string): boolean =>
    [resource.create, resource.read].every(({ parameters }) =>
      Object.values(parameters).includes(property),
    );
  return (resource.singleton ? identity.parts : identity.parts.slice(0, -1))
    .filter(({ property, replaceOnChanges }) => replaceOnChanges && isInPaths(property))
    .map(({ property }) => property);
}

/** The stored object's place, with the program's value for each of these parts that has changed. */
export function placeWithNew(parts: readonly string[], objects: Objects, call: DiffCall): Place {
  const changed = Object.entries(objects.identity.inProperties(call.inputs)).filter(
    ([name]) => parts.includes(name) && call.changes.some(({ path }) => path[0] === name),
  );
  return { ...objects.identity.ofStored(call), ...Object.fromEntries(changed) };
}

/** The changes, in which a new parent replaces nothing if the object turns out to be there already. */
export async function diff(objects: Objects, call: DiffCall): Promise<readonly Change[]> {
  const { changes, state } = call;
  const { identity } = objects;
  const parents = parentsOf(objects);
  const isParent = ({ path }: Change): boolean => parents.includes(`${path[0]}`);
  if (!changes.some(isParent)) return changes;
  const there = await objects.find(call, placeWithNew(parents, objects, call), state);
  if (!there) return changes;
  const here = await objects.find(call, identity.ofStored(call), state);
  const isNamesake = identity.contradicts(there.object, identity.lastingInState(state));
  const hasMoved = here ? here.source === there.source : !isNamesake && objects.shows(there, state);
  return changes.map((change) =>
    hasMoved && isParent(change) ? { ...change, replace: false } : change,
  );
}
