// What fills each placeholder of a resource's paths. Together, those entries make its id.
import type { Path } from "@corbel/diagnostics";
import { getOwn } from "@corbel/values";
import { keyPathOf, noMatch } from "../config/section.ts";
import type { ResourceConfig } from "../config/types.ts";
import type { Endpoint } from "../document/endpoint.ts";
import { isPlaceholder, nounOf, routeOf, segmentsOf } from "../document/paths.ts";
import { isScalar, type Shape } from "../document/shapes.ts";
import { Unusable } from "../unusable.ts";
import { camelCase, plain } from "../words.ts";
import { type Entries, type Entry, sentKeys, type Workspace } from "./entries.ts";
import { type Candidate, rankFields } from "./own-key.ts";
import { handleOf } from "./read-back.ts";
import { looksSecret } from "./secrets.ts";

/** A parent's placeholder with such a name is not the object's field of that name. */
const GENERIC = /^(?:id|uu?id|pk|name|key|slug|number|index|type|version|provider|urn|pulumi)$/;

/** The path up to a placeholder. Two operations that share it mean the same thing by it. */
function upTo({ path }: Endpoint, name: string): string[] {
  return segmentsOf(path.slice(0, path.indexOf(`{${name}}`) + name.length + 2));
}

function isLast(endpoint: Endpoint, name: string): boolean {
  return isPlaceholder(endpoint.segments.at(-1)) && endpoint.placeholders.at(-1) === name;
}

/** Binds the placeholders of one resource. */
export class Identity {
  /** The entry that tells the object from others under the same parents. */
  own: Entry | undefined;
  readonly #work: Workspace;
  readonly #entries: Entries;
  readonly #config: ResourceConfig;
  readonly #at: Path;
  readonly #byRoute = new Map<string, Entry>();
  readonly #ofCreate = new Map<string, Entry>();

  /** Adds the inputs for the create's path, which come before all others. */
  constructor(work: Workspace, entries: Entries, config: ResourceConfig, at: Path) {
    this.#work = work;
    this.#entries = entries;
    this.#config = config;
    this.#at = at;
    const { create, read, update, delete: remove } = work.views;
    const known = [create, read, update, remove].flatMap((one) => one?.endpoint.placeholders ?? []);
    for (const name of Object.keys(config.parameters ?? {}).filter((one) => !known.includes(one))) {
      throw noMatch([...at, "parameters", name], "placeholder", name, known);
    }
    const home = (remove ?? read).endpoint;
    const inPlace = routeOf(home.segments) === routeOf(create.endpoint.segments);
    for (const name of create.endpoint.placeholders) {
      const isOwn = inPlace && isLast(create.endpoint, name);
      // The config's word on a name that the object's own placeholder shares is about that one.
      const isShadowed = !isOwn && isLast(home, name);
      const entry =
        (isShadowed ? undefined : this.#configuredInput(name, isOwn)) ??
        (isOwn ? this.#ownInput(name) : this.#parentInput(name));
      if (isOwn) this.own = entry;
      this.#ofCreate.set(name, entry);
      this.#byRoute.set(routeOf(upTo(create.endpoint, name)), entry);
    }
  }

  /** The parts of the id so far, parents first. */
  get parts(): Entry[] {
    const parents = [...new Set(this.#byRoute.values())].filter((entry) => entry !== this.own);
    return this.own ? [...parents, this.own] : parents;
  }

  /** The entry for each placeholder of an operation. */
  bind(endpoint: Endpoint): [string, Entry][] {
    return endpoint.placeholders.map((name) => {
      const route = routeOf(upTo(endpoint, name));
      let entry = this.#byRoute.get(route);
      if (!entry && isLast(endpoint, name)) {
        entry = this.#configured(endpoint, name) ?? this.own ?? this.#ownField(endpoint, name);
        this.own ??= entry;
        this.#entries.alias(name, entry);
      }
      entry ??= this.#configured(endpoint, name) ?? this.#parentField(endpoint, name);
      this.#byRoute.set(route, entry);
      return [name, entry];
    });
  }

  /** The entries of a list's path, if they are all among the parents. */
  known(endpoint: Endpoint): [string, Entry][] | undefined {
    const found = endpoint.placeholders.flatMap((name): [string, Entry][] => {
      const entry = this.#byRoute.get(routeOf(upTo(endpoint, name))) ?? this.#ofCreate.get(name);
      return entry ? [[name, entry]] : [];
    });
    return found.length === endpoint.placeholders.length ? found : undefined;
  }

  #keys(): { sent: string[]; shown: string[] } {
    const { create, read, update } = this.#work.views;
    return {
      sent: [create, update].flatMap((view) => sentKeys(this.#work, view)),
      shown: [read, create].flatMap((view) => [...(view.shown?.shape.properties.keys() ?? [])]),
    };
  }

  /** What the config says fills a placeholder, and where it says so. */
  #given(endpoint: Endpoint, name: string): [text: string, at: Path] | undefined {
    const { id, parameters = {} } = this.#config;
    const text = getOwn(parameters, name);
    if (text !== undefined) return [text, [...this.#at, "parameters", name]];
    return id !== undefined && isLast(endpoint, name) ? [id, [...this.#at, "id"]] : undefined;
  }

  /** The key that the config means by a field's name in either spelling, or by the name it gives. */
  #keyCalled(text: string, keys: readonly string[]): string | undefined {
    const isNamed = (key: string): boolean =>
      camelCase(key) === text || this.#work.site.rules.of(key).name === text;
    return keys.includes(text) ? text : keys.find(isNamed);
  }

  #pathInput(name: string, more: Partial<Entry>, ...keys: string[]): Entry {
    const { shape } = this.#work.views.create.endpoint.pathParameter(name);
    const entry = { isInput: true, inPath: true, required: true, key: name, ...more };
    return this.#entries.add({ ...entry, shape: { ...shape, nullable: false } }, ...keys);
  }

  /** The input that the config names for a placeholder of the create. It may be a field too. */
  #configuredInput(name: string, isOwn: boolean): Entry | undefined {
    const { endpoint } = this.#work.views.create;
    const isGiven = isOwn || getOwn(this.#config.parameters ?? {}, name) !== undefined;
    const [text, at = []] = (isGiven ? this.#given(endpoint, name) : undefined) ?? [];
    if (text === undefined || this.#keyCalled(text, [name])) return undefined;
    const { sent, shown } = this.#keys();
    const found = this.#keyCalled(text, [...sent, ...shown]);
    if (found === undefined && at.at(-1) === "id")
      throw noMatch(at, "field", text, [...sent, ...shown]);
    const key = found ?? text;
    return this.#pathInput(name, { key, shownAt: shown.includes(key) ? [key] : undefined }, key);
  }

  #parentInput(name: string): Entry {
    const { sent, shown } = this.#keys();
    const same = [...sent, ...shown].filter((key) => plain(key) === plain(name));
    if (!GENERIC.test(plain(name))) return this.#pathInput(name, {}, name, ...same);
    const parent = nounOf(upTo(this.#work.views.create.endpoint, name));
    const key = [...parent, name].join("_");
    const isFree = same.length === 0 && !this.#work.site.names.has(name);
    const sameParent = [...sent, ...shown].filter((one) => plain(one) === plain(key));
    return this.#pathInput(name, isFree ? {} : { key }, ...sameParent);
  }

  /** A name that the user chooses, in the path of a PUT. A body that repeats it is filled from it. */
  #ownInput(name: string): Entry {
    const { views, site } = this.#work;
    const { read, create, update } = views;
    const parameter = create.endpoint.pathParameter(name);
    const best = (shapes: (Shape | undefined)[], mayGuess: boolean): string | undefined =>
      rankFields(parameter, site.noun, this.#candidates(shapes)).find(
        ({ evidence }) => mayGuess || evidence === "named" || evidence === "spelled",
      )?.key;
    const shown = best([read.shown?.shape], read.paging !== undefined);
    if (read.paging && shown === undefined) {
      throw new Unusable(`No field in the list of ${read.endpoint.key} matches {${name}}.`);
    }
    const keys = [name, best([create.sent?.shape, update?.sent?.shape], false), shown];
    const shownAt = shown === undefined ? undefined : [shown];
    return this.#pathInput(name, { shownAt }, ...keys.filter((key) => key !== undefined));
  }

  /** The members of some objects. Of two with one key, the first counts. */
  #candidates(objects: readonly (Shape | undefined)[]): Candidate[] {
    const { shapes, views } = this.#work;
    const created = sentKeys(this.#work, views.create);
    const members = objects.toReversed().flatMap((object) => [...(object?.properties ?? [])]);
    return [...new Map(members)].map(([key, slot]) => ({
      key,
      shape: shapes.of(slot),
      isSent: created.includes(key),
    }));
  }

  #configured(endpoint: Endpoint, name: string): Entry | undefined {
    const [text, at = []] = this.#given(endpoint, name) ?? [];
    if (text === undefined) return undefined;
    const placeholder = this.#keyCalled(text, [...this.#ofCreate.keys()]);
    const { sent, shown } = this.#keys();
    const known = [...this.#entries.all.map(({ key }) => key), ...sent, ...shown];
    const key = this.#keyCalled(text, known);
    // `id` is the object's own, even if the create calls its parent so.
    if (placeholder !== undefined && (key === undefined || !isLast(endpoint, name))) {
      return this.#ofCreate.get(placeholder);
    }
    const input = this.#entries.all.find((entry) => entry.key === key && !entry.inPath);
    const path = key === undefined ? keyPathOf(text) : [key];
    // The document may leave out the very field that the placeholder is named for.
    const isOpen = !this.#work.views.read.shown?.shape.properties.size || text === name;
    const found =
      input ?? this.#shown(path, isOpen ? endpoint.pathParameter(name).shape : undefined);
    if (!found) throw noMatch(at, "field", text, [...known, ...this.#ofCreate.keys()]);
    return found;
  }

  /** The entry for a scalar that the read or the create shows. */
  #shown(path: readonly string[], assumed?: Shape): Entry | undefined {
    const { shapes, views } = this.#work;
    const read = shapes.at(views.read.shown?.shape, path);
    const shape = read ?? shapes.at(views.create.shown?.shape, path) ?? assumed;
    if (!shape || (shape.kinds.length > 0 && !isScalar(shape))) return undefined;
    return this.#entries.output(path, shape);
  }

  /** A parent that the create's path lacks, or has elsewhere. */
  #parentField(endpoint: Endpoint, name: string): Entry {
    const { shapes, views } = this.#work;
    const { sent, shown } = this.#keys();
    const parent = nounOf(upTo(endpoint, name)).join("");
    const isGeneric = GENERIC.test(plain(name));
    const inCreate = isGeneric ? undefined : this.#ofCreate.get(name);
    if (inCreate) return inCreate;
    const wanted = isGeneric
      ? [parent + plain(name), parent]
      : [plain(name), plain(name).replace(/(?:id|name)$/, "")];
    for (const key of wanted.flatMap((one) =>
      [...sent, ...shown].filter((key) => plain(key) === one),
    )) {
      const object = shapes.member(views.read.shown?.shape, key);
      const handle = object && handleOf(shapes, object, endpoint.pathParameter(name).shape);
      const input = this.#entries.at(key);
      const found =
        input && isScalar(input.shape) ? input : this.#shown(handle ? [key, handle] : [key]);
      if (found) return found;
    }
    // In `/records/{record_name}/{record_type}`, both are the object's own.
    const isOwn =
      upTo(endpoint, name).length > views.create.endpoint.segments.length &&
      routeOf(endpoint.segments).startsWith(`${routeOf(views.create.endpoint.segments)}/`);
    if (isOwn) return this.#ownField(endpoint, name);
    throw new Unusable(`No field fills {${name}} in ${endpoint.key}. Name one under "parameters".`);
  }

  /** The field by which the service finds an object that a POST made. */
  #ownField(endpoint: Endpoint, name: string): Entry {
    const { views, site } = this.#work;
    const { read, create } = views;
    const parameter = endpoint.pathParameter(name);
    const fields = [
      ...this.#candidates([read.shown?.shape, create.sent?.shape, create.shown?.shape]),
      ...this.#entries
        .usesIn(create)
        .flatMap(({ key, parameter }) =>
          parameter ? [{ key, shape: parameter.shape, isSent: true }] : [],
        ),
    ].filter(({ key }) => !this.#entries.at(key)?.inPath);
    // A mere guess must not hide an id that the service gives, and the document leaves out.
    const isOpen = this.#keys().shown.length === 0;
    const mayHaveOther = isOpen || (create.endpoint.givesLocation && /id$/i.test(name));
    const found = rankFields(parameter, site.noun, fields, read.shown?.shape.name).find(
      ({ key, shape, isSent, evidence }) => {
        if (evidence === "usual" && mayHaveOther) return false;
        const isSecret =
          site.rules.of(key).secret ??
          looksSecret(key, shape, { noun: site.noun, generated: !isSent });
        // A secret that the placeholder is named for is refused later, since no other field would do.
        return !isSecret || evidence === "named";
      },
    );
    if (found) return this.#entries.output([found.key], found.shape);
    if (!isOpen && !create.endpoint.givesLocation) {
      throw new Unusable(`No field fills {${name}} in ${endpoint.key}. Name one as "id".`);
    }
    return this.#entries.output([/id$/i.test(name) && isOpen ? "id" : name], parameter.shape);
  }
}
