import {
  type Block,
  blockType,
  type CtyType,
  type CtyValue,
  convertConfig,
  cty,
  decodeJson,
  decodeMsgpack,
  encodeMsgpack,
  isWhollyKnown,
} from "@corbel/cty";
import { type Diagnostic, DiagnosticError, hasErrors, type Path } from "@corbel/diagnostics";
import type { WarningOptions } from "./api.ts";
import { catalogue } from "./catalogue.ts";
import type { Connection } from "./connection.ts";
import type { Encoded, Finding, Steps } from "./gen/calls_pb.ts";

export interface Msgpack {
  readonly msgpack: Uint8Array;
}

/** Carries the values of one block to and from a provider, and reads what it reports about them. */
export class Channel {
  readonly connection: Connection;
  readonly block: Block;
  readonly #onWarning: WarningOptions["onWarning"];

  constructor(connection: Connection, block: Block, { onWarning }: WarningOptions) {
    this.connection = connection;
    this.block = block;
    this.#onWarning = onWarning;
  }

  encode(value: CtyValue): Msgpack {
    this.connection.secrets.addSensitive(value, this.block);
    return { msgpack: encodeMsgpack(value, blockType(this.block)) };
  }

  decode(encoded: Encoded | undefined): CtyValue {
    const value = decodeValue(encoded, blockType(this.block));
    this.connection.secrets.addSensitive(value, this.block);
    return value;
  }

  /** A configuration in the block's exact type. */
  convert(config: CtyValue): CtyValue {
    const { value, diagnostics } = convertConfig(config, this.block);
    this.settle(diagnostics);
    return value;
  }

  /** Terraform's own checks and then, if they pass, the provider's. */
  async validate(
    config: CtyValue,
    ask: (config: Msgpack) => Promise<{ findings: Finding[] }>,
  ): Promise<readonly Diagnostic[]> {
    const { value, diagnostics } = convertConfig(config, this.block);
    return hasErrors(diagnostics) ? diagnostics : this.read(await ask(this.encode(value)));
  }

  read({ findings }: { findings: Finding[] }): Diagnostic[] {
    return readFindings(findings, this.connection);
  }

  /** Passes on a response's warnings, and throws its errors. */
  accept<Response extends { findings: Finding[] }>(response: Response): Response {
    this.settle(this.read(response));
    return response;
  }

  settle(diagnostics: readonly Diagnostic[]): void {
    const errors = this.errorsAmong(diagnostics);
    if (errors.length > 0) throw new DiagnosticError(errors);
  }

  /** Passes on the warnings, and gives the rest. */
  errorsAmong(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    for (const found of diagnostics) if (found.severity === "warning") this.#onWarning?.(found);
    return diagnostics.filter(({ severity }) => severity === "error");
  }
}

export function readFindings(findings: Finding[], { secrets }: Connection): Diagnostic[] {
  return findings.map(({ severity, summary, detail, path }) => {
    // Redacted first, since joining the lines would change a secret that has several.
    const text = secrets.redact([summary, detail].filter(Boolean).join(": "));
    const message = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean)
      .join(" ");
    return catalogue(
      severity === 2 ? "provider-warning" : "provider-error",
      readPath(path),
      message,
    );
  });
}

export function readPath(path: Steps | undefined): Path {
  return (path?.steps ?? []).flatMap(({ to }) => {
    if (to.case === undefined) return [];
    return to.case === "index" ? Number(to.value) : to.value;
  });
}

export function decodeValue(encoded: Encoded | undefined, type: CtyType): CtyValue {
  if (encoded?.msgpack.length) return decodeMsgpack(encoded.msgpack, type);
  return encoded?.json.length ? decodeJson(Buffer.from(encoded.json).toString(), type) : cty.null;
}

export function requireKnown(config: CtyValue): void {
  if (!isWhollyKnown(config)) throw new DiagnosticError(catalogue("unknown-value", []));
}
