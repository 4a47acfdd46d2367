import type { Property, Shape } from "../model.ts";
import { quote } from "../support.ts";
import { type Audience, NOBODY, SDKS } from "./change.ts";
import { type Comparison, type Flow, indexBy, SETTING, withState } from "./context.ts";
import { replaces } from "./replacement.ts";
import { compareUses, isFlip } from "./types.ts";

const REPLACES =
  " It forces replacement, so deployed resources that set it will be replaced, even if it is only renamed.";
const DEFAULT_REPLACES =
  " It forces replacement, so deployed resources that leave it out may be replaced.";

type Properties = Pick<Shape, "properties"> & Partial<Pick<Shape, "language">>;

/** A property, with the SDKs in which it is required. */
interface Side {
  readonly property: Property;
  readonly requiredIn: readonly Audience[];
}

export function compareProperties(
  context: Comparison,
  before: Properties | undefined,
  after: Properties | undefined,
  flow: Flow,
  noun: string,
): void {
  const { changes } = context;
  const label = ({ name }: Property): string => `${noun} ${quote(name)}`;
  const [old, current] = [sides(before, flow), sides(after, flow)];
  const added = new Map([...current].filter(([name]) => !old.has(name)));

  for (const [name, was] of old) {
    const is = current.get(name);
    if (is) {
      compareProperty(context, was, is, flow, label(is.property));
      continue;
    }
    const { property } = was;
    changes.markGone(property.path);
    const note = context.isReplacingInput(context.before, property) ? REPLACES : "";
    const flipped = otherNumbers(name)
      .map((other) => added.get(other)?.property)
      .find((other) => other && isFlip(property.type, other.type));
    if (flipped) {
      added.delete(flipped.name);
      const both = `${label(property)}, now ${quote(flipped.name)},`;
      compareUses(context, [property, flipped], flow, flipped.path, both, note);
    } else {
      const breaks = withNote(SDKS, note, flow);
      changes.add("removed", property.path, `${label(property)} was removed.${note}`, breaks);
    }
  }

  for (const { property, requiredIn } of added.values()) {
    // Go fills in a default too. It breaks only where a field that it already had changes type.
    const asking = defaultOf(property) ? requiredIn.filter((sdk) => sdk !== "go") : requiredIn;
    const breaks = flow.isInput ? mustSupply(property, asking) : NOBODY;
    const note = noteOnDefault(context, undefined, property);
    const message = `${label(property)} was added${property.required ? ", and is required" : ""}.${note}`;
    changes.add("added", property.path, message, withNote(breaks, note, flow));
  }
}

/** An unchanged program now sends another value, or none, for an input that replaces. */
function noteOnDefault(context: Comparison, before: Property | undefined, after: Property): string {
  const changes = (before?.const ?? before?.default) !== (after.const ?? after.default);
  return changes && context.isReplacingInput(context.after, after) ? DEFAULT_REPLACES : "";
}

function withNote(breaks: readonly Audience[], note: string, flow: Flow): readonly Audience[] {
  return note && flow.isInput ? withState(breaks, flow) : breaks;
}

function sides(shape: Properties | undefined, flow: Flow): Map<string, Side> {
  const list = shape?.language?.nodejs[flow.isInput ? "requiredInputs" : "requiredOutputs"];
  const inNode = flow !== SETTING && list && new Set(list);
  const all = (shape?.properties ?? []).map((property): Side => {
    const isRequired = (sdk: Audience): boolean =>
      sdk === "nodejs" && inNode ? inNode.has(property.name) : property.required;
    return { property, requiredIn: SDKS.filter(isRequired) };
  });
  return indexBy(all, ({ property }) => property.name);
}

/** A bridge makes a name plural when it becomes a list. */
function otherNumbers(name: string): string[] {
  const plurals = [`${name}s`, `${name}es`, name.replace(/y$/, "ies")];
  return [...plurals, name.replace(/s$/, ""), name.replace(/es$/, ""), name.replace(/ies$/, "y")];
}

/** Python fills in defaults before it asks for required inputs. */
function mustSupply(property: Property, requiredIn: readonly Audience[]): readonly Audience[] {
  return defaultOf(property) ? requiredIn.filter((sdk) => sdk !== "python") : requiredIn;
}

function compareProperty(
  context: Comparison,
  was: Side,
  is: Side,
  flow: Flow,
  label: string,
): void {
  const { changes } = context;
  const [before, after] = [was.property, is.property];
  const { path } = after;
  context.compareNotes(before, after, path, label);
  compareUses(context, [before, after], flow, path, label);

  const nowRequired = is.requiredIn.filter((sdk) => !was.requiredIn.includes(sdk));
  if (nowRequired.length > 0) {
    const breaks = flow.isInput ? mustSupply(after, nowRequired) : NOBODY;
    changes.add("now-required", path, `${label} is now required.`, breaks);
  }
  const nowOptional = was.requiredIn.filter((sdk) => !is.requiredIn.includes(sdk));
  if (nowOptional.length > 0) {
    const becomesPointer =
      (flow.isPlain || after.plain) &&
      /^(boolean|integer|number|string|enum|object)$/.test(after.type.kind);
    const breaks = nowOptional.filter((sdk) => !flow.isInput || (sdk === "go" && becomesPointer));
    changes.add("now-optional", path, `${label} is now optional.`, breaks);
  }

  const [oldDefault, newDefault] = [defaultOf(before), defaultOf(after)];
  if (oldDefault !== newDefault) {
    const note = noteOnDefault(context, before, after);
    const message = `${label} had ${oldDefault ?? "no default"}, and now has ${newDefault ?? "none"}.${note}`;
    const breaks = withNote(defaultBreaks(before, is, flow), note, flow);
    changes.add("default-changed", path, message, breaks);
  }
  if (before.secret !== after.secret) {
    const message = `${label} is ${after.secret ? "now" : "no longer"} secret.`;
    changes.add("behavior-changed", path, message, NOBODY);
  }
  if (replaces(before) !== replaces(after)) {
    const message = `${label} ${replaces(after) ? "now" : "no longer"} forces replacement when it changes.`;
    changes.add("behavior-changed", path, message, NOBODY);
  }
}

function defaultOf({ const: constant, default: value, environment }: Property): string | undefined {
  const show = (scalar: unknown): string =>
    typeof scalar === "string" ? quote(scalar) : `${scalar}`;
  if (constant !== undefined) return `the constant ${show(constant)}`;
  const sources = environment.map((name) => `the variable ${quote(name)}`);
  if (value !== undefined) sources.push(show(value));
  return sources.length > 0 ? `a default of ${sources.join(", else ")}` : undefined;
}

/** A program that has not changed may now send another value, or none where one is needed. */
function defaultBreaks(
  before: Property,
  { property: after, requiredIn }: Side,
  flow: Flow,
): readonly Audience[] {
  if (!flow.isInput) return NOBODY;
  // In TypeScript a constant is a literal type.
  if (after.const !== undefined) return withState(["nodejs"], flow);
  if (!defaultOf(after)) return withState(requiredIn, flow);
  const value = before.const ?? before.default;
  const keepsVariables = before.environment.every((name) => after.environment.includes(name));
  const sendsTheSame = keepsVariables && (value === undefined || value === after.default);
  return sendsTheSame ? NOBODY : withState(NOBODY, flow);
}
