import {
  isRecord,
  OUTPUT,
  REFERENCE,
  SECRET,
  SENTINELS,
  signatureOf,
  WIRE_UNKNOWN,
  type WireProperties,
  type WireValue,
  wireOutput,
  wireSecret,
} from "./document.ts";

export type WirePath = readonly (string | number)[];

export interface Opened {
  /** Not a secret or an output value. */
  readonly value: WireValue;
  readonly secret: boolean;
  readonly dependencies: string[];
}

/** Takes every secret and output envelope off one node. */
export function open(node: WireValue): Opened {
  const signature = signatureOf(node);
  if (signature !== SECRET && signature !== OUTPUT) {
    return { value: node, secret: false, dependencies: [] };
  }
  const { value = WIRE_UNKNOWN, secret, dependencies = [] } = node as WireProperties;
  const inner = open(value);
  return {
    value: inner.value,
    secret: inner.secret || signature === SECRET || secret === true,
    dependencies: sortedSet([...inner.dependencies, ...(dependencies as string[])]),
  };
}

export function isUnknown(value: WireValue): boolean {
  return typeof value === "string" && SENTINELS.includes(value);
}

/** The members of a list or plain object. An envelope or a scalar has none. */
export function membersOf(value: WireValue): [string | number, WireValue][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isRecord(value) && signatureOf(value) === undefined ? Object.entries(value) : [];
}

/**
 * The one spelling of a document's meaning. Envelopes on a node merge into a secret, or into an
 * output value if there are dependencies, which are sorted. A reference's unknown id is `""`.
 */
export function normalizeWire(document: WireProperties): WireProperties;
export function normalizeWire(document: WireValue): WireValue;
export function normalizeWire(document: WireValue): WireValue {
  const { value, secret, dependencies } = open(document);
  const contents = normalizeContents(value);
  if (dependencies.length === 0) return secret ? wireSecret(contents) : contents;
  return wireOutput({
    ...(isUnknown(value) ? {} : { value: contents }),
    ...(secret && { secret }),
    dependencies,
  });
}

function normalizeContents(value: WireValue): WireValue {
  if (Array.isArray(value)) return value.map((item) => normalizeWire(item));
  if (!isRecord(value)) return value;
  if (signatureOf(value) === REFERENCE && isUnknown(value.id ?? null)) return { ...value, id: "" };
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, normalizeWire(member)]),
  );
}

/** A node with no members, and the marks that it has or inherits. */
export interface WireLeaf extends Opened {
  readonly path: WirePath;
}

/** Lists the leaves of a document, each with its path and the marks that it has or inherits. */
export function wireLeaves(document: WireValue): WireLeaf[] {
  const { value, secret, dependencies } = open(document);
  const members = membersOf(value);
  if (members.length === 0) return [{ path: [], value, secret, dependencies }];
  return members.flatMap(([step, member]) =>
    wireLeaves(member).map((leaf) => ({
      path: [step, ...leaf.path],
      value: leaf.value,
      secret: leaf.secret || secret,
      dependencies: sortedSet([...leaf.dependencies, ...dependencies]),
    })),
  );
}

/** The URNs in a document's output values. */
export function urnsIn(document: WireValue): string[] {
  return sortedSet(wireLeaves(document).flatMap(({ dependencies }) => dependencies));
}

function sortedSet(urns: Iterable<string>): string[] {
  return [...new Set(urns)].sort();
}
