import { unescape as unescaped } from "node:querystring";
import type { Field, Resource } from "../model.ts";
import { decode, rawValue, withRequired } from "./decode.ts";
import { isSame, type Types } from "./descriptors.ts";
import { isSet, type Members, pick } from "./json.ts";
import { PLACEHOLDER } from "./requests.ts";

/** Which object is meant: the text of each part of the id, by property. Some may not be known yet. */
export type Place = Readonly<Record<string, string>>;

/** Whether a field is named like one that stays the same for as long as its object lives. */
export function isLasting({ key }: Field): boolean {
  return /^(id|uu?id|guid)$/i.test(key);
}

/** Turns a resource's ids, properties, replies and URLs into places, and back. */
export class Identity {
  /** Parents first. */
  readonly parts: readonly Field[];
  /** The parts that a reply decides. It may have other things under the names of the create's path. */
  readonly #told: readonly Field[];

  constructor(
    private readonly resource: Resource,
    private readonly types: Types,
  ) {
    const fields = [...resource.inputs, ...resource.outputs];
    const given = Object.values(resource.create.parameters);
    this.parts = resource.identity.flatMap((name) => fields.filter((f) => f.property === name));
    this.#told = this.parts.filter((part) => !part.writeOnly && !given.includes(part.property));
  }

  /** Whether every part is known. */
  isWhole(place: Place): boolean {
    return this.parts.every(({ property }) => Object.hasOwn(place, property));
  }

  /** The parts, joined by slashes. A singleton with no parents has its path for an id. */
  format(place: Place): string {
    const escaped = this.parts.map(({ property }) =>
      (place[property] ?? "").replace(/[%/]/g, encodeURIComponent),
    );
    return escaped.join("/") || this.resource.read.path;
  }

  /** The inverse of `format`. For whoever types an id, the last part's slashes need no escape. */
  parse(id: string): Place {
    const texts = id.split("/");
    const names = this.parts.map(({ property }) => property);
    if (texts.length < names.length) {
      const form = names.map((name) => `{${name}}`).join("/");
      throw new Error(`The id "${id}" lacks a part. It must have the form ${form}.`);
    }
    const textOf = (index: number): string =>
      texts
        .slice(index, index === names.length - 1 ? undefined : index + 1)
        .join("/")
        .replace(/%2[5F]/gi, decodeURIComponent);
    return Object.fromEntries(names.map((name, index) => [name, textOf(index)]));
  }

  /** The parts that these properties hold. */
  inProperties(properties: Members = {}): Place {
    return placeOf(this.parts, ({ property }) => properties[property]);
  }

  /** Where a stored resource is. An update cannot change the id, so after a rename the state knows better. */
  ofStored({ id, state }: { id: string; state?: Members }): Place {
    const place = this.parse(id);
    // A property's type may not hold the id's text, as a number does not hold "007". That is no rename.
    const same = this.inProperties(withRequired(this.types, this.parts, this.properties(place)));
    const renamed = Object.entries(this.inProperties(state)).filter(
      ([name, text]) => text !== same[name],
    );
    return { ...place, ...Object.fromEntries(renamed) };
  }

  /** The lasting ids that the service gave an object, whether or not they are parts. */
  lastingIn(object: unknown): Place {
    return placeOf(this.resource.outputs.filter(isLasting), (field) => rawValue(field, object));
  }

  /** The same, as a resource's state has them. */
  lastingInState(state: Members): Place {
    return placeOf(this.resource.outputs.filter(isLasting), ({ property }) => state[property]);
  }

  /** Whether an object has another lasting id than one in `known`. */
  contradicts(object: unknown, known: Place): boolean {
    return Object.entries(this.lastingIn(object)).some(
      ([name, text]) => !isSame(text, known[name] ?? text, { ignoreCase: true }),
    );
  }

  /** The parts that a reply's object holds. */
  inReply(object: unknown): Place {
    return placeOf(this.#told, (part) => rawValue(part, object));
  }

  /** The parts that the body of the create's reply holds outside the object. */
  inCreateReply(body: unknown): Place {
    const { ids = {} } = this.resource.create;
    return placeOf(this.parts, ({ property }) => ids[property] && pick(body, ids[property]));
  }

  /** The object's own part, where a task that has ended names what it made. */
  inTask(task: unknown): Place {
    return placeOf(this.#told.slice(-1), (part) => {
      const holders = ["result", "response", "resource"].map((key) => pick(task, [key]));
      // A task's plain `id` is its own.
      const names = isLasting(part) ? [part.property, "resourceId", "targetId"] : [];
      const keys = names.flatMap((name) => [name, name.replace(/[A-Z]/g, "_$&").toLowerCase()]);
      const beside = keys.filter((key) => key !== part.key).map((key) => pick(task, [key]));
      return [...holders.map((holder) => rawValue(part, holder)), ...beside].find(isSet);
    });
  }

  /** The place of a member of a list, whose path had the parts in `parents`. */
  inList(member: unknown, parents: Place): Place {
    return { ...placeOf(this.parts, (part) => rawValue(part, member)), ...parents };
  }

  /** The parts that a URL holds, if it ends with the path at which the object is read. */
  inUrl(url: URL | undefined): Place | undefined {
    const { read, delete: remove } = this.resource;
    const { path, parameters } = read.paging ? (remove ?? read) : read;
    const names = [...path.matchAll(PLACEHOLDER)].map(([, name = ""]) => parameters[name]);
    const pattern = path
      .replace(/\/$/, "")
      .split(/\{[^{}]+\}/)
      .map((text) => text.replace(/\W/g, "\\$&"))
      .join("([^/]+)");
    const found = url && new RegExp(`${pattern}/?$`).exec(url.pathname);
    if (!found) return undefined;
    return Object.fromEntries(names.map((name, at) => [name, unescaped(found[at + 1] ?? "")]));
  }

  /** Whether two places name one object. */
  isSame(one: Place, other: Place): boolean {
    return this.parts.every(({ property, compare }) =>
      isSame(one[property], other[property], compare),
    );
  }

  /** The parts as properties, each with its own type. `exact` is as for `decode`. */
  properties(place: Place, exact = false): Members {
    const entries = this.parts.map(({ property, type }) => [
      property,
      decode(this.types, type, place[property], exact),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
}

/** A number that JavaScript has rounded is left out, so that the id's exact text is used. */
function placeOf(parts: readonly Field[], read: (part: Field) => unknown): Place {
  const isPart = (value: unknown): boolean =>
    typeof value === "number"
      ? Math.abs(value) <= Number.MAX_SAFE_INTEGER
      : typeof value === "boolean" || (typeof value === "string" && value !== "");
  const entries = parts.map((part) => [part.property, read(part)]);
  return Object.fromEntries(
    entries.filter(([, value]) => isPart(value)).map(([name, value]) => [name, String(value)]),
  );
}
