import { AsyncLocalStorage } from "node:async_hooks";
import type { Value } from "@corbel/values";
import type { Context, Logger, LogLevel } from "./contract.ts";
import { messageOf } from "./errors.ts";
import { redact } from "./redaction.ts";

export type LogSink = (entry: {
  level: LogLevel;
  message: string;
  urn: string;
}) => void | Promise<void>;

const MAX_TIMER_MS = 2 ** 31 - 1;

/** How long a handler has, after an uncaught error, to report what it has made so far. */
const GRACE_MS = 3000;

const running = new AsyncLocalStorage<Call>();

export interface CallOptions {
  readonly urn?: string;
  /** What arrived with the call, for the secrets within. */
  readonly values?: readonly (Value | undefined)[];
  readonly timeoutSeconds?: number | undefined;
  /** The call's secrets stay concealed after it ends. */
  readonly lasting?: boolean;
  /** The handler makes nothing itself, so an uncaught error can end the call at once. */
  readonly interruptible?: boolean;
}

/** One request in flight. */
export class Call {
  readonly values: Value[] = [];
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
    const conceal = (value: Value | undefined): void => {
      if (value !== undefined) (options.lasting ? calls.lasting : this.values).push(value);
    };
    options.values?.forEach(conceal);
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
    };
  }

  redact(text: string): string {
    return this.calls.redact(text, this.values);
  }

  /** For frequent messages: its cost does not grow with the number of calls in flight. */
  readonly redactOwn = (text: string): string =>
    redact(text, [...this.calls.lasting, ...this.values]);

  abort(reason: unknown): void {
    this.#abortController().abort(reason);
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
      // Only the signal aborts: a handler that goes on may still have a resource to report.
      const expire = (): void =>
        this.abort(new DOMException(`Timed out after ${timeoutSeconds} s.`, "TimeoutError"));
      this.#timers.push(setTimeout(expire, Math.min(timeoutSeconds * 1000, MAX_TIMER_MS)));
    }
    try {
      const result = await new Promise<T>((resolve, reject) => {
        this.#interrupt = reject;
        running.run(this, async () => handler(this)).then(resolve, reject);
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

  #abortController(): AbortController {
    this.#controller ??= new AbortController();
    return this.#controller;
  }

  #log(level: LogLevel, message: string): void {
    const entry = { level, message: this.redact(String(message)), urn: this.options.urn ?? "" };
    this.#logged = this.#logged.then(() => this.calls.sink(entry));
  }
}

/** Every request in flight, and the secrets that they carry. */
export class Calls {
  readonly lasting: Value[] = [];
  readonly #open = new Set<Call>();

  constructor(readonly sink: LogSink) {}

  async run<T>(
    options: CallOptions,
    handler: (call: Call) => T | Promise<T>,
    explain: (error: unknown, call: Call) => unknown,
  ): Promise<T> {
    const call = new Call(this, options);
    this.#open.add(call);
    try {
      return await call.run(handler);
    } catch (error) {
      throw explain(error, call);
    } finally {
      this.#open.delete(call);
    }
  }

  /** `own` defaults to the secrets of the call that started the running code, ended or not. */
  redact(text: string, own: readonly Value[] = running.getStore()?.values ?? []): string {
    const open = [...this.#open].flatMap((call) => call.values);
    return redact(text, new Set([...this.lasting, ...own, ...open]));
  }

  abortAll(reason: string): void {
    for (const call of this.#open) call.abort(new Error(reason));
  }

  /** An uncaught error fails the call that it came from, and no other. */
  reportUncaught(error: unknown): void {
    const call = running.getStore();
    if (call) call.crash(error);
    else void this.sink({ level: "warn", message: this.redact(uncaught(error)), urn: "" });
  }
}

function uncaught(error: unknown): string {
  return `Uncaught error: ${messageOf(error)}`;
}
