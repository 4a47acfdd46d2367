import { createHash, randomBytes } from "node:crypto";
import { DiagnosticError, type Path } from "@corbel/diagnostics";
import { type Autonaming, chooseName, parseUrn } from "@corbel/values";
import { catalogue } from "./catalogue.ts";
import type { AutoNameOptions } from "./overrides.ts";

export interface NamingContext {
  readonly urn?: string | undefined;
  /** The engine's seed, so that a preview and its update choose the same name. */
  readonly randomSeed?: Uint8Array | undefined;
  readonly autonaming?: Autonaming | undefined;
}

/** A physical name for the field at `path`, where there is a resource to name. */
export function autoName(
  options: AutoNameOptions,
  { urn, randomSeed, autonaming }: NamingContext,
  path: Path,
): string | undefined {
  if (urn === undefined) return undefined;
  const { separator = "-", randomLength = 7, maxLength = 255, transform = String } = options;
  const refuse = (cause: string): DiagnosticError =>
    new DiagnosticError(catalogue("name-needed", path, { cause }));
  const fitting = (name: string): string => {
    if (name.length > maxLength) throw refuse(`it would be longer than ${maxLength} characters`);
    return name;
  };
  const generate = (): string => {
    const digits = createHash("shake256", { outputLength: randomLength })
      .update(randomSeed?.length ? randomSeed : randomBytes(32))
      .update(JSON.stringify(path))
      .digest("hex")
      .slice(0, randomLength);
    return fitting(transform(parseUrn(urn).name) + (digits && separator + digits));
  };
  const name = chooseName(autonaming, { generate, adapt: (given) => fitting(transform(given)) });
  if (name === undefined) throw refuse("auto-naming is disabled");
  return name;
}
