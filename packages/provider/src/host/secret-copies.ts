import { CopyFinder, type Secret } from "@corbel/diagnostics/redaction";
import { isObject, isSecret, type Properties, secret, type Value, walk } from "@corbel/values";
import { RECORD_KEYS, secretsByMark, secretsIn, textOf } from "./secrets-in.ts";

/** What came with one call. */
export interface Given {
  /** Their plain text is known to anyone who can read the state. */
  readonly inputs?: Value | undefined;
  readonly oldInputs?: Value | undefined;
  /** An output may still hold a secret that only the stored state does. */
  readonly state?: Properties | undefined;
}

/** A smaller number equals a secret one by chance. */
const SMALLEST_COPY = 100_000;

/**
 * Marks the outputs that hold a copy of a secret, as a connection string holds a password. It goes
 * by the settings and by one call's values alone. If it knew of other resources' secrets, the marks
 * would depend on the order of calls, and an unchanged program would plan changes.
 */
export class SecretCopies {
  readonly #settings: readonly Value[];
  #ofSettings: CopyFinder | undefined;

  constructor(settings: readonly Value[] = []) {
    this.#settings = settings;
  }

  /** Whether the stored state has a copy to mark, going by the secrets of `outputs` and not its own. */
  isExposed({ inputs, state = {} }: Given, outputs: Properties): boolean {
    return this.mark(state, { inputs }, outputs) !== state;
  }

  /** A new resource's marked outputs, and whether its id, which cannot be marked, holds a secret. */
  markCreated(
    id: string,
    outputs: Properties,
    given: Given,
  ): { state: Properties; isInId: boolean } {
    const finders = this.#finders(given, outputs);
    const isInId = finders.some(
      (finder) => finder.isIn(id) && finder.isIn(id, plainTexts(given.inputs ?? null)),
    );
    return { state: markWith(finders, outputs, given), isInId };
  }

  /**
   * `target` is the call's outputs, unless those are given apart. It comes back itself if there is
   * nothing to mark. A key that holds a secret marks its map.
   */
  mark(target: Properties, given: Given, outputs = target): Properties {
    return markWith(this.#finders(given, outputs), target, given);
  }

  #finders({ inputs = null, oldInputs = null, state = {} }: Given, outputs: Properties): Finder[] {
    this.#ofSettings ??= new CopyFinder(secretsIn(this.#settings));
    const given = secretsIn([inputs, oldInputs]);
    const finders: Finder[] = this.#ofSettings.isEmpty ? [] : [this.#ofSettings];
    if (given.length > 0) finders.push(lazyFinder(given));
    const ofOutputs = finderOfOutputs(secretsByMark([outputs, state]), given, finders);
    return ofOutputs?.isEmpty === false ? [...finders, ofOutputs] : finders;
  }
}

type Finder = Pick<CopyFinder, "isIn">;

/** Taking secrets apart is most of the work, and a preview seldom has a new text to search. */
function lazyFinder(secrets: readonly Secret[]): Finder {
  let finder: CopyFinder | undefined;
  return {
    isIn(text, open) {
      finder ??= new CopyFinder(secrets);
      return finder.isIn(text, open);
    },
  };
}

/**
 * An output that was marked as a copy comes back as a secret like any other. Taken for one, it
 * would mark more at a refresh than the create did: `us-east-1` would mark every ARN.
 */
function finderOfOutputs(
  marked: readonly Secret[][],
  given: readonly Secret[],
  finders: readonly Finder[],
): CopyFinder | undefined {
  const textIn = (one: Secret): string => (typeof one === "string" ? one : one.text);
  const isCopy = (one: Secret): boolean => finders.some((finder) => finder.isIn(textIn(one)));
  const known = new Set(given.map(textIn));
  const [own, copies]: [Secret[], Secret[]] = [[], []];
  for (const secrets of marked) {
    const fresh = secrets.filter((one) => !known.has(textIn(one)));
    if (fresh.length === 0) continue;
    const isByKey = secrets.some(
      (one) => typeof one !== "string" && one.name === undefined && isCopy(one),
    );
    for (const one of fresh) (isByKey || isCopy(one) ? copies : own).push(one);
  }
  return own.length + copies.length > 0 ? new CopyFinder([], own, copies) : undefined;
}

function markWith(finders: readonly Finder[], target: Properties, given: Given): Properties {
  if (finders.length === 0) return target;

  // Marking what the user wrote in the open would hide nothing, and would point at the secret.
  const open = plainTexts(given.inputs ?? null);
  const unexplained = [...plainTexts(target)].filter((text) => !open.has(text));
  const holds = (text: string): boolean => finders.some((finder) => finder.isIn(text, open));
  // Most outputs hold none, and one search of them all is much the faster.
  if (unexplained.length === 0 || !holds(unexplained.join("\0"))) return target;

  const copies = new Set<string | undefined>(unexplained.filter(holds));
  return walk(target, (node, path, descend) => {
    if (isSkipped(node, path)) return node;
    const isCopy = textsOf(node, path).some((text) => copies.has(text));
    return isCopy ? secret(node) : descend(node);
  }) as Properties;
}

type Steps = readonly (string | number)[];

function plainTexts(value: Value): Set<string> {
  const texts = new Set<string>();
  walk(value, (node, path, descend) => {
    if (isSkipped(node, path)) return node;
    for (const text of textsOf(node, path)) texts.add(text);
    return descend(node);
  });
  return texts;
}

function isSkipped(node: Value, path: Steps): boolean {
  return isSecret(node) || (path.length === 1 && RECORD_KEYS.has(path[0] as string));
}

/** What one node shows. The names of top-level properties are the schema's. */
function textsOf(node: Value, path: Steps): string[] {
  if (isObject(node)) return path.length > 0 ? Object.keys(node) : [];
  if (typeof node === "number" && Math.abs(node) < SMALLEST_COPY) return [];
  const text = textOf(node);
  return text ? [text] : [];
}
