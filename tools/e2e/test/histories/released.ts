// The program of the stack in fixtures/release-1.json.
import type { Declaration } from "./program.ts";
import { authored, framework, legacy, type Subject } from "./subjects.ts";

function declare(subject: Subject, role: string, more: Partial<Declaration> = {}): Declaration {
  const owner = `${subject.name}_${role}`;
  const fields = {
    path: more.kind === "slot" ? `${owner}-a` : undefined,
    zone: "a",
    key: `${owner}-key-a`,
    enabled: false,
    minutes: 5,
    policy: '{"allow":1}',
    rules: [{ port: 10 }, { port: 1, note: "one" }],
    manifest: subject.lacks === "manifest" ? undefined : { image: "web", replicas: 2 },
  };
  const options = { additionalSecretOutputs: "token", customTimeouts: "7m" };
  const usual = { kind: "item", version: 1, inSeconds: false, aliases: [] } as const;
  return { ...usual, subject, owner, name: `${owner}-0`, fields, options, ...more };
}

export const RELEASED = [authored, framework, legacy].flatMap((subject) => [
  declare(subject, "whole", { kind: subject === authored ? "slot" : "item" }),
  declare(subject, "upgraded", { kind: "slot", version: 2 }),
  declare(subject, "half"),
]);
