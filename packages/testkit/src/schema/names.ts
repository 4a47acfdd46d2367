import fc from "fast-check";

/** Where each kind of name and text in a schema comes from. */
export interface Vocabulary {
  readonly packageName: fc.Arbitrary<string>;
  readonly module: fc.Arbitrary<string>;
  readonly typeName: fc.Arbitrary<string>;
  readonly functionName: fc.Arbitrary<string>;
  readonly methodName: fc.Arbitrary<string>;
  readonly property: fc.Arbitrary<string>;
  readonly enumValue: fc.Arbitrary<string>;
  readonly enumName: fc.Arbitrary<string>;
  readonly text: fc.Arbitrary<string>;
}

const words = (list: string): fc.Arbitrary<string> => fc.constantFrom(...list.trim().split(/\s+/));

/** Picks a list, then a word: a short list of look-alikes often gives two that collide. */
const anyOf = (...lists: string[]): fc.Arbitrary<string> =>
  fc.oneof({ withCrossShrink: true }, ...lists.map(words));

const PLAIN_PROPERTIES = "size color label count enabled rules tags ownerName maxAge zone";
const PLAIN_TYPES = "Widget Gadget Rule Policy Bucket Queue Network Volume";
const PLAIN_FUNCTIONS = "getZones listImages describeHost computeHash";
const PLAIN_METHODS = "restart getStatus rotateKeys";
const PLAIN_MODULES = "index storage compute";
const PLAIN_ENUM_VALUES = "small medium large huge";

const KEYWORDS = `class default function new delete in import return await async yield enum let static
  arguments eval this void typeof null true lambda def from global pass is not None True print exec
  func type range map chan go select interface package var string error nil`;

/** Pieces that end a comment, a string or a template in TypeScript, Python, Go or TOML. */
const BREAKERS = [
  ...["*/", "/*", "//", "#", '"""', "'''", '"', "'", "`", "\\", "\\u", "\\N{", "\\x", "%s", "{0}"],
  ...["\n", "\r", "\r\n", "\t", "\f", "\0", "\u001b", "\u0085", "\u2028", "\u2029", "\ufeff"],
  ...[
    "$",
    "{",
    "}",
    "$&",
    "\n//go:build ignore\n",
    "\n# coding: ascii\n",
    "@deprecated",
    "é",
    "名",
  ],
  ...[
    "😀",
    "\u202e",
    "\n```go\n",
    "\n```\n",
    "{{% examples %}}",
    "<span>",
    "../",
    " ",
    "\n  - a\n",
  ],
  ["$", "{boom}"].join(""),
];

/** Text that tries to break out of whatever comment or string literal it is written into. */
export function hostileText(): fc.Arbitrary<string> {
  const piece = fc.oneof(words("text boom() raise"), fc.constantFrom(...BREAKERS));
  return fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
}

export const plainVocabulary = (): Vocabulary => ({
  packageName: words("acme"),
  module: words(PLAIN_MODULES),
  typeName: words(PLAIN_TYPES),
  functionName: words(PLAIN_FUNCTIONS),
  methodName: words(PLAIN_METHODS),
  property: words(PLAIN_PROPERTIES),
  enumValue: words(PLAIN_ENUM_VALUES),
  enumName: words("First Second Third Fourth"),
  text: fc.constantFrom("Some text.", "More text."),
});

export const hostileVocabulary = (): Vocabulary => ({
  packageName: words("acme with-dash Upper_Case9"),
  module: anyOf(
    "index",
    PLAIN_MODULES,
    `storage/v1 storage/v2 myModule mymodule with-dash a.b config types outputs input enums internal
     utilities class import type go typing`,
  ),
  typeName: anyOf(
    PLAIN_TYPES,
    `Widget widget WidgetArgs WidgetArgsDict WidgetState WidgetInput WidgetOutput WidgetPtr
     WidgetArray WidgetMap WidgetType WidgetResult NewWidget GetWidget GetWidgetResult GetWidgetArgs`,
    `Object Error Promise Array Map Record String Input Output Any Optional Mapping Sequence Enum
     None Resource ProviderArgs Config Index Utilities Outputs Init class Foo_Bar _Hidden URLs a-widget widget-args`,
  ),
  functionName: anyOf(
    PLAIN_FUNCTIONS,
    "getWidget getWidgetOutput get-widget get_widget lookupWidget newWidget widgetArgs GetWidget",
    "delete import lambda func default list str init index utilities outputs getIPs",
  ),
  methodName: anyOf(
    PLAIN_METHODS,
    "doIt do_it DoIt get class import constructor toString elementType getProvider isInstance",
  ),
  property: anyOf(
    PLAIN_PROPERTIES,
    `resourceName resource_name opts args name id urn self cls props state ctx get inputs outputs
     utilities builtins typing property str int bool dict list items keys values warnings
     elementType getProvider ID URN defaults then apply length`,
    KEYWORDS,
    `with-dash a.b __proto__ constructor toString hasOwnProperty prototype __init__ __x _x $ref 1st
     a/b a"b a'b a\\b a\`b a,b */ [0] größe 名前 Optional Any`,
    "fooBar foo_bar FooBar foo-bar fooBAR",
  ),
  enumValue: fc.oneof(
    { withCrossShrink: true },
    words(PLAIN_ENUM_VALUES),
    words("on On ON o-n o_n"),
    words("* 1 1.5 10x a/b None class name value mro _x_ __proto__ constructor größe Input Ptr"),
    { arbitrary: hostileText().map((text) => `ab${text}`), weight: 1 },
  ),
  enumName: anyOf("First Second Third", "first FIRST None Values Output with-dash _x 2nd"),
  text: fc.oneof({ withCrossShrink: true }, fc.constant("Some text."), hostileText()),
});
