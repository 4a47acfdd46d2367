import { Code, StatusError } from "./status.ts";

/** Node's timers wait no longer, which is 24 days. A deadline past it counts as none. */
const MAX_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** A `grpc-timeout` header has up to eight digits, and then its unit. */
const TIMEOUT = /^(\d{1,8})([HMSmun])$/;
const UNITS = { H: 3_600_000, M: 60_000, S: 1000, m: 1, u: 1e-3, n: 1e-6 };

/** The `grpc-timeout` header for a time, rounded up. */
export function formatTimeout(milliseconds: number): string | undefined {
  if (!(milliseconds <= MAX_TIMER_MILLISECONDS)) return undefined;
  const whole = Math.max(Math.ceil(milliseconds), 0);
  return whole < 1e8 ? `${whole}m` : `${Math.ceil(whole / 1000)}S`;
}

/** The milliseconds in a `grpc-timeout` header. */
export function parseTimeout(header: string | string[] | undefined): number {
  const match = typeof header === "string" && TIMEOUT.exec(header);
  return match ? Number(match[1]) * UNITS[match[2] as keyof typeof UNITS] : Infinity;
}

/** Calls `expire` when the time is up, unless the timer is cleared. */
export function startDeadline(
  milliseconds: number,
  expire: (failure: StatusError) => void,
): NodeJS.Timeout | undefined {
  if (!(milliseconds <= MAX_TIMER_MILLISECONDS)) return undefined;
  const passed = (): void =>
    expire(new StatusError(Code.deadlineExceeded, "The call's deadline has passed."));
  return setTimeout(passed, Math.max(Math.ceil(milliseconds), 0));
}
