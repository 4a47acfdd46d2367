import { setTimeout as sleep } from "node:timers/promises";
import { isResponse, messageOf } from "../host/errors.ts";
import type { Awaitable, Context } from "./api/context.ts";

/** Node takes a longer delay for none at all. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** The pauses between attempts. Each is twice the last, less a random part so that callers spread out. */
interface Backoff {
  /** The first pause. By default, 250. */
  readonly delayMilliseconds?: number;
  /** The longest pause. By default, 10,000. */
  readonly maxDelayMilliseconds?: number;
}

/** The options of `waitUntil`. */
export interface WaitOptions extends Backoff {
  /** Gives up after this long, even if the resource's own timeout is longer or is not set. */
  readonly timeoutSeconds?: number;
}

/** The options of `retry`. */
export interface RetryOptions extends Backoff {
  /** The most attempts, the first included. By default, 5. */
  readonly attempts?: number;
  /**
   * Whether another attempt may succeed. By default every error is retried, but a thrown `Response`
   * only if its status is 408, 429, or 500 and above.
   */
  when?(error: unknown): boolean;
}

/**
 * Calls `check` until it gives something other than `false`, `undefined` or null, and returns that.
 * Pulumi shows what is being waited for. A cancel or a timeout ends the wait with an error.
 * @param call A handler's argument, or its `signal` and `log`.
 * @example
 * await waitUntil(call, "the bucket to be ready", () => call.client.isReady(id));
 */
export async function waitUntil<Result>(
  call: Context,
  what: string,
  check: (signal: AbortSignal) => Awaitable<Result | false | undefined | null>,
  options: WaitOptions = {},
): Promise<Result> {
  const { timeoutSeconds } = options;
  const limit = new AbortController();
  const expire = (): void =>
    limit.abort(new DOMException(`Timed out after ${timeoutSeconds} s.`, "TimeoutError"));
  const timer =
    timeoutSeconds === undefined
      ? undefined
      : setTimeout(expire, Math.min(timeoutSeconds * 1000, LONGEST_TIMER));
  const signal = AbortSignal.any([call.signal, limit.signal]);
  const started = Date.now();
  try {
    for (let attempt = 1; ; attempt++) {
      const result = await unlessAborted(signal, () => check(signal));
      if (result !== false && result !== undefined && result !== null) return result;
      call.log.status(`Waiting for ${what} (${Math.round((Date.now() - started) / 1000)} s)`);
      await sleep(pauseAfter(attempt, options), undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new Error(`Gave up waiting for ${what}`, { cause: signal.reason });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Calls `work` until it succeeds, and throws its last error if it never does. Pulumi shows each
 * failure. It honours the `Retry-After` of a thrown `Response`, and a cancel or a timeout ends it.
 * Retry only what is safe to do twice: a create that seemed to fail may have made its object.
 * @param call A handler's argument, or its `signal` and `log`.
 * @example
 * const bucket = await retry(call, "Reading the bucket", () => call.client.get(id));
 */
export async function retry<Result>(
  { signal, log }: Context,
  what: string,
  work: (signal: AbortSignal) => Awaitable<Result>,
  options: RetryOptions = {},
): Promise<Result> {
  const { attempts = 5, when = mayPass } = options;
  signal.throwIfAborted();
  for (let attempt = 1; ; attempt++) {
    try {
      // Unlike a check, this is not abandoned on an abort: its result may be an object to record.
      return await work(signal);
    } catch (error) {
      if (signal.aborted || attempt >= attempts || !when(error)) throw error;
      const reason = messageOf(error);
      log.status(`${what} failed, on attempt ${attempt} of ${attempts}: ${reason}`);
      const pause = Math.max(pauseAfter(attempt, options), retryAfter(error));
      await sleep(pause, undefined, { signal }).catch(() => {
        throw new Error(`${what} failed (${reason}), and was not tried again`, {
          cause: signal.reason,
        });
      });
    }
  }
}

function pauseAfter(attempt: number, backoff: Backoff): number {
  const { delayMilliseconds = 250, maxDelayMilliseconds = 10_000 } = backoff;
  const full = Math.min(delayMilliseconds * 2 ** Math.min(attempt - 1, 30), maxDelayMilliseconds);
  return full * (1 - Math.random() / 4);
}

function mayPass(error: unknown): boolean {
  return !isResponse(error) || error.status >= 500 || [408, 429].includes(error.status);
}

/** In milliseconds. The header holds seconds or a date. */
function retryAfter(error: unknown): number {
  const header = (isResponse(error) && error.headers.get("retry-after")) || "0";
  const pause = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Math.min(pause || 0, LONGEST_TIMER);
}

/** A check that hangs must not outlast the timeout. */
function unlessAborted<T>(signal: AbortSignal, work: () => Awaitable<T>): Promise<T> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", reject);
    (async () => work())()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", reject));
  });
}
