import { AsyncLocalStorage } from "node:async_hooks";
import { SecretMemory } from "@corbel/diagnostics/redaction";
import type { Value } from "@corbel/values";
import { CallSecrets } from "./call-secrets.ts";
import type { Context, Logger, LogLevel } from "./contract.ts";
import { type PartialState, reportOf } from "./errors.ts";
import { secretsIn } from "./secrets-in.ts";

export type LogSink = (entry: {
  level: LogLevel;
  message: string;
  urn: string;
}) => void | Promise<void>;

const MAX_TIMER_MS = 2 ** 31 - 1;

/** How long a handler has, after an uncaught error, to report what it has made so far. */
const GRACE_MS = 3000;

/** How long it has after any other abort, once there is a checkpoint to fall back on. */
const CHECKPOINT_GRACE_MS = 2000;

const SHUTTING_DOWN = "The plugin is shutting down.";

/** The client of one request. Its signal aborts if it gives that request up, and is read lazily. */
interface Caller {
  readonly signal: AbortSignal;
}

const running = new AsyncLocalStorage<{ readonly call?: Call; readonly caller?: Caller }>();

/** Runs `work`, whose calls abort when this caller abandons its request. */
export function onBehalfOf<T>(caller: Caller, work: () => T): T {
  return running.run({ caller }, work);
}

export interface CallOptions {
  readonly urn?: string;
  /** What arrived with the call, for the secrets within. */
  readonly values?: readonly (Value | undefined)[];
  readonly timeoutSeconds?: number | undefined;
  /** What may be secret: concealed in this call, and in all output until `configured`. */
  readonly suspects?: Value;
  /** The call's secrets stay concealed after it ends. */
  readonly lasting?: boolean;
  /** The handler makes nothing itself, so an uncaught error can end the call at once. */
  readonly interruptible?: boolean;
  /** The call changes a real object, and its context has `checkpoint`. */
  readonly checkpoints?: boolean;
  readonly hasExposedCopy?: Context["hasExposedCopy"];
}

/** One request in flight. */
export class Call {
  readonly secrets: CallSecrets;
  /** What to record if the call fails. */
  lastCheckpoint: PartialState | undefined;
  readonly #caller = running.getStore()?.caller;
  #controller: AbortController | undefined;
  #logged: Promise<unknown> = Promise.resolve();
  #interrupt: ((error: unknown) => void) | undefined;
  #timers: NodeJS.Timeout[] = [];
  #uncaught: unknown[] = [];
  #failed = false;

  readonly context: Context;

  constructor(
    private readonly calls: Calls,
    private readonly options: CallOptions,
  ) {
    this.secrets = new CallSecrets(calls.secrets, options.lasting);
    const { conceal } = this.secrets;
    options.values?.forEach(conceal);
    if (options.suspects) this.secrets.suspect(options.suspects);
    const signal = (): AbortSignal => this.#abortController().signal;
    const at = (level: LogLevel) => (message: string) => this.#log(level, message);
    const log: Logger = {
      debug: at("debug"),
      info: at("info"),
      status: at("status"),
      warn: at("warn"),
      error: at("error"),
    };
    this.context = {
      get signal() {
        return signal();
      },
      log,
      conceal,
      hasExposedCopy: options.hasExposedCopy,
      ...(options.checkpoints && {
        checkpoint: (resource) => {
          this.lastCheckpoint = resource;
          conceal(resource?.state ?? null);
          this.#fallBackSoon();
        },
      }),
    };
  }

  readonly redact = (text: string): string => this.calls.redact(text);

  abort(reason: unknown): void {
    this.#abortController().abort(reason);
    this.#fallBackSoon();
  }

  /** Aborts the call and, if its handler is still running after that long, answers for it. */
  shutDown(milliseconds: number): void {
    this.abort(new Error(SHUTTING_DOWN));
    if (!this.#interrupt) return;
    const unfinished = new Error(
      `${SHUTTING_DOWN} The operation has not finished, so it may have made changes that are not recorded.`,
    );
    this.#timers.push(setTimeout(this.#interrupt, milliseconds, unfinished));
  }

  /** Fails the call with an error that nothing caught or, if it is too late for that, logs it. */
  crash(error: unknown): void {
    const interrupt = this.#interrupt;
    if (!interrupt) {
      // A failed call leaves promises behind that reject with the same news.
      this.#log(this.#failed ? "debug" : "warn", uncaught(error));
      return;
    }
    this.#uncaught.push(error);
    if (this.options.interruptible) interrupt(error);
    else this.#timers.push(setTimeout(interrupt, GRACE_MS, error));
    this.abort(error);
  }

  async run<T>(handler: (call: Call) => T | Promise<T>): Promise<T> {
    const { timeoutSeconds } = this.options;
    if (timeoutSeconds) {
      const expire = (): void =>
        this.abort(new DOMException(`Timed out after ${timeoutSeconds} s.`, "TimeoutError"));
      this.#timers.push(setTimeout(expire, Math.min(timeoutSeconds * 1000, MAX_TIMER_MS)));
    }
    try {
      const result = await new Promise<T>((resolve, reject) => {
        this.#interrupt = reject;
        running.run({ call: this }, async () => handler(this)).then(resolve, reject);
      });
      // What the handler made must be recorded, so the call succeeds.
      for (const error of this.#uncaught) this.#log("warn", uncaught(error));
      return result;
    } catch (error) {
      this.#failed = true;
      throw error;
    } finally {
      this.#interrupt = undefined;
      this.#timers.forEach(clearTimeout);
      // The engine ties a message to its resource only while the call is open.
      await this.#logged;
    }
  }

  /**
   * An aborted handler that hangs would take its checkpoint with it when the process is killed. One
   * with no checkpoint is waited for, since it may still have a resource to report.
   */
  #fallBackSoon(): void {
    const signal = this.#controller?.signal;
    if (!this.#interrupt || !signal?.aborted || !this.lastCheckpoint) return;
    this.#timers.push(setTimeout(this.#interrupt, CHECKPOINT_GRACE_MS, signal.reason));
  }

  #abortController(): AbortController {
    if (this.#controller) return this.#controller;
    const controller = new AbortController();
    this.#controller = controller;
    const abandon = (): void =>
      controller.abort(new DOMException("The client gave the call up.", "AbandonedError"));
    if (this.#caller?.signal.aborted) abandon();
    else this.#caller?.signal.addEventListener("abort", abandon);
    return controller;
  }

  #log(level: LogLevel, message: string): void {
    const entry = { level, message: this.redact(String(message)), urn: this.options.urn ?? "" };
    this.#logged = this.#logged.then(() => this.calls.sink(entry));
  }
}

/** Every request in flight, and the secrets of those and of earlier ones. */
export class Calls {
  readonly secrets = new SecretMemory();
  readonly #open = new Set<Call>();
  #isShuttingDown = false;
  /** Each forgets some settings, which count as secret until Configure. */
  #suspects: (() => void)[] | undefined = [];

  constructor(readonly sink: LogSink) {}

  async run<T>(
    options: CallOptions,
    handler: (call: Call) => T | Promise<T>,
    explain: (error: unknown, call: Call) => unknown,
  ): Promise<T> {
    // A request that was waiting for the provider to load must not begin a change now.
    if (this.#isShuttingDown) throw new Error(SHUTTING_DOWN);
    const call = new Call(this, options);
    this.#open.add(call);
    if (options.suspects) this.#suspects?.push(this.secrets.hold(secretsIn(options.suspects)));
    try {
      return await call.run(handler);
    } catch (error) {
      throw explain(error, call);
    } finally {
      this.#open.delete(call);
      call.secrets.end();
    }
  }

  readonly redact = (text: string): string => this.secrets.redact(text);

  /** Configure has said which settings are secret, so the others may be shown. */
  configured(): void {
    for (const release of this.#suspects ?? []) release();
    this.#suspects = undefined;
  }

  abortAll(reason: string): void {
    for (const call of this.#open) call.abort(new Error(reason));
  }

  /** Aborts every call, and sees that each is answered within that long. */
  shutDown(milliseconds: number): void {
    this.#isShuttingDown = true;
    for (const call of this.#open) call.shutDown(milliseconds);
  }

  /** An uncaught error fails the call that it came from, and no other. */
  reportUncaught(error: unknown): void {
    const call = running.getStore()?.call;
    if (call) call.crash(error);
    else void this.sink({ level: "warn", message: this.redact(uncaught(error)), urn: "" });
  }
}

function uncaught(error: unknown): string {
  return `Uncaught error: ${reportOf(error)}`;
}
