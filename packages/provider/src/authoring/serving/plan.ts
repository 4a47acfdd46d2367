import {
  type Change,
  type Descriptor,
  findChanges,
  mergeFound,
  type Registry,
  validate,
} from "@corbel/input-types";
import {
  containsUnknown,
  getAt,
  isUnknown,
  type Path,
  type Properties,
  removeMarks,
  setAt,
  walk,
} from "@corbel/values";
import type { ResourceModel } from "../model.ts";
import { isWithin, overlaps } from "./changes.ts";
import { declaredIn } from "./properties.ts";
import type { Stored } from "./stored-state.ts";

/** What a program's inputs change about a stored resource. */
export interface Plan {
  readonly old: Stored;
  readonly inputs: Properties;
  readonly changes: readonly Change[];
  /** The state must be written again, for a migration or a new secret, even if nothing changed. */
  readonly stale: boolean;
  /** The imported inputs of which the program leaves out all or a part. */
  readonly leftOut?: readonly string[];
}

/** Makes plans for one type of resource. */
export class Planner {
  readonly #options: { readonly registry: Registry };

  constructor(
    private readonly resource: ResourceModel,
    registry: Registry,
  ) {
    this.#options = { registry };
  }

  /** The changes that the types find. */
  plan(stored: Stored, inputs: Properties, stale: boolean): Plan {
    // No user wrote an import's inputs, so one that the program leaves out is not being removed.
    const old = stored.imported
      ? { ...stored, inputs: this.#seenBy(inputs, stored.inputs) }
      : stored;
    const found = this.#changes(old.inputs, inputs);
    const plan = { old, inputs, stale, changes: this.#withoutFilledIn(found, old, inputs) };
    if (!old.imported) return plan;
    const leftOut = new Set(this.#changes(stored.inputs, old.inputs).map(({ path }) => path[0]));
    return { ...this.#adoptingUnread(plan, stored), leftOut: [...leftOut].map(String) };
  }

  /**
   * Lets a `diff` handler correct a plan. It is promised known inputs, so it gets the old value in
   * place of each unknown, and the changes at those paths stand whatever it says.
   */
  async corrected(plan: Plan, diff: (plan: Plan) => Promise<readonly Change[]>): Promise<Plan> {
    const known = this.#standIn(plan, Infinity) ?? this.#standIn(plan, 1);
    if (!known) return plan;
    const { inputs, unknowns } = known;
    const isOpen = ({ path }: Change): boolean => unknowns.some((at) => overlaps(path, at));
    const answer = await diff({ ...plan, inputs, changes: plan.changes.filter((c) => !isOpen(c)) });
    const own = answer.filter(({ path }) => !unknowns.some((at) => isWithin(path, at)));
    return { ...plan, changes: [...this.#replacing(own), ...plan.changes.filter(isOpen)] };
  }

  /**
   * How inputs differ from an imported object, apart from the write-only ones and from those that
   * the import lacks and `isUnread` excuses.
   */
  readableChanges(
    imported: Pick<Stored, "inputs" | "state">,
    inputs: Properties,
    isUnread: (field: Descriptor) => boolean = () => false,
  ): Change[] {
    const { inputs: fields } = this.resource;
    const found = { ...declaredIn(fields, imported.state), ...imported.inputs };
    const actual = mergeFound(fields, inputs, found, { ...this.#options, keepsMissing: isUnread });
    const options = { ...this.#options, unknownsMatch: true };
    return this.#replacing(findChanges(fields, actual, inputs, options));
  }

  /** Valid inputs with old values for the unknowns, whose paths are cut to `depth` steps. */
  #standIn(plan: Plan, depth: number): { inputs: Properties; unknowns: Path[] } | undefined {
    const unknowns: Path[] = [];
    walk(plan.inputs, (node, path, descend) => {
      // A list's members may have moved, so an old one cannot stand in for a new one.
      const isWhole = path.length >= depth || Array.isArray(node) || isUnknown(node);
      if (!isWhole) return descend(node);
      if (containsUnknown(node)) unknowns.push([...path]);
      return node;
    });
    const inputs = unknowns.reduce(
      (known, path) => setAt(known, path, getAt(plan.old.inputs, path)) ?? known,
      plan.inputs,
    );
    const options = { ...this.#options, env: {}, source: "service" } as const;
    const isValid = validate(this.resource.inputs, inputs, options).diagnostics.length === 0;
    return isValid && !containsUnknown(inputs) ? { inputs, unknowns } : undefined;
  }

  #changes(olds: Properties, news: Properties): Change[] {
    return this.#replacing(findChanges(this.resource.inputs, olds, news, this.#options));
  }

  #replacing(changes: readonly Change[]): Change[] {
    const { update } = this.resource.handlers;
    return changes.map((change) => ({ ...change, replace: change.replace || !update }));
  }

  /** What an object has, without the optional fields that these inputs leave to the service. */
  #seenBy(inputs: Properties, actual: Properties): Properties {
    return mergeFound(this.resource.inputs, inputs, actual, { ...this.#options, complete: true });
  }

  /** Writing down the value that the service filled in changes nothing. */
  #withoutFilledIn(changes: Change[], old: Stored, inputs: Properties): Change[] {
    if (changes.length === 0) return changes;
    const actual = this.#seenBy(inputs, declaredIn(this.resource.inputs, old.state));
    const real = this.#changes(actual, inputs);
    // In a secret, or in a set whose members have moved, such an addition shows as another change.
    const all = [...real, ...this.#changes(old.inputs, this.#seenBy(old.inputs, inputs))];
    const changed = new Set(all.map(({ path }) => path[0]));
    const replaced = new Set(all.filter(({ replace }) => replace).map(({ path }) => path[0]));
    return changes
      .filter(({ kind, path }) =>
        kind === "add" ? real.some((change) => overlaps(change.path, path)) : changed.has(path[0]),
      )
      .map((change) => ({ ...change, replace: change.replace && replaced.has(change.path[0]) }));
  }

  /**
   * An import cannot read a write-only input, and has not read a required one that it lacks. An update
   * sends it, but an object is never replaced on a guess: there the program's value is recorded as the
   * object's own.
   */
  #adoptingUnread(plan: Plan, imported: Stored): Plan {
    const { old, inputs } = plan;
    if (!plan.changes.some(({ replace }) => replace)) return plan;
    const certain = this.readableChanges(imported, inputs, ({ traits }) => !traits.optional);
    if (certain.some(({ replace }) => replace)) return plan;
    const isCertain = ({ path }: Change): boolean => certain.some((c) => overlaps(c.path, path));
    // A secret or a new object is one change, and may hold what an update sends as well.
    const bare = removeMarks(inputs).value;
    const readable = mergeFound(this.resource.inputs, undefined, bare, this.#options);
    const sendable = this.#changes(readable, bare).filter(({ replace }) => !replace);
    const sent = plan.changes
      .filter((change) => !isCertain(change))
      .filter(({ path, replace }) => !replace || sendable.some((c) => isWithin(c.path, path)))
      .map((change) => ({ ...change, replace: false }));
    const changes = [...certain, ...sent];
    const fields = this.resource.state;
    const options = { ...this.#options, fill: true };
    const state = mergeFound(fields, declaredIn(fields, inputs), old.state, options);
    return { old: { ...old, state }, inputs, changes, stale: true };
  }
}
