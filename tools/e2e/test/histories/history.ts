// What can happen to one resource, as plain data, and fast-check's generator of it.
import fc from "fast-check";
import type { Fault, Fields } from "./service.ts";
import type { Kind, Subject } from "./subjects.ts";

/** One field's new value. Null takes the field out of the program. */
export type Setting = { readonly [Name in keyof Fields]?: Fields[Name] | null };

/** The resource options, and the program's own habits. */
export interface Options {
  readonly protect?: boolean;
  readonly retainOnDelete?: boolean;
  readonly deleteBeforeReplace?: boolean;
  readonly ignoreChanges?: string;
  readonly replaceOnChanges?: string;
  readonly additionalSecretOutputs?: string;
  readonly customTimeouts?: string;
  readonly hideDiffs?: string;
  /** A hook that asks for up to two more attempts. */
  readonly onError?: boolean;
  /** The option that names a component, which lasts as long as the stack. */
  readonly relation?: "parent" | "dependsOn" | "deletedWith";
  readonly inSeconds?: boolean;
}

/** Each step ends with `pulumi up`. What it `does` comes first. */
export interface Step {
  readonly does:
    | "nothing"
    | "edit"
    | "refresh"
    | "drift"
    | "vanish"
    | "get"
    | "get with state"
    | "rename"
    | "retype"
    | "upgrade"
    | "force replacement"
    | "remove";
  /** For a drift these change the object, and otherwise the program. */
  readonly settings?: readonly Setting[];
  readonly trouble?: Trouble;
}

/** A fault of the service. While a call hangs, the process that `interrupt` names gets a signal. */
export interface Trouble extends Omit<Fault, "how"> {
  readonly how: "error" | "crash" | "interrupt CLI" | "interrupt plugin";
}

export interface History {
  readonly kind: Exclude<Kind, "crate">;
  readonly options: readonly Options[];
  readonly start: {
    readonly does: "create" | "import option" | "import command";
    readonly settings: readonly Setting[];
    readonly trouble?: Trouble;
  };
  readonly steps: readonly Step[];
  /** What the first `pulumi destroy` meets. */
  readonly end?: Trouble;
}

/** Ports whose order as text is not their order as numbers, in several orders. */
const RULES = [
  [{ port: 1, note: "one" }],
  [{ port: 1, note: "one" }, { port: 10 }, { port: 2, note: "two" }],
  [{ port: 2, note: "two" }, { port: 1, note: "one" }, { port: 10 }],
  [{ port: 10, note: "ten" }, { port: 2, note: "also" }, { port: 1 }],
  [{ port: 2 }, { port: 1 }, { port: 10 }],
  [{ port: 80, note: "web" }, { port: 9 }],
];
const MANIFESTS = [1, 2, 3].map((replicas) => ({ image: "web", replicas }));
const POLICIES = ['{ "allow": 1 }', '{"allow":1}', '{ "allow": [1, 2] }'];

/** fast-check shrinks only the constants that it recognises, so each setting is made once. */
const made = new Map<string, Setting>();

function settingOf(name: string, value: unknown): Setting {
  const key = JSON.stringify([name, value]);
  return made.get(key) ?? made.set(key, { [name]: value }).get(key)!;
}

function oneField(values: { [Name in keyof Fields]?: readonly unknown[] }, subject: Subject) {
  const fields = Object.entries(values).filter(([name]) => name !== subject.lacks);
  return fc.oneof(
    ...fields.map(([name, all]) => fc.constantFrom(...all.map((one) => settingOf(name, one)))),
  );
}

const options = fc.constantFrom<Options>(
  { inSeconds: true },
  { protect: true },
  { retainOnDelete: true },
  { deleteBeforeReplace: true },
  ...["size", "enabled", "key", "key", "policy", "rules", "rules[*].note", "rules[*].note"].map(
    (ignoreChanges) => ({ ignoreChanges }),
  ),
  ...["*", "*", "size", "rules"].map((replaceOnChanges) => ({ replaceOnChanges })),
  { additionalSecretOutputs: "token" },
  { customTimeouts: "7m" },
  { hideDiffs: "size" },
  ...Array.from({ length: 5 }, () => ({ onError: true })),
  ...(["parent", "dependsOn", "deletedWith"] as const).map((relation) => ({ relation })),
);

const trouble = (...how: Trouble["how"][]) =>
  fc.option(
    fc.record<Trouble>({
      on: fc.constantFrom("first write", "first write", "first write", "second write", "read"),
      when: fc.constantFrom("before", "after", "after"),
      how: fc.constantFrom(...how),
      lasting: fc.boolean(),
    }),
    { freq: 2, nil: undefined },
  );

/** A subject's histories, of `length` steps after the start. They shrink to `minLength`. */
export function histories(subject: Subject, length: number, minLength = length) {
  const changeable = { minutes: [5, 30], policy: POLICIES, rules: RULES, manifest: MANIFESTS };
  const drift = oneField({ ...changeable, enabled: [true, false], size: [1, 7] }, subject);
  const edit = fc.oneof(
    { weight: 1, arbitrary: oneField({ policy: [null], rules: [null], size: [null] }, subject) },
    { weight: 1, arbitrary: oneField({ enabled: [null, false, false], rules: RULES }, subject) },
    { weight: 4, arbitrary: drift },
    {
      weight: 4,
      arbitrary: oneField({ zone: ["a", "b"], path: ["a", "b"], key: ["a", "b"] }, subject),
    },
  );
  const anyTrouble = trouble("error", "error", "crash", "interrupt CLI", "interrupt plugin");
  const step = (weight: number, does: Step["does"][], settings?: fc.Arbitrary<Setting[]>) => ({
    weight,
    arbitrary: fc.record<Step>({
      does: fc.constantFrom(...does),
      settings: settings ?? fc.constant(undefined),
      trouble: anyTrouble,
    }),
  });
  const retype = subject.kinds.includes("crate") ? (["retype"] as const) : [];
  return fc.record<History>({
    kind: fc.constantFrom(...subject.kinds.filter((kind) => kind !== "crate")),
    options: fc.array(options, { maxLength: 4 }),
    start: fc.record({
      does: fc.constantFrom("create", "create", "import option", "import command"),
      settings: fc.array(edit, { maxLength: 10 }),
      trouble: anyTrouble,
    }),
    steps: fc.array(
      fc.oneof(
        step(3, ["nothing", "refresh", "refresh", "get", "get with state"]),
        step(6, ["edit"], fc.array(edit, { minLength: 1, maxLength: 3 })),
        step(3, ["drift"], fc.array(drift, { minLength: 1, maxLength: 2 })),
        step(4, ["upgrade", "upgrade", "rename", ...retype], fc.array(edit, { maxLength: 1 })),
        step(2, ["force replacement", "vanish", "remove"]),
      ),
      { minLength, maxLength: length },
    ),
    end: trouble("error", "crash"),
  });
}

export interface Case {
  readonly subject: Subject;
  readonly history: History;
}

/** Shares `count` among the subjects. With one seed, a smaller sample is a part of a larger. */
export function sampleCases(
  subjects: readonly Subject[],
  { count, steps, seed }: { count: number; steps: number; seed: number },
): Case[] {
  return subjects.flatMap((subject, index) => {
    const numRuns = Math.ceil((count - index) / subjects.length);
    const parameters = { seed: seed * subjects.length + index, numRuns, unbiased: true };
    return fc
      .sample(histories(subject, steps), parameters)
      .map((history) => ({ subject, history }));
  });
}
