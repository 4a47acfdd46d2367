// The engine does not say that a Delete ends a replacement. Only the calls before it show that.
import type { Path } from "@corbel/diagnostics";
import {
  equals,
  getAt,
  isArchive,
  isAsset,
  isByteString,
  type Properties,
  walk,
} from "@corbel/values";
import type { CheckRequest, DeleteRequest, DiffRequest, ResourceRequest } from "../contract.ts";
import { leavesOf } from "./ids.ts";
import { differences, type Recorded } from "./recorded.ts";

/** The object that stays in the stack when another record is deleted. */
export interface Survivor extends ResourceRequest {
  readonly id: string;
  /** This run created it. If not, the delete was left pending by an earlier run. */
  readonly isNew: boolean;
  /** It is the deleted record's replacement. If not, the two only share a type and an id. */
  readonly isReplacement: boolean;
  /** Missing when it was let go to bound memory. */
  readonly recorded: Recorded | undefined;
  /** The program's option, as far as a Diff or an Update has shown it. */
  readonly ignoreChanges: readonly string[];
}

/** The bulky part of what is known about a resource. */
interface Details {
  readonly inputs?: Properties;
  readonly state?: Properties;
  readonly earlierState?: Properties | undefined;
}

interface Seen extends ResourceRequest {
  readonly ignoreChanges?: readonly string[] | undefined;
}

interface Entry extends Seen {
  /** Only a resource that is "kept" or "created" is sure to stay in the stack. */
  readonly stage: "checked" | "compared" | "kept" | "created";
  readonly id?: string;
  /** The inputs that Check filled in, as against those that the program set. */
  readonly filledIn?: readonly Path[] | undefined;
  /** The record that Diff was last asked about, which a Create then replaces. */
  earlierId?: string | undefined;
  details: Details | undefined;
}

/** Holds details up to a number of bytes, and lets the oldest go. */
class Shelf {
  readonly #sizes = new Map<Entry, number>();
  #total = 0;

  constructor(private readonly capacity: number) {}

  add(entry: Entry): void {
    const size = sizeOf(entry.details ?? {});
    this.#sizes.set(entry, size);
    this.#total += size;
    for (const oldest of this.#sizes.keys()) {
      // One large resource is still protected: the engine's limit on a message bounds it.
      if (this.#total <= this.capacity || oldest === entry) break;
      this.remove(oldest);
      oldest.details = undefined;
    }
  }

  remove(entry: Entry): void {
    this.#total -= this.#sizes.get(entry) ?? 0;
    this.#sizes.delete(entry);
  }
}

const MIB = 2 ** 20;

/** What one run of the engine has shown of each resource. */
export class RunMemory {
  readonly #byUrn = new Map<string, Entry>();
  /** The resources that stay, under their id and under the id that they replace. */
  readonly #byId = new Map<string, Set<Entry>>();
  // Apart, so that a large stack that stays the same does not crowd out what is replaced.
  readonly #created = new Shelf(64 * MIB);
  readonly #others = new Shelf(16 * MIB);

  /** Check precedes every step of a resource that the program has, and a replacement once more. */
  checked(request: CheckRequest, inputs: Properties): void {
    const { earlierId, details } = this.#byUrn.get(request.urn) ?? {};
    const { earlierState } = details ?? {};
    const filledIn = leavesOf(inputs)
      .map(({ path }) => path)
      .filter((path) => (getAt(request.inputs, path) ?? null) === null);
    this.#set(request, {
      stage: "checked",
      filledIn,
      earlierId,
      details: { inputs, earlierState },
    });
  }

  /**
   * Unless another Check follows, the resource is kept. A Diff with no Check before it is a
   * refresh's, or asks about a dependent, and proves nothing.
   */
  compared(request: DiffRequest): void {
    const { id, state } = request;
    const last = this.#byUrn.get(request.urn);
    const stage = last?.stage === "checked" ? "kept" : "compared";
    // Check's inputs, since Diff's come without the contents of assets.
    const details = { inputs: last?.details?.inputs, state, earlierState: state };
    this.#set(request, { stage, id, filledIn: last?.filledIn, earlierId: id, details });
  }

  isFilledIn(urn: string, path: Path): boolean {
    return this.#byUrn.get(urn)?.filledIn?.some((one) => equals(one, path)) ?? false;
  }

  created(request: ResourceRequest, { id, inputs, state }: Recorded): void {
    const last = this.#byUrn.get(request.urn);
    const earlierId = last?.id ?? last?.earlierId;
    const earlierState = last?.details?.state ?? last?.details?.earlierState;
    const details = { inputs, state, earlierState };
    this.#set(request, { stage: "created", id, earlierId, details });
  }

  updated(request: ResourceRequest, { id, inputs, state }: Recorded): void {
    const last = this.#byUrn.get(request.urn);
    // The retry of a failed create is an Update.
    if (last?.stage !== "created") {
      this.#set(request, { stage: "kept", id, details: { inputs, state } });
      return;
    }
    const details = { inputs, state, earlierState: last.details?.earlierState };
    this.#set(request, { stage: "created", id, earlierId: last.earlierId, details });
  }

  /**
   * The objects that this delete could harm. Within a deployment, a resource that is created or kept
   * is never deleted, so a Delete that names it is for another record. Any other client may well
   * delete what it has just made, and only a Create that followed the deleted record counts.
   */
  survivorsOf(
    request: DeleteRequest,
    inDeployment: boolean,
  ): { readonly replacement?: Survivor; readonly twin?: Survivor } {
    const sharingId = [...(this.#byId.get(request.id) ?? [])].reverse();
    const replacing = sharingId.filter(
      ({ stage, earlierId, details }) =>
        stage === "created" && earlierId === request.id && isState(details?.earlierState, request),
    );
    const own = this.#byUrn.get(request.urn);
    const stays = own?.stage === "created" || own?.stage === "kept";
    // After an alias, the old record has another URN.
    const replacement =
      replacing.find((entry) => entry === own) ??
      (inDeployment ? (replacing[0] ?? (stays ? own : undefined)) : undefined);
    // Another resource may have taken the name that the replacement gave up.
    const twins = sharingId.filter(
      (entry) =>
        inDeployment &&
        entry !== replacement &&
        entry.id === request.id &&
        entry.type === request.type,
    );
    const twin =
      twins.find(({ details }) => isState(details?.state, request)) ??
      // An id that a replacement keeps may be one that every resource of the type has.
      (replacement?.id === request.id ? undefined : (closestNew(twins, request) ?? twins[0]));
    return {
      replacement: replacement && survivor(replacement, true),
      twin: twin && survivor(twin, false),
    };
  }

  /** A record is gone: the one that `replacement` replaced or, with none, the resource's own. */
  deleted(request: DeleteRequest, replacement: Survivor | undefined): void {
    const entry = this.#byUrn.get(replacement?.urn ?? request.urn);
    if (!entry) return;
    if (!replacement) this.#forget(entry);
    else if (entry.earlierId === request.id && entry.id === request.id) entry.earlierId = undefined;
  }

  #set(request: Seen, known: Omit<Entry, keyof Seen>): void {
    const { urn, type, name } = request;
    const last = this.#byUrn.get(urn);
    if (last) this.#forget(last);
    const ignoreChanges = request.ignoreChanges ?? last?.ignoreChanges;
    const entry = { urn, type, name, ignoreChanges, ...known };
    this.#byUrn.set(urn, entry);
    (entry.stage === "created" ? this.#created : this.#others).add(entry);
    if (entry.stage !== "created" && entry.stage !== "kept") return;
    for (const id of idsOf(entry)) this.#byId.set(id, (this.#byId.get(id) ?? new Set()).add(entry));
  }

  #forget(entry: Entry): void {
    this.#byUrn.delete(entry.urn);
    this.#created.remove(entry);
    this.#others.remove(entry);
    for (const id of idsOf(entry)) {
      const entries = this.#byId.get(id);
      if (entries?.delete(entry) && entries.size === 0) this.#byId.delete(id);
    }
  }
}

function idsOf({ id, earlierId }: Entry): string[] {
  return [id, earlierId].filter((one) => one !== undefined);
}

function isState(state: Properties | undefined, request: DeleteRequest): boolean {
  return equals(state, request.state, { ignoreMarks: true });
}

/** Of the resources that this run created, the one that is most like the deleted record. */
function closestNew(entries: readonly Entry[], request: DeleteRequest): Entry | undefined {
  const old = { id: request.id, inputs: request.oldInputs ?? {}, state: request.state };
  const distance = ({ details: { inputs = {}, state = {} } = {} }: Entry): number =>
    differences(old, { id: old.id, inputs, state }).length;
  return entries
    .filter(({ stage }) => stage === "created")
    .map((entry) => ({ entry, distance: distance(entry) }))
    .sort((one, other) => one.distance - other.distance)[0]?.entry;
}

function survivor(entry: Entry, isReplacement: boolean): Survivor {
  const { urn, type, name, id = "", stage, details: { inputs, state } = {} } = entry;
  const recorded = inputs && state && { id, inputs, state };
  const { ignoreChanges = [] } = entry;
  const isNew = stage === "created";
  return { urn, type, name, id, isNew, isReplacement, recorded, ignoreChanges };
}

/** About what the engine's objects take on the heap, beside their text. */
const NODE_BYTES = 48;

function sizeOf({ inputs, state, earlierState }: Details): number {
  let size = 0;
  for (const properties of new Set([inputs, state, earlierState])) {
    walk(properties ?? null, (node, _path, descend) => {
      const content = isAsset(node) ? node.text : isByteString(node) ? node.bytes : node;
      const hasLength = typeof content === "string" || content instanceof Uint8Array;
      size += NODE_BYTES + (hasLength ? content.length : 0);
      return descend(isArchive(node) ? (node.assets ?? null) : node);
    });
  }
  return size;
}
