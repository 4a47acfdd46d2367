/**
 * English plurals and singulars, as Pulumi's bridged packages have always spelt them. They become
 * public names, so the oddities (`datas`, `metadatum`) are kept on purpose.
 */

/** The word's ending, and what takes its place. The first that matches wins. */
type Ending = readonly [pattern: RegExp, replacement: string];

const LATIN_US = "alumn|bacill|cact|foc|fung|nucle|radi|stimul|syllab|termin";

const PLURAL_ENDINGS: readonly Ending[] = [
  [/(?<=quiz)$/i, "zes"],
  [/(?<=[ml])ouse$/i, "ice"],
  [/(?<=matr|vert|ind)[ie]x$/i, "ices"],
  [/(?<=[^aeiouy]|qu)y$/i, "ies"],
  [/(?<=[^f])fe$|(?<=[lre])f$/i, "ves"],
  [/(?<=s|ax|test)is$/i, "es"],
  [/(?<=[ti])um$/i, "a"],
  [/(?<=p)erson$/i, "eople"],
  [/(?<=m)an$/i, "en"],
  [/(?<=child)$/i, "ren"],
  [new RegExp(`(?<=${LATIN_US}|vir)us$`, "i"), "i"],
  [/(?<=x|ch|ss|sh|us|alias|buffalo|tomato)$/i, "es"],
  [/(?<=[^s])$/, "s"],
];

const SINGULAR_ENDINGS: readonly Ending[] = [
  [/(?<=status|alias|[ftw]ax)es$/i, ""],
  [/(?<=alias|series|news)$/i, ""],
  [/(?<=cache|menu|shoe|slave|ouse|movie|tive|eau)s$/i, ""],
  [/(?<=quiz)zes$/i, ""],
  [/(?<=matr)ices$/i, "ix"],
  [/(?<=vert|ind)ices$/i, "ex"],
  [new RegExp(`(?<=${LATIN_US}|viri?)i$`, "i"), "us"],
  [/(?<=cris|ax|test|analys|diagnos|^bas|prognos|synops|thes)es$/i, "is"],
  [/(?<=o|[^a]us|x|ch|ss|sh)es$/, ""],
  [/(?<=[ml])ice$/i, "ouse"],
  [/(?<=[^aeiouy]|qu)ies$/i, "y"],
  [/(?<=[lre])ves$/i, "f"],
  [/(?<=[^fo])ves$/i, "fe"],
  [/(?<=[ti])a$/i, "um"],
  [/(?<=p)eople$/i, "erson"],
  [/(?<=m)en$/i, "an"],
  [/(?<=child)ren$/i, ""],
  [/(?<!u|s)s$/, ""],
];

/** Whole names that the endings would get wrong, as singular and plural. */
const IRREGULAR = (
  "atlas:atlases beef:beefs cafe:cafes cookie:cookies foot:feet genie:genies genus:genera " +
  "goose:geese hero:heroes loaf:loaves money:monies niche:niches ox:oxen potato:potatoes " +
  "tooth:teeth turf:turfs curve:curves wave:waves foe:foes"
)
  .split(" ")
  .map((pair) => pair.split(":") as [string, string]);

const PLURALS = new Map(IRREGULAR);
const SINGULARS = new Map(IRREGULAR.map(([one, many]) => [many, one]));

const INVARIANT =
  /^(chassis|corps|debris|equipment|headquarters|information|news|nexus|proceedings|rice|series|siemens|species)$|(media|[nrlm]ese|deer|fish|ois|pox|sheep)$/i;

export function plural(word: string): string {
  return word === "people" ? word : (PLURALS.get(word) ?? inflect(word, PLURAL_ENDINGS));
}

/** The singular of an English word, by the rules with which the bridge names things. */
export function singular(word: string): string {
  return SINGULARS.get(word) ?? inflect(word, SINGULAR_ENDINGS);
}

function inflect(word: string, endings: readonly Ending[]): string {
  if (INVARIANT.test(word)) return word;
  const ending = endings.find(([pattern]) => pattern.test(word));
  return ending ? word.replace(...ending) : word;
}
