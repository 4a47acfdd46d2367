import type { Path } from "@corbel/diagnostics";
import { RESERVED_OUTPUTS } from "@corbel/values";
import { FieldRules, keyPathOf } from "../config/section.ts";
import type { GoneConfig, ResourceConfig } from "../config/types.ts";
import type { Plan } from "../discover/plans.ts";
import type { Shapes } from "../document/shapes.ts";
import type { Field, GoneRule, Operation, Resource } from "../model.ts";
import { Unusable } from "../unusable.ts";
import { Names, wordsOf } from "../words.ts";
import { Entries, type Entry, type Workspace } from "./entries.ts";
import { Identity } from "./identity.ts";
import { idInReply, operationOf } from "./operations.ts";
import { pagingOf } from "./paging.ts";
import type { Tasks } from "./polling.ts";
import { propertyName, type Types } from "./types.ts";
import { type View, viewsOf } from "./views.ts";

/** What all the members of one document share. */
export interface Tools {
  readonly shapes: Shapes;
  readonly types: Types;
  readonly tasks: Tasks;
}

/** Every resource has these as options. A field may have one's name only if the config says so. */
const OPTIONS = ["provider", "version"];

/** How a document says that a create may answer with an object that is there already. */
const UPSERT =
  /upsert|idempotent|create\w* or (?:update|replace|get)|get or create|(?:return|update)s? (?:the|an) existing/i;

/**
 * Makes every guess about one resource.
 * @param at - Where the config has `config`.
 * @throws Unusable, or DiagnosticError for a name in the config that matches nothing.
 */
export function inferResource(
  tools: Tools,
  name: string,
  plan: Plan,
  config: ResourceConfig,
  at: Path,
): Resource {
  const { shapes, types, tasks } = tools;
  const views = viewsOf(shapes, tasks, plan, config, at);
  const rules = FieldRules.from(config.fields, at);
  const names = new Names([...RESERVED_OUTPUTS, "pulumi", "getProvider", "constructor", "then"]);
  const site = { isInput: true, owner: name.replace(/^.*:/, ""), noun: views.noun, rules, names };
  const work: Workspace = { shapes, types, views, site };
  const { create, read, update, delete: remove } = views;

  const entries = new Entries(work);
  const identity = new Identity(work, entries, config, at);
  entries.addSent(create);
  const all = [create, read, remove, update].filter((view) => view !== undefined);
  // An id that the update sends back is an output, so the paths are bound before it adds inputs.
  const bound = new Map(all.map((view) => [view, identity.bind(view.endpoint)]));
  for (const view of [update, read, remove]) entries.addSent(view);
  entries.addShown();

  // An import has only the id, from which the read's query must be filled too.
  const parts = [
    ...new Set([...entries.usesIn(read).map(({ entry }) => entry), ...identity.parts]),
  ];
  const fields = fieldsOf(work, entries, parts);
  const fieldOf = (entry: Entry): Field => fields.get(entry) as Field;
  rules.checkAllUsed();
  const secret = parts.map(fieldOf).find((field) => field.secret);
  if (secret) {
    throw new Unusable(
      `Its id would hold "${secret.key}", which is secret, and Pulumi stores ids unencrypted. Name another field as "id", or give this one "secret: false".`,
    );
  }

  const operation = (view: View): Operation =>
    operationOf(
      view,
      bound.get(view) ?? [],
      entries,
      fieldOf,
      view === update && update.endpoint !== create.endpoint,
    );
  const { own } = identity;
  const listed = plan.list && identity.known(plan.list);
  const paging = plan.list && pagingOf(shapes, plan.list);
  const list =
    plan.list && listed && paging && !plan.list.query.some(({ required }) => required)
      ? operationOf({ endpoint: plan.list, paging }, listed, entries, fieldOf, false)
      : undefined;
  if (config.guard === "list" && !list) throw new Unusable('Its guard needs a "list" operation.');

  const idAt = own && !own.isInput ? idInReply(work, own) : undefined;
  const { statuses } = plan.create;
  const isNamed = parts.every(({ isInput }) => isInput);
  const mayBeOld =
    statuses.includes(200) ||
    UPSERT.test(`${plan.create.title} ${plan.create.description}`) ||
    (!create.shown && !idAt && !plan.create.givesLocation);
  // Where a program may leave the id to the service, there may be no path to read beforehand.
  const isAlwaysNamed = isNamed && parts.every(({ required }) => required);
  const byList = list && !isAlwaysNamed ? (mayBeOld ? "list" : "glance") : undefined;
  const guard = byList ?? (isNamed ? "read" : undefined);
  const made = [...fields];
  return {
    description:
      config.description ??
      ([...new Set([read.shown?.shape.description, plan.create.description])]
        .filter(Boolean)
        .join("\n\n") ||
        undefined),
    deprecated: plan.create.deprecated || undefined,
    inputs: made.filter(([{ isInput }]) => isInput).map(([, field]) => field),
    outputs: made.filter(([{ isInput }]) => !isInput).map(([, field]) => field),
    identity: parts.map((part) => fieldOf(part).property),
    create: {
      ...operation(create),
      ids: own && idAt && { [fieldOf(own).property]: idAt },
      statuses: config.guard === false ? undefined : statuses,
    },
    read: operation(read),
    update: update && operation(update),
    delete: remove && operation(remove),
    list,
    singleton: plan.singleton || undefined,
    guard: (config.guard ?? (plan.singleton ? undefined : guard)) || undefined,
    gone: config.gone?.map(goneRule),
    deleteBeforeReplace: config.deleteBeforeReplace,
    keepUnset: config.keepUnset,
  };
}

function fieldsOf(work: Workspace, entries: Entries, parts: readonly Entry[]): Map<Entry, Field> {
  const { types, views, site } = work;
  const sends = (view: View | undefined, entry: Entry): boolean =>
    entries.usesIn(view).some((use) => use.entry === entry);

  const keys = entries.all.map(({ key }) => key);
  // A path such as `/instances` may say less than its schema's name about what is secret.
  const noun = [...wordsOf(views.read.shown?.shape.name ?? ""), ...site.noun];

  function fieldOf(entry: Entry): Field {
    const { key, isInput, inPath, shownOnce, besideEnvelope } = entry;
    const given = entry.given ?? site.rules.of(key);
    const own = propertyName(key);
    const isReserved = OPTIONS.includes(own);
    const candidates = entry.given
      ? [`${own}Details`]
      : [
          ...(isReserved ? [] : [own]),
          ...[site.noun.join(" "), site.owner].map((one) => propertyName(`${one} ${key}`)),
        ];
    const shownAt =
      isInput || given.readFrom === undefined ? entry.shownAt : keyPathOf(given.readFrom);
    const field = types.field({ ...entry, candidates, shownAt }, { ...site, isInput, keys, noun });
    if (!isInput) {
      const writeOnly = (given.writeOnly ?? shownOnce) || undefined;
      return { ...field, required: parts.includes(entry) || undefined, writeOnly, besideEnvelope };
    }
    const isFixed =
      inPath ||
      sends(views.read, entry) ||
      !(sends(views.update, entry) || (views.update && !sends(views.create, entry)));
    const isGenerated =
      !field.required && field.secret && views.create.shown?.shape.properties.has(key);
    return {
      ...field,
      generated: isGenerated || undefined,
      replaceOnChanges: (given.replaceOnChanges ?? isFixed) || undefined,
    };
  }

  // A name that the config gives, or that needs no change, is not taken by one that is made up.
  const rank = (entry: Entry): number => {
    if (entry.given) return 3;
    if (site.rules.of(entry.key).name !== undefined) return 0;
    return [...RESERVED_OUTPUTS, ...OPTIONS].includes(propertyName(entry.key)) ? 2 : 1;
  };
  const fields = new Map(
    [...entries.all].sort((a, b) => rank(a) - rank(b)).map((entry) => [entry, fieldOf(entry)]),
  );
  return new Map(entries.all.map((entry) => [entry, fields.get(entry) as Field]));
}

function goneRule(given: GoneConfig): GoneRule {
  if (typeof given === "number") return { status: given };
  return { ...given, field: given.field === undefined ? undefined : keyPathOf(given.field) };
}
