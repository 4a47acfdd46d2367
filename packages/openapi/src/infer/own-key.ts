// Which field of an object fills a placeholder of its path.
import type { Parameter } from "../document/endpoint.ts";
import type { Shape } from "../document/shapes.ts";
import { plain, wordsOf } from "../words.ts";

const IDS = ["id", "uuid", "uid", "guid"];
const NUMBERS = ["index", "number", "iid"];
const NAMES = ["slug", "name", "username", "login", "key", "code", "handle"];

/** What a field may be called if a placeholder, or its description, has the word on the left. */
const ALSO_CALLED = new Map([
  ...[...IDS, "identifier", "pk"].map((word): [string, string[]] => [word, IDS]),
  ...NUMBERS.map((word): [string, string[]] => [word, NUMBERS]),
  ["name", ["name", "username", "login"]],
  ["username", ["username", "login"]],
  ["slug", ["slug"]],
]);

/** A field that might fill a placeholder. */
export interface Candidate {
  readonly key: string;
  readonly shape: Shape;
  /** The create sends it. */
  readonly isSent?: boolean;
}

/** How a field was matched, from the surest way to the least sure. */
export type Evidence = "named" | "spelled" | "hinted" | "usual";

/** The fields that could fill a placeholder, the likeliest first. */
export function rankFields(
  { name, shape }: Parameter,
  noun: readonly string[],
  fields: readonly Candidate[],
  schemaName = "",
): (Candidate & { readonly evidence: Evidence })[] {
  const subjects = ["", noun.join(""), noun.at(-1) ?? "", wordsOf(schemaName).at(-1) ?? ""];
  const called = (keys: readonly string[]): Candidate[] =>
    keys.flatMap((key) =>
      subjects.flatMap((one) => fields.filter((field) => plain(field.key) === one + key)),
    );
  const fitting = (found: readonly Candidate[]): Candidate[] =>
    found
      .filter((field) =>
        isText(field.shape) ? isText(shape) : isNumber(shape) || shape.kinds.includes("integer"),
      )
      .sort((a, b) => Number(b.isSent ?? false) - Number(a.isSent ?? false));

  const alternatives = wordsOf(name).join(" ").split(" or ");
  // The last word may be run together with the others, as in `{variablename}`.
  const ends = alternatives.flatMap((one) => [
    one.replace(/.* /, ""),
    ...(/.(name|id|key)$/.exec(one)?.slice(1) ?? []),
  ]);
  const described = wordsOf(shape.description ?? "");
  const isLike = ({ shape: { example } }: Candidate): boolean =>
    typeof example === "string" && example === shape.example;
  // As in "The artifact's digest or tag".
  const isOffered = ({ key }: Candidate): boolean =>
    described.some(
      (word, at) => word === plain(key) && [described[at - 1], described[at + 1]].includes("or"),
    );
  const namesakes = fields.filter(({ key }) => plain(key) === plain(name));
  // A `provider_id` that the user gives to a provider may say which kind it is, and not which one.
  const outranksNamesake = (field: Candidate): boolean =>
    IDS.includes(plain(field.key)) &&
    !field.isSent &&
    namesakes.some(
      (one) =>
        one.isSent &&
        !isLike(one) &&
        (one.shape.choices ||
          isLike(field) ||
          plain(field.shape.description ?? "") === plain(name)),
    );
  const ranks: Record<Evidence, Candidate[]> = {
    named: [...fields.filter(outranksNamesake), ...namesakes],
    spelled: [
      ...alternatives.flatMap((one) => fields.filter(({ key }) => plain(key) === plain(one))),
      ...called(ends),
      ...fields.filter(({ key }) => plain(key).length > 3 && plain(name).endsWith(plain(key))),
    ],
    hinted: [
      ...fields.filter(isLike),
      ...[...ends, ...described].flatMap((word) => fitting(called(ALSO_CALLED.get(word) ?? []))),
      ...qualified(fields, ends, described),
      ...(ends.some((word) => ALSO_CALLED.has(word)) ? [] : fitting(fields.filter(isOffered))),
    ],
    usual: [
      ...["id", ...(shape.format === "uuid" ? [] : NAMES)].flatMap((key) => fitting(called([key]))),
      ...called(IDS),
    ],
  };
  const couldFill = (field: Candidate): boolean =>
    isText(field.shape) || (isNumber(field.shape) && shape.format !== "uuid");
  return Object.entries(ranks).flatMap(([evidence, found]) =>
    found.filter(couldFill).map((field) => ({ ...field, evidence: evidence as Evidence })),
  );
}

/** For `{name}`, a field such as `rule_name`, if it is the only one or the one that is described. */
function qualified(
  fields: readonly Candidate[],
  ends: readonly string[],
  described: readonly string[],
): Candidate[] {
  const found = fields.filter(({ key, shape }) => {
    const last = wordsOf(key).at(-1) ?? "";
    // Another field that ends in `id` is that of another object.
    return (
      ends.includes(last) &&
      !IDS.includes(last) &&
      !shape.deprecated &&
      !/^deprecated/i.test(shape.description ?? "")
    );
  });
  return found.length === 1
    ? found
    : found.filter(({ key }) => wordsOf(key).every((word) => described.includes(word)));
}

function isNumber({ kinds }: Shape): boolean {
  return !kinds.includes("string") && (kinds.includes("integer") || kinds.includes("number"));
}

function isText({ kinds }: Shape): boolean {
  return kinds.length === 0 || kinds.includes("string");
}
