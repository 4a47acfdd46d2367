// The inputs and outputs of a resource, before they have names and types.
import { FieldRules } from "../config/section.ts";
import type { Parameter } from "../document/endpoint.ts";
import { isScalar, type Shape, type Shapes } from "../document/shapes.ts";
import type { KeyPath } from "../model.ts";
import { plain } from "../words.ts";
import { isAboutReply } from "./envelopes.ts";
import type { Member, Site, Types } from "./types.ts";
import type { View, Views } from "./views.ts";

/** One input or output. */
export interface Entry extends Member {
  readonly isInput: boolean;
  /** It fills a placeholder of the create's path. */
  readonly inPath?: boolean;
  /** It is a whole body, and no member of one. */
  readonly isWhole?: boolean;
  /** For an output: only the create's reply has it. */
  readonly shownOnce?: boolean;
  readonly besideEnvelope?: boolean;
}

/** An entry in a request. */
export interface Use {
  readonly entry: Entry;
  readonly key: string;
  readonly required: boolean;
  /** It is in the query, and not the body. */
  readonly parameter?: Parameter;
}

/** What is needed to work on one resource. */
export interface Workspace {
  readonly shapes: Shapes;
  readonly types: Types;
  readonly views: Views;
  readonly site: Site;
}

/** The keys that a request's body has. */
export function sentKeys({ types, site }: Workspace, view: View | undefined): string[] {
  return types.keysOf(view?.sent?.shape, site);
}

/** Collects the entries of a resource, and notes which request sends each. */
export class Entries {
  readonly all: Entry[] = [];
  readonly #uses = new Map<View, Use[]>();
  readonly #work: Workspace;
  /** The entry that each key of a body stands for. */
  readonly #byKey = new Map<string, Entry>();

  constructor(work: Workspace) {
    this.#work = work;
  }

  /** Adds an entry. Bodies send it under `keys`, in place of inputs of their own. */
  add(entry: Entry, ...keys: readonly string[]): Entry {
    this.all.push(entry);
    for (const key of keys) this.#byKey.set(key, entry);
    return entry;
  }

  /** Has a body that names the object as its path does, such as with `thing_id`, filled from `entry`. */
  alias(key: string, entry: Entry): void {
    const isShown = this.#work.views.read.shown?.shape.properties.has(key);
    if (!isShown && !this.#byKey.has(key)) this.#byKey.set(key, entry);
  }

  usesIn(view: View | undefined): readonly Use[] {
    return (view && this.#uses.get(view)) ?? [];
  }

  /** The entry that is sent under a key or, failing that, the one that is shown there. */
  at(key: string): Entry | undefined {
    return this.#byKey.get(key) ?? this.all.find(({ shownAt }) => `${shownAt}` === key);
  }

  /** The output for a value in a reply, which is added if need be. */
  output(path: KeyPath, shape: Shape, more: Partial<Entry> = {}): Entry {
    const key = path.join("_");
    const known = path.length === 1 ? this.at(key) : undefined;
    return known ?? this.add({ isInput: false, key, shape, shownAt: path, ...more }, key);
  }

  /** Adds the inputs that a request sends. */
  addSent(view: View | undefined): void {
    if (!view) return;
    const { shapes, views, site } = this.#work;
    const uses: Use[] = [];
    const body = view.sent?.shape;
    const keys = sentKeys(this.#work, view);
    const renames = view === views.update ? this.#renames(keys) : new Map<string, Entry>();
    for (const key of keys) {
      // A schema that also serves for replies requires the id for their sake.
      const isServices =
        key === "id" &&
        view === views.create &&
        body?.properties === views.read.shown?.shape.properties;
      const required =
        body?.required.includes(key) === true && (site.rules.of(key).required ?? !isServices);
      const entry =
        renames.get(key) ?? this.#input(view, key, shapes.member(body, key) as Shape, required);
      const isSentOtherwise =
        view === views.update && site.rules.of(entry.key).updateAs !== undefined;
      if (!renames.has(key) && !isSentOtherwise) uses.push({ entry, key, required });
    }
    for (const [key, entry] of renames) {
      uses.push({ entry, key, required: body?.required.includes(key) === true });
    }
    if (body?.properties.size === 0)
      uses.push({ entry: this.#whole(body), key: "", required: true });

    for (const parameter of view.endpoint.query) {
      const { name: key, shape, required } = parameter;
      // Beside a body, an optional parameter is a switch such as `dry_run`, unless it names the object.
      const isWrite = view === views.create || view === views.update;
      const namesIt = view === views.create && plain(key) === `${site.noun.join("")}id`;
      const isField = required || namesIt || (isWrite && !body);
      if (!isField || site.rules.of(key).omit) continue;
      uses.push({ entry: this.#input(view, key, shape, required), key, required, parameter });
    }
    this.#uses.set(view, uses);
  }

  /** Adds the outputs: what replies show, and no input already is. */
  addShown(): void {
    const { shapes, types, views, site } = this.#work;
    const { read, create } = views;
    const shownKeys = (shape: Shape | undefined): [string, Shape][] =>
      types
        .keysOf(shape, { ...site, isInput: false })
        .map((key) => [key, shapes.member(shape, key) as Shape]);
    if (this.all.some(({ isWhole, shownAt }) => isWhole && shownAt)) return;

    for (const [key, shape] of shownKeys(read.shown?.shape)) {
      const entry = this.output([key], shape);
      const given = site.rules.of(key);
      if (
        entry.isInput &&
        entry.key === key &&
        !given.secret &&
        this.#showsMore(shape, entry.shape)
      ) {
        this.add({ isInput: false, key, shape, shownAt: [key], given: {} });
      }
    }

    for (const [key, shape] of shownKeys(create.shown?.shape)) {
      if (!isAboutReply(key)) this.output([key], shape, { shownOnce: true });
    }
    for (const [key, shape] of shownKeys(
      create.shown?.envelope.length ? create.endpoint.reply : undefined,
    )) {
      if (isScalar(shape) && !isAboutReply(key))
        this.output([key], shape, { shownOnce: true, besideEnvelope: true });
    }
  }

  /** Whether a reply has an object with fields that the input lacks, besides a label. */
  #showsMore(shown: Shape, sent: Shape): boolean {
    const { shapes, types } = this.#work;
    const element = (shape: Shape): Shape => (shape.items ? shapes.of(shape.items) : shape);

    const own = types.keysOf(element(sent), { isInput: true, rules: FieldRules.from() });
    const more = [...element(shown).properties.keys()].filter((key) => !own.includes(key));
    return more.some((key) => !/^(?:value|label)$/.test(key));
  }

  /** The keys under which the update takes inputs of the create, such as `new_name` for `name`. */
  #renames(keys: readonly string[]): Map<string, Entry> {
    const { site } = this.#work;
    const renames = new Map<string, Entry>();
    for (const entry of this.all.filter(({ isInput }) => isInput)) {
      const isNew = (key: string): boolean =>
        plain(key) === `new${plain(entry.key)}` &&
        !this.#byKey.has(key) &&
        !keys.includes(entry.key);
      const key = site.rules.of(entry.key).updateAs ?? keys.find(isNew);
      if (key) renames.set(key, entry);
    }
    return renames;
  }

  #input(view: View, key: string, shape: Shape, required: boolean): Entry {
    const { types, views, site } = this.#work;
    // An update may call a field what replies do, where the create has another name for it.
    const known = view === views.update ? this.at(key) : this.#byKey.get(key);
    if (known) return known;
    const reply = views.read.shown?.shape;
    const sent = [views.create, view].flatMap((one) => sentKeys(this.#work, one));
    const shownAt = types.shownAt(key, shape, sent, reply, site);
    const update = views.update?.sent?.shape;
    const isNeeded = required && view !== views.update;
    return this.add({ isInput: true, key, shape, required: isNeeded, shownAt, reply, update }, key);
  }

  #whole(shape: Shape): Entry {
    const key = shape.items ? "items" : "value";
    const known = this.all.find(({ isWhole }) => isWhole);
    const shown = this.#work.views.read.shown?.shape;
    const shownAt = shown?.properties.size === 0 ? [key] : undefined;
    const required = shape.kinds.some((kind) => kind !== "object");
    return known ?? this.add({ isInput: true, isWhole: true, key, shape, shownAt, required });
  }
}
