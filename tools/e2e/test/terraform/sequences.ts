import fc from "fast-check";

const pick = <T>(...choices: T[]) => fc.constantFrom(...choices);
const some = (members: Record<string, fc.Arbitrary<unknown>>, requiredKeys: string[] = []) =>
  fc.record(members, { requiredKeys, noNullPrototype: true });
const list = <T>(item: fc.Arbitrary<T>, maxLength = 3) => fc.array(item, { maxLength });
const map = <T>(item: fc.Arbitrary<T>, minKeys = 0) =>
  fc.dictionary(pick("a", "snake_key", "a.b"), item, {
    minKeys,
    maxKeys: 2,
    noNullPrototype: true,
  });

// Few choices, so that configurations often repeat each other. The last two are one text in NFC.
const text = pick("", "a", "%{b}", "é", "e\u0301");
const number = pick(0, 1, -0.1, 2 ** 53 - 1, 1e21);

const shapesThing = {
  name: pick("a", "a", "b"),
  mode: pick("auto", "manual"),
  password: text,
  amount: number,
  payload: fc.oneof(
    text,
    number,
    list(fc.oneof(text, number)),
    map(fc.oneof(fc.boolean(), list(text))),
  ),
  tags: map(text),
  zones: list(text),
  rows: list(map(list(number)), 2),
  pairs: list(fc.tuple(text, fc.boolean()), 2),
  limits: some({ max_size: pick(1, 2), token: text }),
  // The provider refuses a set in which two members turn out equal once it has filled them in.
  rule: list(some({ port: pick(1, 2, 3), note: pick("a", "filled") }, ["port"])).filter(
    (rules) =>
      !rules.some(
        ({ port, note }) =>
          !note && rules.some((one) => one.port === port && one.note === "filled"),
      ),
  ),
  // Terraform's JSON syntax cannot spell an empty map block, except by leaving it out.
  pool: map(some({ disk_kind: pick("hdd", "ssd") }), 1),
  step: list(
    some({
      run_as: pick("a", "b"),
      command: text,
      mount: list(some({ target: text }, ["target"])),
    }),
    2,
  ),
  timeouts: some({ create: pick("1m", "2m") }),
};

interface Subject {
  readonly token: string;
  readonly fields: Record<string, fc.Arbitrary<unknown>>;
  /** Settings that every configuration of the resource with this name has. */
  readonly fixed?: (name: string) => object;
  readonly random?: readonly string[];
}

export const SUBJECTS: Record<string, Subject> = {
  shapes_thing: { token: "shapes:index/thing:Thing", fields: shapesThing },
  random_string: {
    token: "random:index/string:String",
    fields: {
      length: pick(8, 9),
      upper: fc.boolean(),
      min_lower: pick(0, 1),
      keepers: map(pick("a", null)),
    },
    fixed: () => ({ length: 8 }),
    random: ["id", "result"],
  },
  postgresql_role: {
    token: "postgresql:index/role:Role",
    fields: {
      login: fc.boolean(),
      connection_limit: pick(-1, 0, 5),
      password: pick("first-password", "second-password"),
      roles: list(pick("pg_monitor", "pg_checkpoint", "pg_read_all_data")),
      search_path: list(pick("a", "b")),
    },
    fixed: (name) => ({ name }),
  },
  postgresql_schema: {
    token: "postgresql:index/schema:Schema",
    fields: {
      drop_cascade: fc.boolean(),
      database: pick("postgres", "postgres", "template1"),
      policy: fc.uniqueArray(
        some({ role: pick("pg_monitor", "pg_checkpoint"), usage: fc.boolean() }, ["role"]),
        { selector: ({ role }) => role },
      ),
    },
    fixed: (name) => ({ name }),
  },
};

/** Configurations that each follow from the last by one edit: set a field, remove it or reverse it. */
export function sequence(
  { fields }: Subject,
  length: number,
): fc.Arbitrary<Record<string, unknown>[]> {
  const edit = fc.oneof(
    ...Object.entries(fields).map(([key, value]) =>
      fc.tuple(fc.constant(key), pick("set", "set", "remove", "reverse"), value),
    ),
  );
  return fc
    .tuple(some(fields), fc.array(edit, { minLength: length - 1, maxLength: length - 1 }))
    .map(([first, edits]) => {
      const configs = [first];
      for (const [key, how, value] of edits) {
        const { [key]: old, ...rest } = configs.at(-1)!;
        const reversed = how === "reverse" && Array.isArray(old);
        configs.push(
          how === "remove" ? rest : { ...rest, [key]: reversed ? old.toReversed() : value },
        );
      }
      return configs;
    });
}

const PULUMI_NAMES: Record<string, string> = {
  connection_limit: "connectionLimit",
  disk_kind: "diskKind",
  drop_cascade: "dropCascade",
  max_size: "maxSize",
  min_lower: "minLower",
  mount: "mounts",
  policy: "policies",
  rule: "rules",
  run_as: "runAs",
  search_path: "searchPaths",
  step: "steps",
};

/** The same configuration as a Pulumi program writes it, made without the code under test. */
export function pulumiInputs(config: any): any {
  if (Array.isArray(config)) return config.map(pulumiInputs);
  if (typeof config !== "object" || config === null) return config;
  return Object.fromEntries(
    Object.entries(config).map(([key, value]) => [PULUMI_NAMES[key] ?? key, pulumiInputs(value)]),
  );
}
