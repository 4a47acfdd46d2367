import { isDeepStrictEqual } from "node:util";
import { mergeFound } from "@corbel/input-types";
import { type Fields, waitUntil } from "@corbel/provider";
import type { Properties } from "@corbel/values";
import type { Field, Operation, Resource } from "../model.ts";
import { decodeFields, objectIn, rawValue, withRequired } from "./decode.ts";
import type { Types } from "./descriptors.ts";
import { Encoder, stillKept } from "./encode.ts";
import { expectSuccess, Failure, isGone } from "./failures.ts";
import type { ApiReply, ApiRequest } from "./hooks.ts";
import { Identity, type Place } from "./identity.ts";
import { expectObject } from "./impostors.ts";
import { isSet, type Members, pick } from "./json.ts";
import { membersOf } from "./paging.ts";
import { type Call, nameOf, requestOf } from "./requests.ts";
import { POLLING, taskOf } from "./tasks.ts";

/** How long a replica may take to show an object that has just been written. */
const LAG_SECONDS = 10;

/** An object as a read showed it. */
export interface Sighting {
  readonly place: Place;
  /** With the service's names. */
  readonly object: unknown;
  /** It is the reply to a write, which alone has the outputs that are shown once. */
  readonly isOfWrite?: boolean;
  /** Where it was read, after any redirects. */
  readonly source?: string;
  /** The read answered 202, so the object is still being made. */
  readonly isPending?: boolean;
}

/** What a request is made from. */
export interface Sources {
  readonly inputs?: Members;
  /** An input that is here and not in `inputs` is cleared. */
  readonly oldInputs?: Members;
  /** What the object has, for the arguments that the service requires and no input sets. */
  readonly known?: Members;
  /** What the object has and is to keep. */
  readonly kept?: Members;
  /** The service keeps a map's key, or a member of a variant, unless it is cleared in so many words. */
  readonly insists?: boolean;
}

/** The service's objects of one resource: how to address them, read them and make sense of replies. */
export class Objects {
  readonly identity: Identity;
  readonly #fields: ReadonlyMap<string, Field>;

  constructor(
    readonly resource: Resource,
    private readonly types: Types,
    private readonly outputTypes: Fields,
  ) {
    this.identity = new Identity(resource, types);
    const fields = [...resource.inputs, ...resource.outputs];
    this.#fields = new Map(fields.map((field) => [field.property, field]));
  }

  /** Names the object at a place among all those of the service. */
  addressOf(place: Place): string {
    return `${this.resource.read.path} ${this.identity.format(place)}`;
  }

  /** The request of one of the resource's operations, for the object at a place. */
  request(call: Call, operation: Operation, place: Place, sources: Sources = {}): ApiRequest {
    const { inputs = {}, oldInputs, known, insists } = sources;
    const omits = oldInputs ? "createOnly" : "updateOnly";
    const encoder = new Encoder(this.types, operation, { omits, insists });
    const kept = stillKept(this.resource.inputs, inputs, oldInputs, sources.kept);
    const parts = this.identity.properties(place, true);
    return requestOf(call, operation, { ...inputs, ...place }, ({ property, required }) => {
      const field = this.#fields.get(property) as Field;
      const [given, old, keep, last, part] = [inputs, oldInputs, kept, known, parts].map((source) =>
        pick(source, [property]),
      );
      const fallback = required && !isSet(old) ? last : undefined;
      const isOfPlace = required || !this.resource.inputs.includes(field) || !sources.inputs;
      const value = given ?? (isOfPlace ? part : undefined) ?? fallback;
      const sent = encoder.field(field, value, old, keep);
      return required ? (sent ?? null) : sent;
    });
  }

  /** Whether the create leaves out a part of an input's value, at any depth. */
  holdsUpdateOnly(field: Field, value: unknown): boolean {
    const [whole, sent] = ([undefined, "updateOnly"] as const).map((omits) =>
      new Encoder(this.types, this.resource.create, { omits }).field(field, value),
    );
    return !isDeepStrictEqual(whole, sent);
  }

  /** The object, or `undefined` if it is gone. */
  async find(call: Call, place: Place, known?: Members): Promise<Sighting | undefined> {
    if (this.resource.read.paging) return this.#findInList(call, place, known);
    const found = await this.#readAt(call, place, known);
    if (!found || this.identity.isSame(found.place, place)) return found;
    // The reply's id may be a new name, or else not what fills the path, where it would name another object.
    const there = await this.#readAt(call, found.place, known).catch(() => undefined);
    return there && this.identity.isSame(there.place, found.place) ? found : { ...found, place };
  }

  /** What the read gives for a place, at the place that the reply says. */
  async #readAt(call: Call, place: Place, known?: Members): Promise<Sighting | undefined> {
    const { read, gone } = this.resource;
    const operation = nameOf(read);
    const request = this.request(call, read, place, { known });
    const reply = await call.client.send(call, request, { operation });
    if (isGone(reply, gone)) return undefined;
    const object = this.objectIn(read, expectSuccess(operation, reply));
    const isPending = reply.status === 202;
    const source = reply.url?.href;
    if (!isPending) expectObject(this.resource, reply, object, source !== request.url.href);
    return { place: { ...place, ...this.identity.inReply(object) }, object, source, isPending };
  }

  /**
   * The object after a write. Only one that was `accepted`, with no task to watch, may take long to
   * appear. One that `isStale` is read again for a short while.
   */
  async written(
    call: Call,
    place: Place,
    known: Members,
    { accepted, isStale }: { accepted?: boolean; isStale?(found: Sighting): boolean } = {},
  ): Promise<Sighting> {
    const deadline = Date.now() + LAG_SECONDS * 1000;
    const look = async (): Promise<Sighting | undefined> => {
      const found = await this.find(call, place, known);
      const isLate = Date.now() > deadline;
      if (found) return found.isPending || (!isLate && isStale?.(found)) ? undefined : found;
      if (accepted || !isLate) return undefined;
      throw new Failure(
        `The write succeeded, but ${nameOf(this.resource.read)} does not find "${this.identity.format(place)}". If the object exists, the config's \`id\` or \`parameters\` must say what fills that path.`,
      );
    };
    return waitUntil(call, "the object to show", look, POLLING);
  }

  /** The objects that a list operation gives under the parents of a place. */
  async *list(
    call: Call,
    operation: Operation,
    place: Place,
    known?: Members,
  ): AsyncGenerator<Sighting> {
    const request = this.request(call, operation, place, { known });
    const listed = Object.values(operation.parameters);
    const inPath = Object.fromEntries(Object.entries(place).filter(([n]) => listed.includes(n)));
    const identify = (member: unknown): unknown => {
      const found = this.identity.inList(member, inPath);
      return this.identity.isWhole(found) ? found : member;
    };
    for await (const { member: object, url } of membersOf(call, operation, request, identify)) {
      yield { place: this.identity.inList(object, inPath), object, source: url.pathname };
    }
  }

  /** The task that a write has started. A `Location` that is the object itself is none. */
  taskOf(call: Call, write: Operation, reply: ApiReply, values: Members): URL | undefined {
    const url = taskOf(call, write, reply, values);
    return !write.poll && this.identity.inUrl(url) ? undefined : url;
  }

  /** What a reply shows of the object, with the service's names. */
  objectIn(operation: Operation, reply: ApiReply): unknown {
    return objectIn(operation, reply.body, [...this.#fields.values()]);
  }

  /** The inputs that a sighting shows. */
  inputsOf({ object, place }: Sighting): Members {
    const { inputs } = this.resource;
    const readable = inputs.filter(({ writeOnly }) => !writeOnly);
    return { ...decodeFields(this.types, readable, object), ...this.#partsAmong(inputs, place) };
  }

  /** The outputs that an object has a key for. The others may have been shown only once. */
  outputsOf({ object, place, isOfWrite }: Sighting): Members {
    const { outputs } = this.resource;
    const shown = outputs.filter(
      (field) => (isOfWrite || !field.writeOnly) && rawValue(field, object) !== undefined,
    );
    return { ...decodeFields(this.types, shown, object), ...this.#partsAmong(outputs, place) };
  }

  /** What the service made up for inputs that are not `given`, where a write shows it and a read does not. */
  generatedIn(write: Sighting, read: Sighting | undefined, given: Members): Members {
    const fields = this.resource.inputs.filter(
      (field) =>
        field.generated &&
        !isSet(given[field.property]) &&
        !isDeepStrictEqual(rawValue(field, write.object), rawValue(field, read?.object)),
    );
    return decodeFields(this.types, fields, write.object);
  }

  /** The inputs and outputs that a read shows, for sending back to the service. */
  liveValues({ object }: Sighting): Members {
    const shown = [...this.#fields.values()].filter(
      (field) =>
        !field.writeOnly &&
        (this.resource.inputs.includes(field) || rawValue(field, object) !== undefined),
    );
    return decodeFields(this.types, shown, object, true);
  }

  /** The outputs after each of these sightings in turn. One that is gone is null. */
  outputsAfter(state: Members, ...sightings: Sighting[]): Members {
    const { outputs } = this.resource;
    let merged = Object.fromEntries(outputs.map((f) => [f.property, state[f.property] ?? null]));
    for (const sighting of sightings) {
      const found = this.outputsOf(sighting);
      const earlier = Object.entries(merged).filter(([, value]) => isSet(value));
      const later = mergeFound(this.outputTypes, Object.fromEntries(earlier) as Properties, found, {
        fill: true,
      });
      // What is new is taken whole, with any write-only members, since it may not be shown again.
      merged = Object.fromEntries(
        Object.entries(merged).map(([name, old]) => [
          name,
          (isSet(old) ? later : found)[name] ?? null,
        ]),
      );
    }
    return withRequired(this.types, outputs, merged);
  }

  /** The inputs and outputs after some writes' replies, and the read that followed them. */
  shownAfter(state: Members, replies: readonly Sighting[], read: Sighting): Members {
    // What a read shows too is no new secret, but a hint of the old one.
    const isHint = (field: Field): boolean =>
      replies.every(({ object }) =>
        isDeepStrictEqual(rawValue(field, object), rawValue(field, read.object)),
      );
    const stored = this.resource.outputs
      .filter((field) => field.writeOnly && isSet(state[field.property]) && isHint(field))
      .map(({ property }) => [property, state[property]]);
    const outputs = this.outputsAfter(state, ...replies, read);
    return { ...this.inputsOf(read), ...outputs, ...Object.fromEntries(stored) };
  }

  /** Whether an object shows these values of its inputs, and at least one. Only scalars are compared. */
  shows(sighting: Sighting, values: Members): boolean {
    const pairs = Object.entries(this.inputsOf(sighting)).filter(
      ([name, shown]) =>
        typeof shown !== "object" && isSet(values[name]) && !this.resource.identity.includes(name),
    );
    return pairs.length > 0 && pairs.every(([name, shown]) => shown === values[name]);
  }

  async #findInList(call: Call, place: Place, known?: Members): Promise<Sighting | undefined> {
    const { read, gone } = this.resource;
    try {
      for await (const found of this.list(call, read, place, known)) {
        // A member that cannot be told apart must not pass for another, nor make this one look gone.
        if (!this.identity.isWhole(found.place)) {
          throw new Failure(`${nameOf(read)} lists an object without the fields that make its id.`);
        }
        if (!this.identity.isSame(found.place, place)) continue;
        return { ...found, place: { ...place, ...this.identity.inReply(found.object) } };
      }
    } catch (error) {
      if (!(error instanceof Failure && error.reply && isGone(error.reply, gone))) throw error;
    }
    return undefined;
  }

  #partsAmong(fields: readonly Field[], place: Place): Members {
    const parts = Object.entries(this.identity.properties(place));
    return Object.fromEntries(parts.filter(([name]) => fields.some((f) => f.property === name)));
  }
}
