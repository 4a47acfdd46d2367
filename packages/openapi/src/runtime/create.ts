import { isDeepStrictEqual } from "node:util";
import type { Checkpoint, Fields } from "@corbel/provider";
import { EarlierObjects, listed } from "./earlier.ts";
import { expectSuccess, Failure, SEE_OTHER } from "./failures.ts";
import type { ApiReply } from "./hooks.ts";
import { locationOf } from "./http.ts";
import type { Place } from "./identity.ts";
import { isSet, type Members, pick } from "./json.ts";
import type { Objects, Sighting } from "./objects.ts";
import { type Call, nameOf } from "./requests.ts";
import { finish, TaskFailure } from "./tasks.ts";
import { propertiesSentBy, update } from "./update.ts";

/** How a task says that somebody else made the object first. */
const DUPLICATE = /already.?exist|duplicate|conflict/i;

/** "Already Reported", with which services give an object that they had. */
const ALREADY_THERE = 208;

/** What the authoring API gives to `create`. */
interface CreateCall extends Call {
  readonly inputs: Members;
  checkpoint(created: Checkpoint<Fields> | undefined): void;
}

/** One create. From the moment that its object has an id, a failure still records it. */
export class Creation {
  readonly #operation: string;
  readonly #earlier: EarlierObjects;
  /** What is known of the id so far. */
  #place: Place;
  /** The object of the create's own reply, which may show a secret for the only time. */
  #made: unknown;

  constructor(
    private readonly objects: Objects,
    private readonly call: CreateCall,
  ) {
    this.#operation = nameOf(objects.resource.create);
    this.#earlier = new EarlierObjects(objects, call);
    this.#place = objects.identity.inProperties(call.inputs);
  }

  get #written(): Sighting {
    return { place: this.#place, object: this.#made, isOfWrite: true };
  }

  async run(): Promise<{ id: string; outputs: Members }> {
    const { objects, call } = this;
    const { identity, resource } = objects;
    if (!resource.guard || !identity.isWhole(this.#place)) return this.#create(false);
    const id = identity.format(this.#place);
    const claim = objects.addressOf(this.#place);
    if (call.client.creating.has(claim)) {
      throw new Failure(`Another resource of this program is creating "${id}" too.`);
    }
    call.client.creating.add(claim);
    try {
      if (await objects.find(call, this.#place, call.inputs)) throw this.#exists();
      return await this.#create(true);
    } finally {
      call.client.creating.delete(claim);
    }
  }

  async #create(wasAbsent: boolean): Promise<{ id: string; outputs: Members }> {
    const { objects, call } = this;
    const { identity, resource } = objects;
    if (!wasAbsent) await this.#earlier.read(this.#place);
    const reply = await this.#send(wasAbsent);
    this.#made = objects.objectIn(resource.create, reply);
    const located = identity.inUrl(locationOf(reply));
    const told = {
      ...located,
      ...identity.inReply(this.#made),
      // The body of a 202 may be a receipt, with an id of its own.
      ...(reply.status === 202 && located),
      ...identity.inCreateReply(reply.body),
    };
    const given = this.#place;
    const inPath = identity.inProperties(valuesOf(resource.create.parameters, call.inputs));
    this.#place = { ...given, ...told, ...inPath };
    if (located && reply.status !== 202)
      await this.#settle({ ...this.#place, ...located, ...inPath });

    // An object under another spelling of the name was not looked for.
    const isSurelyNew = wasAbsent && identity.format(given) === identity.format(this.#place);
    const mayAdopt = !resource.guard && identity.isWhole(given);
    const hasId = identity.isWhole(this.#place);
    if (hasId && !isSurelyNew && !mayAdopt && (await this.#seemsOld(reply)))
      throw this.#older(reply);
    if (hasId) {
      await this.#earlier.discountNamesake(this.#written);
      this.#claim(reply);
    }
    const task = objects.taskOf(call, resource.create, reply, { ...call.inputs, ...this.#place });
    if (task) await this.#finish(task);
    if (!identity.isWhole(this.#place)) await this.#lookUp();
    if (!hasId) this.#claim(reply);

    const accepted = reply.status === 202 && !task;
    const found = await objects.written(call, this.#place, call.inputs, { accepted });
    if (reply.status !== 202) this.#refuseAnother(found, inPath);
    const id = identity.format(found.place);
    const outputs = objects.outputsAfter({}, this.#written, found);
    const generated = objects.generatedIn(this.#written, found, call.inputs);
    const shown = { ...objects.inputsOf(found), ...outputs, ...generated };
    if (!this.#needsUpdate()) return { id, outputs: shown };
    const checkpoint = (reached: { outputs?: Members }) =>
      call.checkpoint({ id, ...reached } as never);
    checkpoint({ outputs: { ...outputs, ...generated } });
    const updating = { ...call, id, state: shown, oldInputs: {}, changes: [], checkpoint };
    return { id, outputs: { ...generated, ...(await update(objects, updating)) } };
  }

  async #send(wasAbsent: boolean): Promise<ApiReply> {
    const { objects, call } = this;
    const { create, singleton } = objects.resource;
    const request = objects.request(call, create, this.#place, { inputs: call.inputs });
    try {
      const sending = { operation: this.#operation, once: !singleton };
      const reply = await call.client.send(call, request, sending);
      const isSeeOther =
        SEE_OTHER.includes(reply.status) && objects.identity.inUrl(locationOf(reply));
      return isSeeOther ? reply : expectSuccess(this.#operation, reply);
    } catch (cause) {
      if (!(cause instanceof Failure && cause.mayHaveHappened)) throw cause;
      const found = wasAbsent ? await this.#look() : "unknown";
      if (found === "exists") this.#record();
      const outcome =
        found === "exists"
          ? "The object was created all the same, and the next `pulumi up` finishes it"
          : "The object may have been created, so the request was not repeated. If it exists, import it or delete it";
      throw new Failure(outcome, { cause });
    }
  }

  async #finish(task: URL): Promise<void> {
    const { objects, call } = this;
    const { identity, resource } = objects;
    let ended: ApiReply;
    try {
      ended = await finish(call, resource.create, task, identity);
    } catch (cause) {
      if (!identity.isWhole(this.#place)) {
        if (cause instanceof TaskFailure) throw cause;
        throw new Failure("The object has no id yet. If it comes to exist, import it", { cause });
      }
      const madeNothing =
        cause instanceof TaskFailure &&
        (resource.singleton || DUPLICATE.test(cause.message) || (await this.#look()) === "absent");
      if (madeNothing) call.checkpoint(undefined);
      throw cause;
    }
    // A task that makes the id leads to the object, or names it.
    const named = pick(ended.body, ["resourceLocation"]);
    const urls = [
      ended.url,
      locationOf(ended),
      locationOf({ ...ended, headers: { location: typeof named === "string" ? named : "" } }),
    ];
    const told = [identity.inTask(ended.body), ...urls.map((url) => identity.inUrl(url))];
    this.#place = Object.assign({}, ...told, this.#place);
  }

  /** Where the reply's `Location` and its id disagree, the former wins if the object is read there. */
  async #settle(located: Place): Promise<void> {
    const { objects, call } = this;
    const { identity } = objects;
    if (identity.isSame(located, this.#place)) return;
    const found = await objects.find(call, located, call.inputs).catch(() => undefined);
    const [made, shown] = [this.#made, found?.object].map((object) => identity.inReply(object));
    if (found && isDeepStrictEqual(made, shown)) this.#place = found.place;
  }

  /** Whether the status says that the service had the object. */
  async #seemsOld({ status }: ApiReply): Promise<boolean> {
    const { statuses } = this.objects.resource.create;
    if (status !== 200 || !statuses?.includes(201)) return !!statuses && status === ALREADY_THERE;
    // A document that lists only 201 may simply be wrong.
    return statuses.includes(200) || !(await this.#earlier.lacked(this.#place));
  }

  /** Records the object, unless it was there before. */
  #claim(reply: ApiReply): void {
    if (this.#earlier.has(this.#place)) throw this.#older(reply);
    this.#earlier.add(this.#place);
    this.#record();
  }

  /** If the wrong field fills the path, somebody else's object may be there, which a destroy would delete. */
  #refuseAnother({ object }: Sighting, inPath: Place): void {
    const { identity, resource } = this.objects;
    // A reply that lacks the id may be a receipt, and the create's own path is no guess.
    const isGuess =
      !identity.isWhole(inPath) && identity.isWhole({ ...inPath, ...identity.inReply(this.#made) });
    if (!isGuess || !identity.contradicts(object, identity.lastingIn(this.#made))) return;
    this.call.checkpoint(undefined);
    throw new Failure(
      `${this.#operation} succeeded, but ${nameOf(resource.read)} shows another object at "${identity.format(this.#place)}", so Pulumi has no record of the new one. Set the config's \`id\` to the field that fills that path, then import the object or delete it.`,
    );
  }

  /** With no id in the reply, the object is the only new one in the list that has these inputs. */
  async #lookUp(): Promise<void> {
    const { objects, call } = this;
    const { identity } = objects;
    const message = `${this.#operation} succeeded, but its reply does not have the object's id, so Pulumi has no record of it. Import it or delete it, and set \`id\` or \`envelope\` in the config`;
    const after = await listed(objects, call, this.#place).catch((cause) => {
      throw new Failure(message, { cause });
    });
    const [only, another] = after.filter(
      (found) => !this.#earlier.has(found.place) && objects.shows(found, call.inputs),
    );
    this.#place = { ...only?.place, ...this.#place };
    if (another || !identity.isWhole(this.#place)) throw new Failure(`${message}.`);
  }

  /** For use after a failure, which a second one must not hide. */
  #look(): Promise<"exists" | "absent" | "unknown"> {
    return this.objects.find(this.call, this.#place, this.call.inputs).then(
      (found) => (found ? "exists" : "absent"),
      () => "unknown",
    );
  }

  #record(): void {
    const { objects } = this;
    const place = this.#place;
    if (!objects.identity.isWhole(place)) return;
    const outputs = {
      ...objects.outputsAfter({}, this.#written),
      ...objects.generatedIn(this.#written, undefined, this.call.inputs),
      ...objects.identity.properties(place),
    };
    this.call.checkpoint({ id: objects.identity.format(place), outputs } as never);
  }

  /** Whether an input, or a part of one, is set that only the update takes. */
  #needsUpdate(): boolean {
    const { objects, call } = this;
    const { create, update: edit, inputs } = objects.resource;
    const sent = [...propertiesSentBy(create), ...Object.values(create.parameters)];
    const updated = edit ? propertiesSentBy(edit) : [];
    return inputs
      .filter(({ property }) => updated.includes(property) && isSet(call.inputs[property]))
      .some(
        (field) =>
          !sent.includes(field.property) ||
          objects.holdsUpdateOnly(field, call.inputs[field.property]),
      );
  }

  #older({ status }: ApiReply): Failure {
    return this.#exists(
      `${this.#operation} answered HTTP ${status} with what seems to be an older object. If it answers so for new ones too, set \`guard: false\` in the config. `,
    );
  }

  #exists(start = ""): Failure {
    const id = this.objects.identity.format(this.#place);
    return new Failure(
      `${start}"${id}" exists already, and a create does not take over what it has not made. To manage it, import it by that id. To replace a resource under the same name, give it the option deleteBeforeReplace.`,
    );
  }
}

function valuesOf(parameters: Readonly<Record<string, string>>, inputs: Members): Members {
  return Object.fromEntries(Object.values(parameters).map((name) => [name, inputs[name]]));
}
