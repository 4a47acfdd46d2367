import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { goProgram } from "@corbel-tools/toolchain";
import { corbel, scratchFolder, writeFiles } from "../../src/index.ts";
import { configOf, documentOf } from "./rest-face.ts";
import type { Fields } from "./service.ts";

export type Version = 1 | 2;

/**
 * An `item` has an id that the service makes, and a `crate` is an item under another type. A `slot`
 * and a `file` are named by their `path`. That is a slot's id, while a file's is a digest of its zone.
 */
export type Kind = "item" | "crate" | "slot" | "file";

/** What a program asks of one resource, in the service's terms. */
export interface Wanted {
  readonly owner: string;
  readonly kind: Kind;
  readonly version: Version;
  readonly fields: Partial<Fields>;
  /** Gives `seconds` in place of `minutes`, where the provider has both. */
  readonly inSeconds: boolean;
  /** The object was imported, and not made by the stack. */
  readonly isAdopted?: boolean;
}

/** A provider for the depot, in two versions. Histories run on anything that fills this in. */
export interface Subject {
  /** The Pulumi package. */
  readonly name: string;
  readonly kinds: readonly Kind[];
  readonly lacks?: keyof Fields;
  /** An optional input that was never set is the service's to fill in, so it cannot drift. */
  readonly leavesUnsetAlone?: boolean;
  /** A create fails where an object exists, so nothing may be left at a path that is used again. */
  readonly refusesToOverwrite?: boolean;
  /** What comes before the service's id in Pulumi's. It ends in a slash. */
  idPrefix?(owner: string): string;
  /** Gives a folder with the plugin in `bin`. */
  build(version: Version): Promise<string>;
  settings(endpoint: string): Record<string, string>;
  token(kind: Kind): string;
  inputs(wanted: Wanted): Record<string, unknown>;
  /** The binary that OpenTofu runs as the oracle. Its attributes have the names of the inputs. */
  terraformBinary?(version: Version): string;
}

/** The id under which Pulumi knows one of the service's objects. */
export const pulumiId = (subject: Subject, owner: string, id: string): string =>
  (subject.idPrefix?.(owner) ?? "") + id;

const capitalised = (word: string) => word[0]!.toUpperCase() + word.slice(1);

export const authored: Subject = {
  name: "authored",
  kinds: ["item", "crate", "slot"],
  leavesUnsetAlone: true,
  async build(version) {
    const folder = scratchFolder();
    const source = JSON.stringify(join(import.meta.dirname, "authored.ts"));
    writeFiles(folder, {
      "index.ts": `import { authored } from ${source}; export default authored(${version});`,
    });
    await corbel(["build", "index.ts", "--out", "out", "--language", "none"], { cwd: folder });
    return join(folder, "out");
  },
  settings: (endpoint) => ({ endpoint }),
  token: (kind) => `authored:index:${capitalised(kind)}`,
  inputs: ({ owner, kind, version, fields: { minutes, rules, ...fields } }) => ({
    owner,
    ...fields,
    [kind === "slot" && version === 2 ? "lifetime" : "minutes"]: minutes,
    rules: rules?.toSorted((a, b) => a.port - b.port),
  }),
};

export const rest: Subject = {
  name: "rest",
  kinds: ["item", "crate", "slot"],
  leavesUnsetAlone: true,
  refusesToOverwrite: true,
  idPrefix: (owner) => `${owner}/`,
  async build(version) {
    const folder = scratchFolder();
    const document = JSON.stringify(documentOf(version));
    writeFiles(folder, { "depot.json": document, "config.ts": configOf(version) });
    const flags = ["--config", "config.ts", "--out", "out", "--language", "none"];
    await corbel(["openapi", "depot.json", ...flags], { cwd: folder });
    return join(folder, "out");
  },
  settings: (endpoint) => ({ baseUrl: `${endpoint}/rest` }),
  token: (kind) => `rest:index:${capitalised(kind)}`,
  // Nothing tells this provider that a policy is JSON, or that writing a default changes nothing. So
  // each value has one spelling, which is not the service's unless there was no write to learn from.
  inputs: ({ owner, isAdopted, fields: { policy, enabled = true, rules, ...fields } }) => ({
    owner,
    ...fields,
    enabled,
    policy: policy && JSON.stringify(JSON.parse(policy), null, isAdopted ? 0 : 1),
    rules: rules?.toSorted((a, b) => a.port - b.port),
  }),
};

function bridged(name: string, traits: Pick<Subject, "kinds" | "lacks">): Subject {
  const binaries: string[] = [];
  // The binary takes its SDK and its version from its file's name.
  function terraformBinary(version: Version): string {
    if (!binaries[version]) {
      binaries[version] = join(scratchFolder(), `terraform-provider-${name}_v${version}.0.0`);
      copyFileSync(goProgram("terraform-provider-depot"), binaries[version]);
    }
    return binaries[version];
  }
  return {
    name,
    ...traits,
    terraformBinary,
    async build(version) {
      const out = join(scratchFolder(), "out");
      await corbel(["bridge", terraformBinary(version), "--out", out, "--language", "none"]);
      return out;
    },
    settings: (endpoint) => ({ endpoint }),
    token: (kind) => `${name}:index/${kind}:${capitalised(kind)}`,
    inputs: ({ owner, kind, inSeconds, fields: { zone, minutes, ...fields } }) => ({
      owner,
      ...fields,
      [kind === "crate" ? "region" : "zone"]: zone,
      ...(inSeconds ? { seconds: minutes! * 60 } : { minutes }),
    }),
  };
}

export const framework = bridged("framework", { kinds: ["item", "crate", "slot", "file"] });
export const legacy = bridged("legacy", { kinds: ["item", "slot", "file"], lacks: "manifest" });
