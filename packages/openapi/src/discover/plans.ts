// Which operations make one resource, judged by paths and methods.
import type { Endpoint } from "../document/endpoint.ts";
import { isPlaceholder, nounOf, routeOf, segmentsOf } from "../document/paths.ts";
import type { Service } from "../document/service.ts";
import type { Shape } from "../document/shapes.ts";
import { namesNoun, replyEnvelope, requestEnvelope } from "../infer/envelopes.ts";
import { pagingOf } from "../infer/paging.ts";
import { attempt, BrokenReference, Unusable, unlessBroken } from "../unusable.ts";

/** The operations of one resource. */
export interface Plan {
  /** The path of one object, as `routeOf` writes it. */
  readonly route: string;
  readonly create: Endpoint;
  readonly read: Endpoint;
  readonly update: Endpoint | undefined;
  readonly delete: Endpoint | undefined;
  readonly list: Endpoint | undefined;
  readonly singleton: boolean;
}

/** What the config has decided. `false` is no operation. */
export interface Chosen {
  readonly read?: Endpoint | undefined;
  readonly update?: Endpoint | false | undefined;
  readonly delete?: Endpoint | false | undefined;
  readonly list?: Endpoint | false | undefined;
  readonly singleton?: boolean | undefined;
}

type Segments = readonly string[];

/** Fewer, such as an id and a name, could be those of any type. */
const TELLING_FIELDS = 4;

/** Finds the operations that go with a create. */
export class Planner {
  readonly #service: Service;
  /** The paths of single objects by the route of their collection, shortest first. */
  readonly #items = new Map<string, Segments[]>();

  constructor(service: Service) {
    this.#service = service;
    const paths = [...service.withMethod("DELETE"), ...service.withMethod("GET")]
      .map(({ segments }) => segments)
      .filter((path) => isPlaceholder(path.at(-1)))
      .sort((a, b) => a.length - b.length);
    for (const path of paths) {
      const route = routeOf(path.slice(0, path.findLastIndex((one) => !isPlaceholder(one)) + 1));
      this.#items.set(route, [...(this.#items.get(route) ?? []), path]);
    }
  }

  /**
   * @param chosen - Given only for a resource that the config asks for, which need not have a delete.
   * @throws Unusable if the operation makes no resource.
   */
  plan(create: Endpoint, chosen?: Chosen): Plan {
    const at = (method: Endpoint["method"], path: Segments): Endpoint | undefined =>
      this.#service.at(method, path);
    const made = create.method === "POST" ? this.#itemMadeBy(create) : undefined;
    const removeMade = made && at("DELETE", made);
    const named = [chosen?.delete, chosen?.update, removeMade, chosen?.read].flatMap(
      (one) => one || [],
    );
    const item =
      named.find(({ segments }) => isPlaceholder(segments.at(-1)))?.segments ??
      made ??
      create.segments;
    const isMember = isPlaceholder(item.at(-1));
    const inPlace = routeOf(item) === routeOf(create.segments);
    const collection = inPlace ? item.slice(0, -1) : create.segments;
    const listing = isMember ? this.#ifList(at("GET", collection)) : undefined;
    const remove = chosen?.delete ?? at("DELETE", item);
    const read = chosen?.read ?? at("GET", item) ?? this.#readElsewhere(create, item) ?? listing;
    const singleton =
      chosen?.singleton ??
      (inPlace &&
        !isMember &&
        !(remove && (create.method === "POST" || create.statuses.includes(201))));

    if (!chosen) this.#refuseMisfit(create, { read, remove, isMember, inPlace, singleton });
    if (!read) throw new Unusable("No GET shows what it writes.");
    return {
      route: routeOf(item),
      create,
      read,
      update: (chosen?.update ?? this.#update(create, item, inPlace)) || undefined,
      delete: remove || undefined,
      list: (chosen?.list ?? listing) || undefined,
      singleton,
    };
  }

  #refuseMisfit(
    create: Endpoint,
    found: Record<"isMember" | "inPlace" | "singleton", boolean> &
      Record<"read" | "remove", Endpoint | false | undefined>,
  ): void {
    const { read, remove, isMember, inPlace, singleton } = found;
    const refuse = (reason: string): never => {
      throw new Unusable(reason);
    };
    const isPost = create.method === "POST";
    const isBulk = (): boolean => !read || this.#ifList(read) !== undefined;
    if (inPlace && !isPost && this.#items.has(routeOf(create.segments)) && isBulk()) {
      refuse("It changes many objects at once.");
    }
    if (isPost && !remove && (inPlace || !read)) {
      refuse("It is an action: no DELETE undoes it, and no object is read at a path of its own.");
    }
    if (!read) return;
    const hasPost =
      isMember && this.#service.at("POST", create.segments.slice(0, -1)) !== undefined;
    if (!singleton && inPlace && onlyChanges(create, hasPost))
      refuse("It changes an object that no operation creates.");
    if (!remove && !singleton)
      refuse("No DELETE removes the object, which a destroy would leave behind.");
    const sent = create.body?.shape;
    if (!inPlace && this.#sendsList(create, read)) refuse("It makes many objects at once.");
    if (!inPlace || isMember) return;
    if (isPost && this.#ifList(read)) refuse("It adds to a list whose members have no paths.");
    if (!sent) refuse("It is an action: it sends nothing that could be read back.");
    const isAlike = read.reply && (sent?.properties.size === 0 || this.#overlap(create, read) > 0);
    if (!isAlike) refuse(`${read.key} shows nothing that it sends.`);
  }

  /** A list of objects, perhaps in an envelope that the object itself does not have. */
  #sendsList({ body, segments }: Endpoint, read: Endpoint): boolean {
    const [key = "", another] = body?.shape.properties.keys() ?? [];
    const isWrapped =
      !another && namesNoun(key, nounOf(segments)) && !this.#keysOf(read).includes(key);
    return `${this.#service.shapes.at(body?.shape, isWrapped ? [key] : [])?.kinds}` === "array";
  }

  /** The object is under the POST's path or else, if its type says so, at a path that ends alike. */
  #itemMadeBy(create: Endpoint): Segments | undefined {
    const { segments } = create;
    const at = (method: Endpoint["method"], path: Segments): Endpoint | undefined =>
      this.#service.at(method, path);
    const route = routeOf(segments);
    if (isPlaceholder(segments.at(-1))) {
      const child = [...segments, "{}"];
      return !at("DELETE", segments) && at("DELETE", child) ? child : undefined;
    }
    // A POST to an object's own path may create it, unless this one sends what the object shows.
    const isOurs = (path: Segments): boolean => {
      const get = at("GET", path);
      if (!at("POST", path)?.statuses.includes(201)) return true;
      return get !== undefined && this.#overlap(create, get) * 2 > this.#keysOf(create).length;
    };
    const paths = (this.#items.get(route) ?? []).filter(
      (path) => unlessBroken(() => isOurs(path)) ?? true,
    );
    const under = paths.find((path) => at("DELETE", path)) ?? paths[0];
    // A DELETE elsewhere may remove more than this POST made, such as the user for a membership.
    const isRemovedHere = under && unlessBroken(() => at("DELETE", under)?.deprecated) === false;
    if (under && (isRemovedHere || at("GET", under))) return under;
    const made = this.#objectOf(create);
    const end = route.slice(route.lastIndexOf("/"));
    const [elsewhere] = [...this.#items]
      .filter(([other]) => made && other.endsWith(end) && !at("POST", segmentsOf(other)))
      .flatMap(([, items]) => items)
      .filter((path) => at("DELETE", path) && this.#shows(at("GET", path), made));
    // Under another root, such as `/user` for `/admin`, the same type may be another's object.
    return under && elsewhere?.[0] !== under[0] ? under : elsewhere;
  }

  /** An object that one path administers and another shows. */
  #readElsewhere(create: Endpoint, item: Segments): Endpoint | undefined {
    const made = this.#objectOf(create);
    const end = (path: Segments): string => path.slice(-2).join("/");
    return this.#service
      .withMethod("GET")
      .filter(
        ({ segments, placeholders }) =>
          made && placeholders.length === 1 && end(segments) === end(item),
      )
      .find((get) => this.#shows(get, made));
  }

  /** What stands for the type of a reply, if it has fields. */
  #objectOf(endpoint: Endpoint | undefined): Shape["properties"] | undefined {
    const properties = unlessBroken(() => endpoint?.reply)?.properties;
    return properties?.size ? properties : undefined;
  }

  /** A document may write a type out at each use, and with a few fields more or less. */
  #shows(get: Endpoint | undefined, made: Shape["properties"] | undefined): boolean {
    const shown = this.#objectOf(get);
    if (!made || !shown) return false;
    const shared = [...made.keys()].filter((key) => shown.has(key)).length;
    return shown === made || shared >= Math.max(TELLING_FIELDS, made.size * 0.9);
  }

  #ifList(get: Endpoint | undefined): Endpoint | undefined {
    return get && unlessBroken(() => pagingOf(this.#service.shapes, get)) && get;
  }

  /** The write that can change most of what the create sends. PATCH wins a tie: it disturbs least. */
  #update(create: Endpoint, item: Segments, inPlace: boolean): Endpoint | undefined {
    const at = (method: Endpoint["method"], path = item): Endpoint | undefined =>
      this.#service.at(method, path);
    const alike = (one: Endpoint | undefined): Endpoint | undefined =>
      one && one !== create && unlessBroken(() => this.#overlap(create, one)) ? one : undefined;
    const whole = inPlace ? undefined : alike(at("PUT", create.segments));
    const namesOne = whole && !whole.body?.shape.items && this.#keysOf(whole).includes("id");
    const own = [at("PATCH"), at("PUT")].filter((one) => one && this.#sendsBody(one));
    const [best] = own
      .filter((one) => one !== undefined)
      .map((one) => ({ one, reach: this.#overlap(create, one) }))
      .sort((a, b) => b.reach - a.reach);
    return best?.one ?? (namesOne ? whole : alike(at("POST")));
  }

  /** A broken update is not passed over, since each change would then replace the object. */
  #sendsBody(write: Endpoint): boolean {
    const body = attempt(() => write.body);
    if (body instanceof BrokenReference) throw body;
    if (body instanceof Unusable) return false;
    const isEdits = this.#service.shapes.at(body?.shape, ["*", "op"]) !== undefined;
    return body ? !isEdits : write.query.length > 0;
  }

  #overlap(create: Endpoint, other: Endpoint): number {
    const sent = this.#keysOf(create);
    const keys = this.#keysOf(other, new Set(sent));
    return sent.filter((key) => keys.includes(key)).length;
  }

  /** The keys of the object that a write sends, or that a GET shows. */
  #keysOf(endpoint: Endpoint, sent: ReadonlySet<string> = new Set()): string[] {
    const { shapes } = this.#service;
    const noun = nounOf(endpoint.segments);
    const isRead = endpoint.method === "GET";
    const shape = isRead ? endpoint.reply : endpoint.body?.shape;
    if (!shape) return [];
    const envelope = isRead
      ? replyEnvelope(shapes, shape, noun, sent)
      : requestEnvelope(shapes, shape, noun);
    return [...(shapes.at(shape, envelope)?.properties.keys() ?? [])];
  }
}

/** A PUT is taken to create, unless the document says that it updates and promises no 201. */
function onlyChanges(
  { method, statuses, title, description = "" }: Endpoint,
  hasPost: boolean,
): boolean {
  if (method === "PATCH") return true;
  // Where the collection has a POST, a description that speaks of creating may well mean that.
  const said = hasPost && method === "PUT" ? title : `${title} ${description}`;
  const creates = statuses.includes(201) || /creat|upsert|\badd|\bset\b/i.test(said);
  return !creates && /update|edit|modif|change/i.test(title);
}
