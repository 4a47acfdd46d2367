/** The modes of the stack's `pulumi:autonaming` setting, each at its number in the protocol. */
export const AUTONAMING_MODES = ["propose", "enforce", "disable"] as const;

/** What the engine asks of a provider that names a resource. Check has none by default. */
export interface Autonaming {
  readonly mode: (typeof AUTONAMING_MODES)[number];
  readonly proposedName?: string;
}

/** How one provider makes physical names. */
export interface Naming {
  /** The provider's own name for the resource. */
  generate(): string;
  /** A proposed name as the service can take it, or `undefined` to generate one instead. */
  adapt(proposed: string): string | undefined;
}

/**
 * The physical name of a new resource that the user did not name. An enforced name is taken as it
 * stands. The result is `undefined` when auto-naming is disabled, and the user must give a name.
 */
export function chooseName(autonaming: Autonaming | undefined, naming: Naming): string | undefined {
  if (autonaming?.mode === "disable") return undefined;
  if (autonaming?.mode === "enforce") return autonaming.proposedName;
  const proposed = autonaming?.proposedName;
  return (proposed ? naming.adapt(proposed) : undefined) ?? naming.generate();
}
