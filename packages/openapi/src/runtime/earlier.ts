import { Failure } from "./failures.ts";
import type { Place } from "./identity.ts";
import type { Members } from "./json.ts";
import type { Objects, Sighting } from "./objects.ts";
import type { Call } from "./requests.ts";

/** How many members of a list a glance reads, so that a large collection does not slow each create. */
const GLANCE = 500;

type ListCall = Call & { readonly inputs: Members };

/** The first `most` objects under the parents of a place, less those whose ids the list does not show. */
export async function listed(
  objects: Objects,
  call: ListCall,
  place: Place,
  most = Infinity,
): Promise<Sighting[]> {
  const { list } = objects.resource;
  const all: Sighting[] = [];
  for await (const found of list ? objects.list(call, list, place, call.inputs) : []) {
    if (all.push(found) === most) break;
  }
  return all.filter((found) => objects.identity.isWhole(found.place));
}

/** The objects that were there before a create, as far as its guard looks. */
export class EarlierObjects {
  #listed: readonly Sighting[] = [];
  /** How many objects this process had made by then. */
  #since: number | undefined;

  constructor(
    private readonly objects: Objects,
    private readonly call: ListCall,
  ) {}

  /** Reads the list, if the guard is one that does. */
  async read(parents: Place): Promise<void> {
    const { objects, call } = this;
    const { guard } = objects.resource;
    if (guard !== "list" && guard !== "glance") return;
    this.#since = call.client.created.length;
    try {
      this.#listed = await listed(objects, call, parents, guard === "list" ? Infinity : GLANCE);
    } catch (error) {
      // Credentials that may create need not be allowed to list.
      if (guard === "list" || !(error instanceof Failure) || call.signal.aborted) throw error;
    }
  }

  /** Whether the object at a place is one of them, or was made since by another resource. */
  has(place: Place): boolean {
    const { objects } = this;
    const { created, deleted } = this.call.client;
    const address = objects.addressOf(place);
    // Some services give a deleted object's id to the next one.
    if (this.#since === undefined || deleted.has(address)) return false;
    return (
      created.includes(address, this.#since) ||
      this.#listed.some((found) => objects.identity.isSame(found.place, place))
    );
  }

  /** Notes the new object, for the creates that read the list before it was there. */
  add(place: Place): void {
    const { created, deleted } = this.call.client;
    const address = this.objects.addressOf(place);
    deleted.delete(address);
    if (this.#since !== undefined) created.push(address);
  }
}
