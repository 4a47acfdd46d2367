import { Failure } from "./failures.ts";
import type { Place } from "./identity.ts";
import { isSet, type Members } from "./json.ts";
import type { Objects, Sighting } from "./objects.ts";
import { type Call, nameOf } from "./requests.ts";

/** What a glance spends on a list, so that a large or a broken one does not hold up each create. */
const GLANCE = { members: 500, attempts: 2, milliseconds: 3000 };

/** The service has no such list, or answers so for an empty one. */
const NO_LIST = [404, 405, 501];

type ListCall = Call & { readonly inputs: Members };

/** The objects under the parents of a place, less those whose ids the list does not show. */
export async function listed(objects: Objects, call: ListCall, place: Place): Promise<Sighting[]> {
  const { list } = objects.resource;
  const all: Sighting[] = [];
  for await (const found of list ? objects.list(call, list, place, call.inputs) : []) {
    if (objects.identity.isWhole(found.place)) all.push(found);
  }
  return all;
}

/** The objects that were there before a create, as far as its guard looks. */
export class EarlierObjects {
  #listed: Sighting[] = [];
  /** The list was read to its end. */
  #isWhole = false;
  /** How many objects this process had made by then. */
  #since: number | undefined;

  constructor(
    private readonly objects: Objects,
    private readonly call: ListCall,
  ) {}

  /** Reads the list, if the guard is one that does. */
  async read(parents: Place): Promise<void> {
    const { objects, call } = this;
    const { guard, list } = objects.resource;
    if (!list || (guard !== "list" && guard !== "glance")) return;
    this.#since = call.client.created.length;
    const isGlance = guard === "glance";
    const limit = AbortSignal.timeout(GLANCE.milliseconds);
    const signal = AbortSignal.any([call.signal, limit]);
    const reading = isGlance ? { ...call, signal, attempts: GLANCE.attempts } : call;
    try {
      for await (const found of objects.list(reading, list, parents, call.inputs)) {
        if (this.#listed.push(found) === GLANCE.members && isGlance) return;
      }
      this.#isWhole = true;
    } catch (cause) {
      if (!(cause instanceof Failure) || call.signal.aborted) throw cause;
      if (NO_LIST.includes(cause.reply?.status ?? 0)) return;
      const message = `Could not check with ${nameOf(list)} that the object is a new one`;
      if (!isGlance) {
        const advice = "so it was not created. To do without, set `guard: false` in the config";
        throw new Failure(`${message}, ${advice}`, { cause });
      }
      if (limit.aborted && this.#listed.length > 0) return;
      // Credentials that may create need not be allowed to list.
      call.log.warn(`${message}. ${limit.aborted ? "It took too long." : cause.message}`);
    }
  }

  /** Whether the object at a place is one of them, or was made since by another resource. */
  has(place: Place): boolean {
    const { created, deleted } = this.call.client;
    const address = this.objects.addressOf(place);
    // Some services give a deleted object's id to the next one.
    if (this.#since === undefined || deleted.has(address)) return false;
    return created.includes(address, this.#since) || this.#at(place, this.#listed) !== undefined;
  }

  /** Whether the whole list lacked the object at a place, and now has it. */
  async lacked(place: Place): Promise<boolean> {
    return this.#isWhole && !this.has(place) && (await this.#listedNow(place)) !== undefined;
  }

  /** A list may number its members in another way, so one that was and is unlike the object is not it. */
  async discountNamesake(made: Sighting): Promise<void> {
    const isUnlike = (member: Sighting | undefined): boolean => {
      if (!member) return false;
      const [theirs, ours] = [this.objects.inputsOf(member), this.objects.inputsOf(made)];
      const texts = Object.keys(ours).filter(
        (name) =>
          typeof ours[name] === "string" &&
          isSet(theirs[name]) &&
          !this.objects.resource.identity.includes(name),
      );
      return texts.length > 0 && texts.every((name) => theirs[name] !== ours[name]);
    };
    const before = this.#at(made.place, this.#listed);
    if (isUnlike(before) && isUnlike(await this.#listedNow(made.place))) {
      this.#listed = this.#listed.filter((found) => found !== before);
    }
  }

  /** Notes the new object, for the creates that read the list before it was there. */
  add(place: Place): void {
    const { created, deleted } = this.call.client;
    const address = this.objects.addressOf(place);
    deleted.delete(address);
    if (this.#since !== undefined) created.push(address);
  }

  #at(place: Place, all: readonly Sighting[]): Sighting | undefined {
    return all.find((found) => this.objects.identity.isSame(found.place, place));
  }

  /** It follows the create, whose outcome a failure here must not hide. */
  async #listedNow(place: Place): Promise<Sighting | undefined> {
    const again = new EarlierObjects(this.objects, this.call);
    await again.read(place).catch(() => {});
    return this.#at(place, again.#listed);
  }
}
