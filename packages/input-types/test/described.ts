// Generated descriptors, each with a model of its values that shares no code with the package.
import fc from "fast-check";
import { t } from "../src/index.ts";

/** Chooses a whole number below `count`. */
export type Pick = (count: number) => number;

export interface Model {
  readonly type: any;
  make(pick: Pick): any;
  /** Equal for two values exactly when they mean the same. */
  meaning(value: any): string;
  /** The same value, written differently. A `service` also hides, leaves out and fills in fields. */
  respell(value: any, pick: Pick, service?: boolean): any;
}

const oneOf = (pick: Pick, choices: readonly any[]) => choices[pick(choices.length)];
const several = (pick: Pick, make: () => any) => Array.from({ length: pick(4) }, make);
const shuffled = (pick: Pick, list: any[]) =>
  list.reduce((result, item) => result.toSpliced(pick(result.length + 1), 0, item), []);

/** Each group holds the spellings of one value. */
function spelled(type, groups: any[][]): Model {
  const groupOf = (value) => groups.findIndex((group) => group.includes(value));
  return {
    type,
    make: (pick) => oneOf(pick, oneOf(pick, groups)),
    meaning: (value) => `${groupOf(value)}`,
    respell: (value, pick) => oneOf(pick, groups[groupOf(value)]!),
  };
}

const bare = (colour: string) => colour.replace("#", "").toLowerCase();

const LEAVES = [
  spelled(t.string(), [["a"], ["A"], [""]]),
  spelled(t.integer(), [[0], [1]]),
  spelled(
    t.string().equals((a, b) => bare(a) === bare(b)),
    [
      ["#FF0000", "ff0000"],
      ["#00ff00", "00FF00"],
    ],
  ),
  spelled(t.jsonText(), [
    ['{"a":1,"b":[1,2]}', '{ "b": [1.0, 2e0],\n"\\u0061": 10e-1 }'],
    ['{"a":1,"b":[2,1]}'],
    ["9007199254740993", "9007199254740993.00"],
    ["9007199254740992"],
  ]),
];

function list(item: Model, unordered: boolean): Model {
  return {
    type: unordered ? t.set(item.type) : t.array(item.type),
    make: (pick) => several(pick, () => item.make(pick)),
    meaning(value) {
      const meanings = value.map(item.meaning);
      return `[${unordered ? [...new Set(meanings)].sort() : meanings}]`;
    },
    respell(value, pick, service) {
      const members = value.map((member) => item.respell(member, pick, service));
      if (!unordered) return members;
      const distinct = new Map(
        value.map((member, index) => [item.meaning(member), members[index]]),
      );
      if (service) return shuffled(pick, [...distinct.values()]);
      return shuffled(pick, [...members, ...members.slice(0, pick(2))]);
    },
  };
}

function map(item: Model): Model {
  return {
    type: t.map(item.type),
    make: (pick) =>
      Object.fromEntries(several(pick, () => [oneOf(pick, ["x", "__proto__"]), item.make(pick)])),
    meaning: (value) =>
      `{${Object.keys(value)
        .sort()
        .map((key) => `${key}:${item.meaning(value[key])}`)}}`,
    respell: (value, pick, service) =>
      Object.fromEntries(
        Object.keys(value)
          .reverse()
          .map((key) => [key, item.respell(value[key], pick, service)]),
      ),
  };
}

type Trait = "required" | "optional" | "computed" | "writeOnly";

function object(members: [Model, Trait][], tag = "one"): Model {
  const fields = members.map(([model, trait], index) => ({ key: `f${index}`, model, trait }));
  const types = fields.map(({ key, model, trait }) => [key, model.type[trait]?.() ?? model.type]);
  const mayLack = (trait: Trait) => trait === "optional" || trait === "computed";
  const from = (entries: any[]) => ({ kind: tag, ...Object.fromEntries(entries) });
  return {
    type: t.object(tag, { kind: t.literal(tag), ...Object.fromEntries(types) }),
    make: (pick) =>
      from(
        fields.flatMap(({ key, model, trait }) =>
          mayLack(trait) && pick(2) ? [] : [[key, model.make(pick)]],
        ),
      ),
    meaning: (value) =>
      `<${tag};${fields.map(({ key, model }) => (key in value ? model.meaning(value[key]) : "~"))}>`,
    respell: (value, pick, service) =>
      from(
        fields.flatMap(({ key, model, trait }) => {
          if (service && pick(5) === 0) return [];
          if (service && (trait === "writeOnly" || !(key in value)))
            return [[key, model.make(pick)]];
          return key in value ? [[key, model.respell(value[key], pick, service)]] : [];
        }),
      ),
  };
}

function union(one: Model, two: Model): Model {
  const of = (value) => (value.kind === "one" ? one : two);
  return {
    type: t.union([one.type, two.type], { discriminator: "kind" }),
    make: (pick) => oneOf(pick, [one, two]).make(pick),
    meaning: (value) => of(value).meaning(value),
    respell: (value, pick, service) => of(value).respell(value, pick, service),
  };
}

/** Models whose objects have fields with these traits. */
export function models(...traits: Trait[]): fc.Arbitrary<Model> {
  const nested = (depth: number): fc.Arbitrary<Model> => {
    if (depth === 0) return fc.constantFrom(...LEAVES);
    const inner = nested(depth - 1);
    const members = fc.array(fc.tuple(inner, fc.constantFrom(...traits)), {
      minLength: 1,
      maxLength: 3,
    });
    return fc.oneof(
      inner.map((item) => ({ ...item, type: t.lazy(() => item.type) })),
      inner.map((item) => list(item, true)),
      inner.map((item) => list(item, false)),
      inner.map(map),
      members.map((fields) => object(fields)),
      members.map((fields) => list(object(fields), true)),
      fc.tuple(members, members).map(([one, two]) => union(object(one), object(two, "two"))),
    );
  };
  const printed = (model: Model) => () => JSON.stringify(model.type.shape);
  return fc
    .oneof(nested(1), nested(2), nested(3))
    .map((model) => ({ ...model, [fc.toStringMethod]: printed(model) }));
}

/** Replays a list of draws, so that changing one of them gives a value that is nearly the same. */
export function picker(draws: readonly number[]): Pick {
  let at = 0;
  return (count) => draws[at++ % draws.length]! % count;
}

export const draws = fc.array(fc.nat(59), { minLength: 31, maxLength: 61 });
