import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http2";
import { unescape as percentDecode } from "node:querystring";

/** gRPC's codes for a call that failed. */
export const Code = {
  cancelled: 1,
  unknown: 2,
  invalidArgument: 3,
  deadlineExceeded: 4,
  notFound: 5,
  alreadyExists: 6,
  permissionDenied: 7,
  resourceExhausted: 8,
  failedPrecondition: 9,
  aborted: 10,
  outOfRange: 11,
  unimplemented: 12,
  internal: 13,
  unavailable: 14,
  dataLoss: 15,
  unauthenticated: 16,
} as const;

const TAG = Symbol.for("corbel.grpc.status");

/** How a call failed. A handler throws one, and a client's call rejects with one. */
export class StatusError extends Error {
  override readonly name = "StatusError";
  /** One of `Code`. */
  readonly code: number;
  /** An encoded `google.rpc.Status`. Printing the error does not show it, as it may hold secrets. */
  declare readonly details: Uint8Array | undefined;

  constructor(code: number, message: string, details?: Uint8Array) {
    super(message);
    this.code = code;
    Object.defineProperties(this, { details: { value: details }, [TAG]: { value: true } });
  }
}

/** Recognises a `StatusError`, also one from another copy of this package. */
export function isStatusError(error: unknown): error is StatusError {
  return error instanceof Error && TAG in error;
}

/** All but printable ASCII, the percent sign, and a space at either end, which HTTP/2 forbids. */
const ESCAPED = /[^ -$&-~]+|^ | $/g;

const percentEncode = (text: string): string => text.replace(ESCAPED, encodeURIComponent);

/**
 * Gives `message` if it takes at most `maxBytes` in a status, and otherwise as much of its start as
 * fits, and then `ending`. A status is percent-encoded, so a letter outside ASCII takes 6 to 12 bytes.
 */
export function clipMessage(message: string, maxBytes: number, ending = "…"): string {
  const start = (length: number): string =>
    // Ends before a surrogate pair, and never within one.
    message.slice(0, (message.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
  const fits = (text: string): boolean =>
    text.length <= maxBytes && percentEncode(text.toWellFormed()).length <= maxBytes;
  if (fits(message)) return message;
  if (!fits(ending)) return "";
  let [low, high] = [0, Math.min(message.length, Math.floor(maxBytes))];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(start(middle) + ending)) low = middle;
    else high = middle - 1;
  }
  return start(low) + ending;
}

/** A failure's headers, in at most `maxBytes` of values. A part of the details would be no use. */
export function statusHeaders(
  { code, message, details }: StatusError,
  maxBytes: number,
): OutgoingHttpHeaders {
  const base64 = details && Buffer.from(details).toString("base64");
  const kept = base64 && base64.length <= maxBytes ? base64 : undefined;
  const text = clipMessage(message, maxBytes - (kept?.length ?? 0));
  return {
    "grpc-status": code,
    "grpc-message": percentEncode(text.toWellFormed()),
    "grpc-status-details-bin": kept,
  };
}

/** The failure in headers whose `grpc-status` is not 0. */
export function statusIn(headers: IncomingHttpHeaders): StatusError {
  const { "grpc-message": message = "", "grpc-status-details-bin": details } = headers;
  return new StatusError(
    Number(headers["grpc-status"]) || Code.unknown,
    percentDecode(String(message)),
    details === undefined ? undefined : Buffer.from(String(details), "base64"),
  );
}
