import type { Path } from "@corbel/diagnostics";

/** Programs written against one of the SDKs, or stacks that are already deployed. */
export type Audience = "nodejs" | "python" | "go" | "state";

/** More kinds may be added. */
export type ChangeKind =
  | "added"
  | "removed"
  | "renamed"
  | "now-required"
  | "now-optional"
  | "type-changed"
  | "max-items-one"
  | "overlay-replaced"
  | "enum-value-removed"
  | "default-changed"
  | "behavior-changed"
  | "signature-changed"
  | "sdk-name-changed"
  | "deprecated"
  | "documentation";

/** One difference between two versions of a package, and whom it breaks. */
export interface Change {
  readonly kind: ChangeKind;
  /** A token, `provider`, `config` or `package`. */
  readonly subject: string;
  /** Text from the schema is in it only as JSON strings. */
  readonly message: string;
  /** In the new schema or, for what is gone, in the old one. */
  readonly path: Path;
  /** Empty for a compatible change. */
  readonly breaks: readonly Audience[];
}

export const NOBODY: readonly Audience[] = [];
export const SDKS = ["nodejs", "python", "go"] as const;
export const EVERYONE: readonly Audience[] = [...SDKS, "state"];

/** A type is compared once for each way in which it is used, but each change is told once. */
export class Changes {
  readonly #changes = new Map<string, Change>();
  readonly #told = new Map<string, readonly Audience[]>();
  /** Places in the old schema whose loss is already told. */
  readonly #gone = new Set<string>();
  readonly #descriptions = new Set<string>();

  add(kind: ChangeKind, path: Path, message: string, breaks: readonly Audience[]): void {
    if (path[0] === "resources" && this.#isEcho(kind, path, breaks)) return;
    const key = JSON.stringify([path, message]);
    const earlier = this.#changes.get(key)?.breaks ?? NOBODY;
    this.#changes.set(key, {
      kind,
      subject: subjectOf(path),
      message,
      path,
      breaks: EVERYONE.filter((who) => breaks.includes(who) || earlier.includes(who)),
    });
  }

  /** The arguments of `get` mirror a resource's other properties, and so do their changes. */
  #isEcho(kind: ChangeKind, path: Path, breaks: readonly Audience[]): boolean {
    const key = JSON.stringify([kind, path[1], path.at(-1)]);
    const told = this.#told.get(key);
    this.#told.set(key, [...(told ?? NOBODY), ...breaks]);
    return path[2] === "stateInputs" && !!told && breaks.every((who) => told.includes(who));
  }

  markGone(path: Path): void {
    this.#gone.add(JSON.stringify(path));
  }

  isGone(path: Path): boolean {
    return path.some((_, at) => this.#gone.has(JSON.stringify(path.slice(0, at + 1))));
  }

  /** A release rewords thousands of descriptions, so they are only counted. */
  compareText(before: unknown, after: unknown, path: Path): void {
    if (before !== after) this.#descriptions.add(JSON.stringify(path));
  }

  list(): Change[] {
    const { size } = this.#descriptions;
    if (size > 0) {
      const places = size === 1 ? "1 place" : `${size} places`;
      this.add("documentation", [], `Documentation or metadata changed in ${places}.`, NOBODY);
    }
    return [...this.#changes.values()].sort(
      (a, b) =>
        Number(b.breaks.length > 0) - Number(a.breaks.length > 0) ||
        Number(a.subject > b.subject) - Number(a.subject < b.subject),
    );
  }
}

function subjectOf([section, token]: Path): string {
  if (section === "provider" || section === "config") return section;
  return /^(types|resources|functions)$/.test(`${section}`) ? `${token}` : "package";
}
