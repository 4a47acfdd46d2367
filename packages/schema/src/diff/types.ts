import type { Path } from "@corbel/diagnostics";
import type { Member, OverlayType, Type, TypeUse } from "../model.ts";
import { quote } from "../support.ts";
import { type Audience, type ChangeKind, NOBODY, SDKS } from "./change.ts";
import { type Comparison, type Flow, sdkName, withState } from "./context.ts";

/** How a type changed. There is no verdict where it is the same. */
interface Verdict {
  readonly kind: ChangeKind;
  readonly breaks: readonly Audience[];
  readonly note?: string;
}

const changed = (breaks: readonly Audience[]): Verdict => ({ kind: "type-changed", breaks });

export function compareUses(
  context: Comparison,
  [before, after]: readonly [TypeUse, TypeUse],
  flow: Flow,
  path: Path,
  label: string,
  ending = "",
): void {
  const verdict = judgeUses(context, before, after, flow);
  if (!verdict) return;
  const [was, is] = [describe(before), describe(after)];
  const change = was === is ? "changed" : `changed from ${quote(was)} to ${quote(is)}`;
  const message = `${label} ${change}${verdict.note ? `: ${verdict.note}` : ""}.${ending}`;
  context.changes.add(verdict.kind, path, message, verdict.breaks);
}

function describe({ type, plain }: TypeUse): string {
  const prefix = plain ? "plain " : "";
  if ("element" in type) return `${prefix}${type.kind}<${describe(type.element)}>`;
  if (type.kind === "union") return prefix + type.members.map(describe).join(" | ");
  if (type.kind === "overlay") return `${prefix}${type.overlay.token} or ${type.fallback.kind}`;
  return prefix + ("token" in type ? type.token : type.kind);
}

function judgeUses(
  context: Comparison,
  before: TypeUse,
  after: TypeUse,
  flow: Flow,
): Verdict | undefined {
  const verdict = judge(context, before.type, after.type, flow);
  if (!flow.isInput || before.plain === after.plain) return verdict;
  // In Go a plain value does not satisfy the input interface that takes its place.
  return combine([verdict, changed(after.plain ? SDKS : ["go"])]);
}

function combine(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  const found = verdicts.filter((verdict) => verdict !== undefined);
  return found[0] && { ...found[0], breaks: [...new Set(found.flatMap(({ breaks }) => breaks))] };
}

function judge(context: Comparison, before: Type, after: Type, flow: Flow): Verdict | undefined {
  if (before.kind === "overlay" || after.kind === "overlay") {
    const isWrapped = [before.kind, after.kind].some(
      (kind) => kind === "union" || kind === "array",
    );
    if (!isWrapped) return judgeOverlay(context, before, after, flow);
  }
  if ("token" in before && "token" in after) return judgeNamed(context, before, after, flow);
  if (before.kind === "union" || after.kind === "union") {
    return judgeUnion(context, before, after, flow);
  }
  if (isFlip(before, after)) return judgeFlip(context, before, after, flow);
  if (before.kind === after.kind) {
    const areCollections = "element" in before && "element" in after;
    return areCollections ? judgeUses(context, before.element, after.element, flow) : undefined;
  }
  if (flow.isInput ? fitsIn(before, after) : fitsIn(after, before)) {
    // Go has no implicit conversions, except to an empty interface.
    return changed(flow.isInput && /^(any|json)$/.test(after.kind) ? NOBODY : ["go"]);
  }
  const stateFits = fitsIn(before, after);
  return changed(stateFits ? SDKS : withState(SDKS, flow));
}

/** Whether every value of one type is also a value of a type of another kind. */
function fitsIn(narrow: Type, wide: Type): boolean {
  if (wide.kind === "any" || wide.kind === "json") return true;
  if (narrow.kind === "enum" || narrow.kind === "overlay") {
    const base = narrow.kind === "enum" ? narrow.base : narrow.fallback;
    return base.kind === wide.kind || fitsIn(base, wide);
  }
  return /^(integer number|archive asset)$/.test(`${narrow.kind} ${wide.kind}`);
}

const arrayDepth = (type: Type): number =>
  type.kind === "array" ? 1 + arrayDepth(type.element.type) : 0;

const innermost = (type: Type): Type =>
  type.kind === "array" ? innermost(type.element.type) : type;

/** One value became a list of the same, or the reverse. */
export function isFlip(before: Type, after: Type): boolean {
  return (
    Math.abs(arrayDepth(before) - arrayDepth(after)) === 1 &&
    innermost(before).kind === innermost(after).kind
  );
}

function judgeFlip(context: Comparison, before: Type, after: Type, flow: Flow): Verdict {
  // For the changes inside the element.
  judge(context, innermost(before), innermost(after), flow);
  const note =
    arrayDepth(after) > arrayDepth(before) ? "one value became a list" : "a list became one value";
  return { kind: "max-items-one", breaks: withState(SDKS, flow), note };
}

function judgeNamed(
  context: Comparison,
  before: Extract<Type, Member>,
  after: Extract<Type, Member>,
  flow: Flow,
): Verdict | undefined {
  if (before.package !== context.before || after.package !== context.after) {
    const isSame = before.token === after.token && isResource(before) === isResource(after);
    return isSame ? undefined : changed(withState(SDKS, flow));
  }
  if (before.kind === "resource") {
    return context.successors.get(before) === after ? undefined : changed(withState(SDKS, flow));
  }
  if (before.kind !== after.kind || before.kind === "absent") return changed(withState(SDKS, flow));
  context.follow(before, after as typeof before, flow);
  if (before.token === after.token || sdkName(before) === sdkName(after)) return undefined;
  // TypeScript goes by structure, which is compared next. The others go by name.
  return changed(["python", "go"]);
}

const isResource = (type: Type): boolean =>
  type.kind === "resource" || (type.kind === "absent" && type.of !== "type");

function judgeOverlay(
  context: Comparison,
  before: Type,
  after: Type,
  flow: Flow,
): Verdict | undefined {
  if (before.kind === "overlay" && after.kind !== "overlay" && "token" in after) {
    const keepsValues = before.fallback.kind === "any" || fitsIn(after, before.fallback);
    const breaks = keepsValues ? SDKS : withState(SDKS, flow);
    return { kind: "overlay-replaced", breaks, note: "a real type replaced the overlay" };
  }
  const bare = (type: Type): Type => (type.kind === "overlay" ? type.fallback : type);
  const renamed = SDKS.filter((sdk) => handWritten(before, sdk) !== handWritten(after, sdk));
  return combine([
    judge(context, bare(before), bare(after), flow),
    renamed.length > 0 ? { ...changed(renamed), note: "its hand-written name differs" } : undefined,
  ]);
}

function handWritten(
  type: Type,
  sdk: keyof OverlayType["overlay"]["bindings"],
): string | undefined {
  if (type.kind !== "overlay") return undefined;
  const { bindings, module, name } = type.overlay;
  const binding = bindings[sdk];
  return binding && `${binding.import ?? module}:${binding.name ?? name}`;
}

/** What tells the members of a union apart, so that they can be paired in any order. */
function identity(type: Type): string {
  if ("element" in type) return `${type.kind}<${identity(type.element.type)}>`;
  if (type.kind === "overlay") return type.overlay.token;
  return "token" in type ? type.token : type.kind;
}

function judgeUnion(
  context: Comparison,
  before: Type,
  after: Type,
  flow: Flow,
): Verdict | undefined {
  const [old, current] = [alternatives(before), alternatives(after)];
  const bothUnions = before.kind === after.kind;
  const verdicts: (Verdict | undefined)[] = [];
  for (const [key, use] of old) {
    const successor = current.get(key);
    if (!successor) continue;
    verdicts.push(
      bothUnions
        ? judgeUses(context, use, successor, flow)
        : judge(context, use.type, successor.type, flow),
    );
  }
  if (lacksAny(old, current)) verdicts.push(changed(withState(flow.isInput ? SDKS : NOBODY, flow)));
  if (lacksAny(current, old)) verdicts.push(changed(flow.isInput ? NOBODY : ["nodejs", "python"]));
  const [wasInGo, isInGo] = [withoutUnions(before), withoutUnions(after)];
  if (wasInGo !== isInGo)
    verdicts.push(changed(flow.isInput && isInGo === "any" ? NOBODY : ["go"]));
  if (before.kind === "union" && after.kind === "union") {
    const [was, is] = [before.discriminator?.propertyName, after.discriminator?.propertyName];
    const note = "its discriminator differs";
    if (was !== is) verdicts.push({ ...changed(was && is ? withState(SDKS, flow) : NOBODY), note });
  }
  const isEquivalent = bothUnions && old.size === current.size && !verdicts.some(Boolean);
  return isEquivalent ? undefined : (combine(verdicts) ?? changed(NOBODY));
}

function alternatives(type: Type, into = new Map<string, TypeUse>()): Map<string, TypeUse> {
  for (const use of type.kind === "union" ? type.members : [{ type, plain: false }]) {
    if (use.type.kind === "union") alternatives(use.type, into);
    else into.set(identity(use.type), use);
  }
  return into;
}

/** Whether some alternative of `these` has values that none of `those` has. */
function lacksAny(these: Map<string, TypeUse>, those: Map<string, TypeUse>): boolean {
  const wider = [...those.values()].filter(({ type }) => !("token" in type || "element" in type));
  return [...these].some(
    ([key, use]) => !those.has(key) && !wider.some(({ type }) => fitsIn(use.type, type)),
  );
}

/** Go has no unions: it takes the base type of an enum among the members, or else any value. */
function withoutUnions(type: Type): string {
  if (type.kind !== "union") return identity(type);
  const member = type.members.find((use) => use.type.kind === "enum")?.type;
  return member?.kind === "enum" ? member.base.kind : "any";
}
