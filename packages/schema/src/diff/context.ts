import type { Path } from "@corbel/diagnostics";
import type { EnumType, Member, ObjectType, Package, Property, Resource } from "../model.ts";
import { quote, remember } from "../support.ts";
import { type Audience, Changes, NOBODY } from "./change.ts";
import { findReplacingInputs } from "./replacement.ts";

/** One way in which values pass between a program and a provider. */
export interface Flow {
  /** The program writes an input, and reads an output. */
  readonly isInput: boolean;
  /** The values are kept in a stack's state. */
  readonly isStored: boolean;
  /** No level can be an Output. */
  readonly isPlain: boolean;
}

export const RESOURCE_INPUT: Flow = { isInput: true, isStored: true, isPlain: false };
/** A stack's configuration gives these, so TypeScript's own list of required inputs has no say. */
export const SETTING: Flow = { ...RESOURCE_INPUT };
export const RESOURCE_OUTPUT: Flow = { isInput: false, isStored: true, isPlain: false };
export const ARGUMENT: Flow = { isInput: true, isStored: false, isPlain: false };
export const PLAIN_ARGUMENT: Flow = { isInput: true, isStored: false, isPlain: true };
export const RESULT: Flow = { isInput: false, isStored: false, isPlain: true };

export type NamedType = ObjectType | EnumType;

/** What one comparison of two packages shares. */
export class Comparison {
  readonly before: Package;
  readonly after: Package;
  readonly changes = new Changes();
  /** What each old resource has become. */
  readonly successors = new Map<Resource, Resource>();
  /** Named types still to compare. With a queue, a chain of any length uses no stack. */
  readonly pending: [NamedType, NamedType, Flow][] = [];
  readonly #followed = new Map<NamedType, Map<NamedType, Set<Flow>>>();
  readonly #replacingInputs = new Map<Package, ReadonlySet<Property>>();

  constructor(before: Package, after: Package) {
    this.before = before;
    this.after = after;
  }

  follow(before: NamedType, after: NamedType, flow: Flow): void {
    const pairs = remember(this.#followed, before, () => new Map<NamedType, Set<Flow>>());
    const flows = remember(pairs, after, () => new Set<Flow>());
    if (flows.size < flows.add(flow).size) this.pending.push([before, after, flow]);
  }

  hasFollowed(before: NamedType, after: NamedType): boolean {
    return this.#followed.get(before)?.has(after) === true;
  }

  /** Whether a resource is replaced when this property of `pkg` comes, goes or changes. */
  isReplacingInput(pkg: Package, property: Property): boolean {
    return remember(this.#replacingInputs, pkg, () => findReplacingInputs(pkg)).has(property);
  }

  compareNotes(before: Notes, after: Notes, path: Path, label: string): void {
    this.changes.compareText(before.description, after.description, path);
    if (after.deprecationMessage && !before.deprecationMessage) {
      const message = `${label} is now deprecated: ${quote(after.deprecationMessage)}.`;
      this.changes.add("deprecated", path, message, NOBODY);
    } else this.changes.compareText(before.deprecationMessage, after.deprecationMessage, path);
  }
}

interface Notes {
  readonly description?: string;
  readonly deprecationMessage?: string;
}

export function withState(audiences: readonly Audience[], flow: Flow): readonly Audience[] {
  return flow.isStored ? [...audiences, "state"] : audiences;
}

/** What an SDK makes its name for a member from. */
export function sdkName({ module, name }: Member): string {
  return `${module}:${name.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase())}`;
}

export function indexBy<T, Key>(items: readonly T[], key: (item: T) => Key): Map<Key, T> {
  return new Map(items.map((item) => [key(item), item]));
}
