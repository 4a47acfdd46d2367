type Scalar = string | number | boolean;

/** One case of how environment variables give a property its default. */
export interface EnvironmentCase {
  /** Unique among the cases, and fit to be a test's title. */
  readonly name: string;
  /** The property's type or, for a list, the type of its items. */
  readonly type: "string" | "boolean" | "integer" | "number";
  readonly list: boolean;
  /** The text of each variable that the property names, in order. `undefined` is not set. */
  readonly texts: readonly (string | undefined)[];
  /** The property's own default, if it has one. */
  readonly default?: Scalar;
  /** What the property becomes. `undefined` leaves it out. */
  readonly expected: Scalar | readonly Scalar[] | undefined;
  /** Digits that a double would round. A reader that can pass them on as text gives them instead. */
  readonly exact?: string;
}

type Kind = Pick<EnvironmentCase, "type" | "list">;
type Reading = readonly [text: string, value: Scalar | readonly Scalar[]];

/** Texts that are read, and texts that are skipped. `other` is a text that gives a different value. */
function spellings(
  kind: Kind,
  other: Reading,
  read: readonly Reading[],
  skipped: readonly string[],
): EnvironmentCase[] {
  const [otherText, otherValue] = other;
  const title = `${kind.list ? "list of " : ""}${kind.type}`;
  const one = (
    name: string,
    texts: EnvironmentCase["texts"],
    expected: EnvironmentCase["expected"],
    fallback?: Reading[1],
  ): EnvironmentCase => ({
    name: `${title}: ${name}`,
    ...kind,
    texts,
    expected,
    // A schema cannot give a list a default.
    ...(fallback !== undefined && typeof fallback !== "object" && { default: fallback }),
  });
  const last = kind.list ? undefined : otherValue;
  return [
    one("nothing set gives nothing", [undefined], undefined),
    one("a variable that is not set is skipped", [undefined, otherText], otherValue),
    one("an empty variable and no default give nothing", [""], undefined),
    one("the default comes last", [undefined, "", ...skipped.slice(0, 1)], last, otherValue),
    ...read.map(([text, value]) =>
      one(`${JSON.stringify(text)} is read`, [text, otherText], value, otherValue),
    ),
    ...["", ...skipped].map((text) =>
      one(`${JSON.stringify(text)} is skipped`, [text, otherText], otherValue),
    ),
  ];
}

const asTheyStand = (...texts: string[]): Reading[] => texts.map((text) => [text, text]);
const allGive = (value: Scalar, ...texts: string[]): Reading[] =>
  texts.map((text) => [text, value]);

const WHOLE_NUMBERS: readonly Reading[] = [
  ["0", 0],
  ["-8", -8],
  ...allGive(8, "8", "+8", " 8 ", "8\r\n", "008", "8.0", "8.", "0o10", "0b1000"),
  ["010", 10],
  ...allGive(31, "0x1F", "0X1f"),
  ...allGive(1000, "1e3", "1E+3", "1_000"),
  ["4294967296", 4294967296],
  ["9007199254740991", 9007199254740991],
  ["10000000000000000", 1e16],
];

const NOT_NUMBERS = [
  ...["many", " ", "8s", "1,000", "1 000", "8;9", "true", "null", '"8"', "[8]"],
  ...["-", ".", "1e", "0x", "-0x1F", "_1", "1_", "1__0"],
  ...["NaN", "nan", "inf", "Infinity", "-Infinity", "1e9999"],
];

/**
 * How environment variables become a default, as cases for the tests of every reader. A variable
 * that is not set, is empty or does not parse is skipped. The next one is tried, then the default.
 *
 * - A string is taken as it stands. Other types ignore the white space around them.
 * - A boolean has one of the spellings of Go's `strconv.ParseBool`.
 * - A number is finite and decimal, with `_` allowed between digits, or starts `0x`, `0o` or `0b`.
 * - An integer is a number that is whole, and whose digits a double does not round.
 * - A list is a JSON array or else items between semicolons. Every item must have its type.
 */
export const ENVIRONMENT_CASES: readonly EnvironmentCase[] = [
  ...spellings(
    { type: "string", list: false },
    ["other", "other"],
    asTheyStand("eu", " ", " eu\n", "0", "false", "null", '"quoted"', "[1]", "a;b", "é 日本"),
    [],
  ),
  ...spellings(
    { type: "boolean", list: false },
    ["true", true],
    allGive(false, "false", "False", "FALSE", "f", "F", "0", " false\r\n"),
    ["no", "off", "n", "fALSE", " ", "00", "0.0", "null", '"false"'],
  ),
  ...spellings(
    { type: "boolean", list: false },
    ["false", false],
    allGive(true, "true", "True", "TRUE", "t", "T", "1", " true\r\n"),
    ["yes", "on", "y", "tRUE", "2", "1.0"],
  ).map((each) => ({ ...each, name: `${each.name}, before false` })),
  ...spellings({ type: "integer", list: false }, ["7", 7], WHOLE_NUMBERS, [
    ...NOT_NUMBERS,
    ...["1.5", ".5", "1e-1"],
  ]),
  {
    name: "integer: digits that a double would round are not rounded",
    type: "integer",
    list: false,
    texts: ["9007199254740993", "7"],
    expected: 7,
    exact: "9007199254740993",
  },
  ...spellings(
    { type: "number", list: false },
    ["7.5", 7.5],
    [...WHOLE_NUMBERS, ["-1.25", -1.25], ["1_000.5", 1000.5], ...allGive(0.5, "0.5", ".5", "5e-1")],
    [...NOT_NUMBERS, "1,5"],
  ),
  ...spellings(
    { type: "string", list: true },
    ["x;y", ["x", "y"]],
    [
      ["a;b;c", ["a", "b", "c"]],
      ["a", ["a"]],
      ["8", ["8"]],
      ["a,b", ["a,b"]],
      ["a; b;;", ["a", " b", "", ""]],
      ["[::1];[::2]", ["[::1]", "[::2]"]],
      ['["a;b", "c"]', ["a;b", "c"]],
      ["[]", []],
    ],
    ["[1]", '["a", null]'],
  ),
  ...spellings(
    { type: "integer", list: true },
    ["7", [7]],
    [
      ["80; 443", [80, 443]],
      ["[80, 443]", [80, 443]],
    ],
    ["80;many", "80;", "80;1.5", "[1.5]", '["80"]', "[true]"],
  ),
  ...spellings({ type: "number", list: true }, ["7.5", [7.5]], [["0.5;2", [0.5, 2]]], ["0.5;NaN"]),
  ...spellings(
    { type: "boolean", list: true },
    ["true", [true]],
    [
      ["0;T", [false, true]],
      ["[false]", [false]],
    ],
    ["true;maybe", "[0]"],
  ),
];
