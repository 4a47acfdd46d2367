import type { Field } from "@corbel/tf-values";
import type { UnmatchedArgument } from "../coverage.ts";
import { type Entry, entriesOf } from "../page/entry.ts";
import { type Block, textOf } from "../page/markdown.ts";
import type { Group } from "../page/outline.ts";
import { Evidence } from "./cues.ts";
import { assignNotes, type Notes } from "./notes.ts";
import { type Placement, placeGroups } from "./place.ts";
import { descend, fieldOf, type Scope, type Scopes } from "./scopes.ts";

/** What a page says of one field. */
export type FieldText = Partial<Record<Group["side"], readonly Block[]>> & {
  /** From the group about the field's own block. */
  notes?: readonly Block[];
};

/** A page's entries, set against a member's fields. */
export interface Matches {
  textOf(scope: Scope, field: Field): FieldText | undefined;
  /** Notes about the member as a whole. */
  readonly notes: readonly Block[];
  readonly unmatched: readonly Unmatched[];
}

interface Unmatched {
  readonly entry: Entry;
  readonly reason: UnmatchedArgument["reason"];
}

interface Claim {
  readonly entry: Entry;
  readonly blocks: readonly Block[];
  readonly group: Group;
  readonly rank: number;
}

export function matchGroups(groups: readonly Group[], scopes: Scopes): Matches {
  const placements = placeGroups(groups, scopes);
  const claims = new Claims(scopes, assignNotes(groups));
  const topRank = (group: Group): number =>
    Math.max(...(placements.get(group) ?? []).map(({ rank }) => rank));
  const hasOwnGroup = { argument: new Set<Scope>(), attribute: new Set<Scope>() };
  for (const [group, placed] of placements) {
    for (const { scope, rank, evidence } of placed) {
      if (rank === topRank(group) && evidence > Evidence.linked) hasOwnGroup[group.side].add(scope);
    }
  }
  for (const [group, placed] of placements) {
    // A namesake borrows a group's text only if the page gives it none of its own.
    const kept = placed.filter(
      ({ scope, rank, evidence }) =>
        rank === topRank(group) ||
        evidence === Evidence.inferred ||
        !hasOwnGroup[group.side].has(scope),
    );
    claims.addGroup(group, kept);
  }
  return claims.settle();
}

class Claims {
  readonly #scopes: Scopes;
  readonly #notes: Notes;
  readonly #claims = new Map<Scope, Map<Field, Claim[]>>();
  readonly #texts = new Map<Scope, Map<Field, FieldText>>();
  readonly #general: Block[] = [];
  /** Every entry that was met, by its line. One whose text a field has got has no reason. */
  readonly #outcomes = new Map<number, Partial<Unmatched> & { entry: Entry }>();

  constructor(scopes: Scopes, notes: Notes) {
    this.#scopes = scopes;
    this.#notes = notes;
  }

  addGroup(group: Group, placed: readonly Placement[]): void {
    for (const entry of group.entries) {
      const mayExist = placed.length === 0 && this.#scopes.holding(entry.name).length > 0;
      this.#outcomes.set(entry.line, { entry, reason: mayExist ? "ambiguous" : "unknown" });
    }
    for (const { scope, rank } of placed) {
      this.#addEntries(group.entries, scope, group, rank);
      // Some pages list the whole of a block among its parent's own entries.
      const strays = group.entries.filter(({ name }) => !fieldOf(scope, name));
      const [block, other] = [...scope.children.values()].filter(
        ({ mapping: { fields } }) =>
          fields.length > 1 && fields.every(({ key }) => strays.some(({ name }) => name === key)),
      );
      if (block && !other) this.#addEntries(strays, block, group, 0);
    }
    const notes = this.#notes.byGroup.get(group) ?? [];
    if (placed.some(({ scope }) => scope === this.#scopes.root)) this.#general.push(...notes);
    for (const { scope } of notes.length > 0 ? placed : []) {
      for (const parent of scope.parents) {
        const text = this.#textOf(parent, fieldOf(parent, scope.key) as Field);
        text.notes = [...(text.notes ?? []), ...notes];
      }
    }
  }

  #addEntries(entries: readonly Entry[], scope: Scope, group: Group, rank: number): void {
    /** The blocks whose entries may go on in the same list, innermost last. */
    let open: { entry: Entry; scope: Scope }[] = [];
    const seen = new Set<string>();
    for (const entry of entries) {
      if (!this.#outcomes.has(entry.line))
        this.#outcomes.set(entry.line, { entry, reason: "unknown" });
      const key = entry.path[0] ?? "";
      const depth = open.findLastIndex((block) => {
        if (entry.indent > block.entry.indent) return true;
        if (!fieldOf(block.scope, key)) return false;
        return !fieldOf(scope, key) || seen.has(key) || /:\s*$/.test(textOf(block.entry.blocks));
      });
      open = open.slice(0, depth + 1);
      const parent = open.at(-1)?.scope;
      const isInner = parent !== undefined && (fieldOf(parent, key) || !fieldOf(scope, key));
      if (!isInner) seen.add(key);
      const child = this.#addEntry(entry, isInner ? parent : scope, group, rank);
      if (child) open.push({ entry, scope: child });
    }
  }

  /** Gives the entry's own block, if it is one whose entries have not been seen yet. */
  #addEntry(entry: Entry, from: Scope, group: Group, rank: number): Scope | undefined {
    const [steps, key = ""] = [entry.path.slice(0, -1), entry.path.at(-1)];
    const scope = descend(from, steps) ?? descend(this.#scopes.root, steps);
    const field = scope && fieldOf(scope, key);
    if (!scope || !field) return undefined;
    this.#outcomes.set(entry.line, { entry, reason: "ambiguous" });
    const child = scope.children.get(field.key);
    const blocks = entry.blocks.filter((block) => {
      const inner = child && block.kind === "list" ? entriesOf(block) : [];
      const isOfFields = inner.some(
        ({ path, isMarked }) => isMarked || (child && fieldOf(child, path[0] ?? "")),
      );
      if (child && isOfFields) this.#addEntries(inner, child, group, Evidence.path + rank / 10);
      return !isOfFields;
    });
    const byField = this.#claims.get(scope) ?? new Map<Field, Claim[]>();
    const claim = {
      entry,
      blocks: [...blocks, ...(this.#notes.byEntry.get(entry) ?? [])],
      group,
      rank,
    };
    this.#claims.set(scope, byField.set(field, [...(byField.get(field) ?? []), claim]));
    return blocks.length === entry.blocks.length ? child : undefined;
  }

  #textOf(scope: Scope, field: Field): FieldText {
    const byField = this.#texts.get(scope) ?? new Map<Field, FieldText>();
    const text = byField.get(field) ?? {};
    this.#texts.set(scope, byField.set(field, text));
    return text;
  }

  settle(): Matches {
    for (const [scope, byField] of this.#claims) {
      for (const [field, all] of byField) {
        for (const side of ["argument", "attribute"] as const) {
          const claims = all.filter(({ group }) => group.side === side);
          const winner = winnerOf(claims);
          if (!winner) continue;
          if (winner.blocks.length > 0) this.#textOf(scope, field)[side] = winner.blocks;
          for (const { entry } of claims.filter((claim) => agree(claim, winner))) {
            this.#outcomes.set(entry.line, { entry });
          }
        }
      }
    }
    const unmatched = [...this.#outcomes.values()]
      // Every resource has an ID in Pulumi, whether or not its schema declares one.
      .filter((one): one is Unmatched => one.reason !== undefined && one.entry.name !== "id")
      .sort((a, b) => a.entry.line - b.entry.line);
    return {
      textOf: (scope, field) => this.#texts.get(scope)?.get(field),
      notes: this.#general,
      unmatched,
    };
  }
}

/** Two groups that name a block equally well, and disagree, cannot both be about it. */
function winnerOf(all: readonly Claim[]): Claim | undefined {
  // Beside an entry that says "(Optional)", one of the same name that does not is some field's value.
  const marked = new Set(all.filter(({ entry }) => entry.isMarked).map(({ group }) => group));
  const claims = all.filter(({ entry, group }) => entry.isMarked || !marked.has(group));
  const top = Math.max(...claims.map(({ rank }) => rank));
  if (top < Evidence.linked) return claims[0];
  const [first, ...rivals] = claims.filter(({ rank }) => rank === top);
  return rivals.every((rival) => first && (rival.group === first.group || agree(rival, first)))
    ? first
    : undefined;
}

function agree(a: Claim, b: Claim): boolean {
  return a === b || textOf(a.entry.blocks) === textOf(b.entry.blocks);
}
