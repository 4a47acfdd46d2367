import type { Secret, SecretMemory } from "@corbel/diagnostics/redaction";
import type { Value } from "@corbel/values";
import { secretsIn } from "./secrets-in.ts";

/** One call's share of the plugin's memory of secrets. */
export class CallSecrets {
  /** What was concealed while the call was open, in order. */
  readonly values: Value[] = [];
  readonly #found: Secret[] = [];
  #releases: (() => void)[] | undefined = [];

  /** A `lasting` call's secrets are never forgotten. */
  constructor(
    private readonly memory: SecretMemory,
    private readonly lasting = false,
  ) {}

  readonly conceal = (value: Value | undefined): void => {
    if (value === undefined) return;
    if (this.#releases) this.values.push(value);
    const secrets = secretsIn(value);
    if (secrets.length === 0) return;
    if (this.lasting) this.memory.hold(secrets);
    else if (!this.#releases) this.memory.remember(secrets);
    else {
      this.#releases.push(this.memory.hold(secrets));
      for (const one of secrets) this.#found.push(one);
    }
  };

  /** Conceals what may be no secret at all, and so is forgotten when the call ends. */
  suspect(value: Value): void {
    this.#releases?.push(this.memory.hold(secretsIn(value)));
  }

  /** The secrets stay known for a while: a client may quote a session that it has cached. */
  end(): void {
    if (this.#found.length > 0) this.memory.remember(this.#found.splice(0));
    for (const release of this.#releases ?? []) release();
    this.#releases = undefined;
  }
}
