// Histories in which providers are known to go wrong. Some are too rare for a small sample to hold.
import type { Case, History, Options, Setting, Step, Trouble } from "./history.ts";
import { authored, framework, legacy, rest, type Subject } from "./subjects.ts";

const RULES = [{ port: 1, note: "one" }, { port: 10 }, { port: 2, note: "two" }];
const RENOTED = [{ port: 1 }, { port: 10, note: "ten" }, { port: 2, note: "also" }];

const edit = (...settings: Setting[]): Step => ({ does: "edit", settings });
const drift = (...settings: Setting[]): Step => ({ does: "drift", settings });
const after = (how: Trouble["how"]): Trouble => ({ on: "first write", when: "after", how });
const create = (...settings: Setting[]): History["start"] => ({ does: "create", settings });

function example(
  subjects: readonly Subject[],
  {
    kind = "item",
    options = {},
    start = create(),
    steps = [],
  }: Partial<Omit<History, "options">> & { options?: Options },
): Case[] {
  return subjects.map((subject) => ({
    subject,
    history: { kind, options: [options], start, steps },
  }));
}

const all = [authored, framework, legacy];
const bridged = [framework, legacy];

export const EXAMPLES = {
  "a replacement that names the same object": [
    ...example(all, { kind: "slot", steps: [edit({ zone: "b" }), { does: "force replacement" }] }),
    ...example(bridged, { kind: "file", steps: [edit({ zone: "b" }), edit({ path: "b" })] }),
  ],
  "the same, during an upgrade": example(all, {
    kind: "slot",
    steps: [{ does: "upgrade", settings: [{ zone: "b" }] }],
  }),
  "a rename while the delete of the same object is pending": example(all, {
    kind: "slot",
    steps: [
      { does: "force replacement", trouble: { ...after("error"), on: "read", lasting: true } },
      { does: "rename" },
    ],
  }),
  "a replacement that makes a separate object": example(all, { steps: [edit({ zone: "b" })] }),
  "a retried delete whose first attempt hangs": example([authored], {
    kind: "slot",
    options: { onError: true },
    steps: [{ ...edit({ path: "b" }), trouble: { ...after("crash"), on: "second write" } }],
  }),
  "ignored drift from a default": example(all, {
    options: { ignoreChanges: "enabled" },
    steps: [drift({ enabled: false }), edit({ size: 7 })],
  }),
  "a retried create that always fails": example(all, {
    options: { onError: true },
    start: { ...create(), trouble: { ...after("error"), lasting: true } },
  }),
  "a crash or a signal after a checkpoint": (["crash", "interrupt plugin"] as const).flatMap(
    (how) => example([authored], { start: { ...create(), trouble: after(how) } }),
  ),
  "a signal during a replacement, one round later, where it is SIGINT": example([authored], {
    steps: [{ ...edit({ zone: "b" }), trouble: after("interrupt plugin") }],
  }),
  "an import of false, a zero, a conflicting pair and a twin": example(all, {
    start: { does: "import command", settings: [{ enabled: false }] },
  }),
  "an import of a computed zero that is below its minimum": example([legacy], {
    start: { does: "import command", settings: [{ minutes: null }] },
  }),
  "an ignored key, which may be hashed or write-only": example(all, {
    options: { ignoreChanges: "key" },
    start: create({ key: "a" }),
    steps: [edit({ key: "b" }), edit({ size: 7 })],
  }),
  "an ignored path into a set": example(bridged, {
    options: { ignoreChanges: "rules[*].note" },
    start: create({ rules: RULES }),
    steps: [drift({ rules: RENOTED }), edit({ size: 7 })],
  }),
  "computed members of a set": example([framework], {
    start: create({ rules: RULES }),
    steps: [edit({ size: 7 }), edit({ rules: RENOTED })],
  }),
  "a normalised input": example(all, {
    start: create({ policy: '{ "allow": 1 }' }),
    steps: [{ does: "refresh" }, edit({ size: 7 })],
  }),
  "a new default, where any change replaces": example(all, {
    options: { replaceOnChanges: "*" },
    steps: [{ does: "upgrade" }],
  }),
  "a half-made object under its own name, where any change replaces": example([rest], {
    kind: "slot",
    options: { replaceOnChanges: "*" },
    steps: [
      {
        ...edit({ zone: "b" }, { minutes: 5 }),
        trouble: { ...after("interrupt plugin"), on: "second write", lasting: true },
      },
    ],
  }),
  "an alias to another type": example([authored, framework], { steps: [{ does: "retype" }] }),
  "the same, where any change replaces": example([framework], {
    options: { replaceOnChanges: "*" },
    steps: [{ does: "retype" }],
  }),
  "a write-only value that replaces": example([framework], {
    start: create({ key: "a" }),
    steps: [edit({ key: "b" })],
  }),
  "drift within a dynamic value": example([authored, framework], {
    start: create({ manifest: { image: "web", replicas: 1 } }),
    steps: [drift({ manifest: { image: "web", replicas: 2 } })],
  }),
  "a failed update, which the legacy SDK answers with the plan": example([legacy], {
    start: create({ rules: RULES }),
    steps: [
      { ...edit({ rules: RULES.slice(0, 1) }), trouble: { ...after("error"), when: "before" } },
      { does: "nothing" },
    ],
  }),
};
