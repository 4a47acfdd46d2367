import type { Entry } from "../page/entry.ts";
import { textOf } from "../page/markdown.ts";
import type { Group, Topic } from "../page/outline.ts";
import {
  type Candidate,
  Evidence,
  headedBy,
  keysIn,
  namedIn,
  type Readings,
  subjectOf,
  wordedIn,
} from "./cues.ts";
import { fieldOf, type Scope, type Scopes } from "./scopes.ts";

/** A scope that a group of entries may describe. */
export interface Placement extends Candidate {
  /** Orders the placements in one scope: by evidence, then by fit, then by place on the page. */
  readonly rank: number;
}

/** A block must have this share of a group's entries before the group is believed to be about it. */
const ENOUGH = 0.5;
/** The share that it takes where nothing names the block. */
const CONVINCING = 0.75;

/** An entry may call its block by another name, to tell it from a namesake. */
const ALIAS = /^(?:an?|one or more|a list of) (`\w+`) blocks?\b/i;

const OPERATION = /^(?:create|read|update|delete|default)$/;

/** Decides which scopes each group describes. A group that it cannot place gets none. */
export function placeGroups(groups: readonly Group[], scopes: Scopes): Map<Group, Placement[]> {
  const clues: Clues = { links: new Map(), named: new Set() };
  const read = (): Map<Group, Placement[]> => {
    const placer = new Placer(scopes, clues);
    return new Map(groups.map((group) => [group, placer.place(group)]));
  };
  // A clue to a group may come after it, so the first reading only gathers them.
  read();
  return read();
}

/** What the rest of the page says about a group. */
interface Clues {
  /** Blocks, by the anchor that their entry links to, or by the other name in backticks that it gives them. */
  readonly links: Map<string, Set<Scope>>;
  /** The blocks that some group is known to be about. */
  readonly named: Set<Scope>;
}

class Placer {
  readonly #scopes: Scopes;
  readonly #clues: Clues;
  /** Blocks that have had their own entry, and not yet a group. */
  readonly #awaited = new Set<Scope>();
  /** The entries so far that the provider lacks. */
  readonly #unknown = new Set<string>();
  readonly #described = {
    argument: new Map<Scope, Set<string>>(),
    attribute: new Map<Scope, Set<string>>(),
  };
  readonly #byTopic = new Map<Topic, readonly Candidate[]>();
  #previous: { group: Group; placed: readonly Candidate[] } | undefined;

  constructor(scopes: Scopes, clues: Clues) {
    this.#scopes = scopes;
    this.#clues = clues;
  }

  place(group: Group): Placement[] {
    const placed = this.#candidates(group);
    const enclosing = this.#enclosing(group.topic.parent).map(({ scope }) => scope);
    const nested = placed.filter(({ scope }) =>
      scope.parents.some((one) => enclosing.includes(one)),
    );
    const awaited = placed.filter(({ scope }) => this.#awaited.has(scope));
    const [expected] = [nested, awaited].find(({ length }) => length === 1) ?? [];
    if (expected) this.#awaited.delete(expected.scope);

    const surest = Math.max(...placed.map(({ evidence }) => evidence));
    for (const { scope, evidence } of placed) {
      if (evidence > Evidence.inferred) this.#clues.named.add(scope);
      this.#record(group, scope);
      // A namesake may borrow the group's text, but the group's links do not lead to its blocks.
      if (evidence === surest || evidence === Evidence.linked) this.#recordLinks(group, scope);
    }
    for (const { name } of group.entries) {
      if (this.#scopes.holding(name).length === 0) this.#unknown.add(name);
    }
    if (!this.#byTopic.has(group.topic)) this.#byTopic.set(group.topic, placed);
    this.#previous = { group, placed };
    return placed.map((one) => ({
      ...one,
      rank: one.evidence + 100 * fit(group, one.scope) + (one === expected ? 0.1 : 0),
    }));
  }

  #candidates(group: Group): readonly Candidate[] {
    const scopes = this.#scopes;
    const { lead, topic } = group;
    if (/timeouts/i.test(topic.text) && group.entries.every(({ name }) => OPERATION.test(name))) {
      const scope = scopes.root.children.get("timeouts");
      return scope ? [{ scope, evidence: Evidence.path }] : [];
    }
    const isFirst = !this.#byTopic.has(topic);
    const heading = isFirst && !topic.isStandard ? topic.text : "";
    const anchors = [...group.anchors, ...(isFirst && topic.parent ? topic.anchors : [])];
    const linked = anchors.flatMap((anchor) => this.#linkedTo(anchor));

    const subject = subjectOf(lead);
    const inLead = namedIn(lead, scopes);
    const aliased = this.#linkedTo(`\`${subject}\``).map((scope) => ({
      scope,
      evidence: Evidence.qualified,
    }));
    // In "A `x` block, within the `y` block", `y` is not what the entries are about.
    const byLead = best(group, subject ? [[...(inLead[0] ?? []), ...aliased]] : inLead);
    const byHeading = best(group, headedBy(heading, scopes));
    const isHeadingFiner = byHeading.some(
      (one) => one.evidence > Evidence.named && byLead.some(({ scope }) => scope === one.scope),
    );
    const named = byLead.length > 0 && !isHeadingFiner ? byLead : byHeading;
    if (named.length > 0) return withLinks(group, named, linked);

    // A section's first list is about the member itself, unless the member has none of it.
    const opens = isFirst && topic.isStandard && !topic.parent;
    const isAboutBlock =
      (subject !== undefined && !opens) ||
      /^nested schema/i.test(topic.text) ||
      /\bblock$/i.test(heading) ||
      keysIn(heading).some((key) => this.#unknown.has(key));
    const inherited = this.#inherited(group, isAboutBlock && (isFirst || subject !== undefined));
    const usual = inherited[0] ? this.#freshFit(group, inherited[0].scope) : 0;
    const words = [heading, subject ? "" : lead.replace(/\bfollowing\b.*/is, "")];
    const worded = best(
      group,
      words.flatMap((text) => wordedIn(text, scopes)),
    );
    const hinted = withLinks(group, worded, linked);
    if (hinted.some(({ scope }) => fit(group, scope) > usual)) return hinted;

    const inferred = this.#inferred(group, `${heading} ${lead}`, isAboutBlock);
    const isBetter = inferred.some(({ scope }) => fit(group, scope) > usual);
    return isBetter && !(opens && usual > 0) ? inferred : inherited;
  }

  /** Where nothing says otherwise, a group goes on from the last, or is about what its heading is. */
  #inherited(group: Group, isAboutBlock: boolean): readonly Candidate[] {
    if (isAboutBlock) return [];
    const { topic } = group;
    const previous = this.#previous?.group.topic === topic ? this.#previous.placed : [];
    const root = [{ scope: this.#scopes.root, evidence: Evidence.inferred }];
    const isInPath = /^nested schema/i.test(topic.text);
    const options = isInPath ? [previous] : [previous, this.#enclosing(topic), root];
    const fits = options.map(([first]) => (first ? this.#freshFit(group, first.scope) : 0));
    const most = Math.max(...fits);
    const isEnough = most >= ENOUGH || (most > 0 && topic.isStandard && previous.length === 0);
    return isEnough ? (options[fits.indexOf(most)] as readonly Candidate[]) : [];
  }

  /** The one block that has these entries and no group yet, or all that have them if they are shared. */
  #inferred(group: Group, cue: string, isAboutBlock: boolean): readonly Candidate[] {
    if (isAboutBlock && group.entries.length < 2) return [];
    const holders = new Set(
      group.entries.flatMap(({ path }) => this.#scopes.holding(path[0] ?? "")),
    );
    if (isAboutBlock) holders.delete(this.#scopes.root);
    const most = Math.max(CONVINCING, ...[...holders].map((scope) => fit(group, scope)));
    const found = [...holders].filter((scope) => fit(group, scope) === most);
    // Under the same heading, a list that an inner block's has interrupted may go on here.
    const mayResume = (scope: Scope): boolean =>
      this.#byTopic.has(group.topic) &&
      this.#described[group.side].has(scope) &&
      this.#freshFit(group, scope) === most;
    const left = found.filter((scope) => !this.#clues.named.has(scope) || mayResume(scope));
    const isShared = /\b(?:common|shared|for all|to all)\b/i.test(cue);
    const chosen = isShared || found.length === 1 ? found : left.length === 1 ? left : [];
    return chosen.map((scope) => ({ scope, evidence: Evidence.inferred }));
  }

  #linkedTo(target: string): Scope[] {
    return [...(this.#clues.links.get(target.toLowerCase()) ?? [])];
  }

  #enclosing(topic: Topic | undefined): readonly Candidate[] {
    if (!topic) return [];
    const placed = this.#byTopic.get(topic) ?? [];
    return placed.length > 0 ? placed : this.#enclosing(topic.parent);
  }

  /** As `fit`, without the fields that are described already: a second `name` is another block's. */
  #freshFit({ entries, side }: Group, scope: Scope): number {
    const described = this.#described[side].get(scope);
    const fresh = entries.filter((entry) => has(scope, entry) && !described?.has(entry.name));
    return fresh.length / entries.length;
  }

  #record({ entries, side }: Group, scope: Scope): void {
    for (const { name } of entries) {
      addTo(this.#described[side], scope, name);
      const child = scope.children.get(name);
      if (child) this.#awaited.add(child);
    }
  }

  #recordLinks({ entries }: Group, scope: Scope): void {
    for (const { name, blocks } of entries) {
      const child = scope.children.get(name);
      if (!child) continue;
      const text = textOf(blocks);
      for (const [, anchor = ""] of text.matchAll(/\]\(#([^()\s]+)\)/g)) {
        addTo(this.#clues.links, anchor.toLowerCase(), child);
      }
      const [, alias] = ALIAS.exec(text) ?? [];
      if (alias && alias !== `\`${name}\``) addTo(this.#clues.links, alias, child);
    }
  }
}

/** The share of a group's entries that a scope has. */
function fit({ entries }: Group, scope: Scope): number {
  return entries.filter((entry) => has(scope, entry)).length / entries.length;
}

function has(scope: Scope, { path }: Entry): boolean {
  return fieldOf(scope, path[0] ?? "") !== undefined;
}

/** The reading that fits best, without the blocks that only have the same name as the right one. */
function best(group: Group, readings: Readings): readonly Candidate[] {
  const fits = readings.map((reading) =>
    Math.max(0, ...reading.map(({ scope }) => fit(group, scope))),
  );
  const most = Math.max(0, ...fits);
  const reading = readings[fits.indexOf(most)] ?? [];
  // With one block of that name there is no doubt, however much of the page is out of date.
  const isSure =
    reading.length === 1 && reading.every(({ evidence }) => evidence >= Evidence.named);
  if (most < ENOUGH && !(isSure && most > 0)) return [];
  const names = new Set(group.entries.map(({ name }) => name));
  const isCovered = ({ mapping }: Scope): boolean =>
    mapping.fields.every(
      ({ key, input }) => names.has(key) || (!input && group.side === "argument"),
    );
  return reading.filter(({ scope }) => {
    const share = fit(group, scope);
    return share === most || share >= CONVINCING || (share >= ENOUGH && isCovered(scope));
  });
}

function withLinks(
  group: Group,
  named: readonly Candidate[],
  linked: readonly Scope[],
): Candidate[] {
  const others = linked.filter(
    (scope) => fit(group, scope) >= ENOUGH && !named.some((one) => one.scope === scope),
  );
  return [
    ...named.map(({ scope, evidence }) => ({
      scope,
      evidence: linked.includes(scope) ? Math.max(evidence, Evidence.qualified) : evidence,
    })),
    ...[...new Set(others)].map((scope) => ({ scope, evidence: Evidence.linked })),
  ];
}

function addTo<Key, Value>(sets: Map<Key, Set<Value>>, key: Key, value: Value): void {
  sets.set(key, (sets.get(key) ?? new Set<Value>()).add(value));
}
