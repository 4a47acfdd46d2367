import { type CtyValue, cty, isWhollyKnown } from "@corbel/cty";
import { DiagnosticError } from "@corbel/diagnostics";
import { CLIENT_FEATURES, calls } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import type { Channel, Msgpack } from "./channel.ts";
import type { RenewResponse } from "./gen/calls_pb.ts";

/** A provider whose clock is behind ours may ask for every renewal at once. */
const SHORTEST_WAIT_MS = 100;

/** Node fires a longer timer at once. Renewing early does no harm. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

/** One ephemeral resource, from its opening to its closing. Its calls never overlap. */
export class Lease {
  readonly #channel: Channel;
  readonly #name: string;
  /** The call in flight, or else the last. */
  #latest: Promise<unknown> = Promise.resolve();
  #isOpen = false;
  #private: Uint8Array | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed: Promise<void> | undefined;
  #release: (() => void) | undefined;

  constructor(channel: Channel, name: string) {
    this.#channel = channel;
    this.#name = name;
  }

  open(config: Msgpack): Promise<CtyValue> {
    const opening = this.#open(config);
    this.#latest = opening.catch(() => {});
    return opening;
  }

  close(): Promise<void> {
    clearTimeout(this.#timer);
    // The call in flight may bring the private data that the provider needs now.
    this.#closed ??= this.#latest.then(() => this.#close()).finally(() => this.#release?.());
    return this.#closed;
  }

  /** A failure is a warning, unless an earlier caller has been told of it. */
  closeOrWarn(): Promise<void> {
    if (this.#closed) return this.#closed.catch(() => {});
    return this.close().catch((error) => this.#warn("not-closed", error));
  }

  async #open(config: Msgpack): Promise<CtyValue> {
    const channel = this.#channel;
    const request = { name: this.#name, config, features: CLIENT_FEATURES };
    const response = await channel.connection.call(calls.open, request);
    // As in Terraform, an open that reports an error has left nothing to close.
    this.#isOpen = response.findings.every(({ severity }) => severity === 2);
    this.#keep(response);
    const value = response.result ? channel.decode(response.result) : cty.null;
    // Before the findings are read, since they may quote it.
    this.#release = channel.connection.secrets.holdWhole(value);
    channel.accept(response);
    if (value.kind === "object" && isWhollyKnown(value)) return value;
    throw new DiagnosticError(catalogue("inconsistent", [], "opened it without a whole result"));
  }

  async #renew(retryMs: number): Promise<void> {
    try {
      const request = { name: this.#name, private: this.#private };
      this.#keep(this.#channel.accept(await this.#channel.connection.call(calls.renew, request)));
    } catch (error) {
      if (retryMs === FIRST_RETRY_MS) this.#warn("not-renewed", error);
      this.#renewIn(retryMs, Math.min(2 * retryMs, LONGEST_RETRY_MS));
    }
  }

  async #close(): Promise<void> {
    if (!this.#isOpen) return;
    const request = { name: this.#name, private: this.#private };
    this.#channel.accept(await this.#channel.connection.call(calls.close, request));
  }

  #keep({ private: data, renewAt }: Pick<RenewResponse, "private" | "renewAt">): void {
    this.#private = data ?? this.#private;
    if (!renewAt) return;
    const wait = Number(renewAt.seconds) * 1000 + renewAt.nanos / 1e6 - Date.now();
    this.#renewIn(Math.min(Math.max(wait, SHORTEST_WAIT_MS), LONGEST_WAIT_MS), FIRST_RETRY_MS);
  }

  #renewIn(milliseconds: number, retryMs: number): void {
    if (this.#closed) return;
    this.#timer = setTimeout(() => {
      this.#latest = this.#renew(retryMs);
    }, milliseconds).unref();
  }

  #warn(code: "not-renewed" | "not-closed", error: unknown): void {
    const details = { name: this.#name, cause: (error as Error).message };
    this.#channel.settle([catalogue(code, [], details)]);
  }
}
