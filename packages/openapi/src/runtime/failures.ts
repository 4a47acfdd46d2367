import type { GoneRule } from "../model.ts";
import type { ApiReply } from "./hooks.ts";
import { pick } from "./json.ts";

const MOST_CHARACTERS = 2000;

/** After these, a write may be done, or be bound for a login page. */
export const SEE_OTHER = [302, 303];

/** An operation did not succeed. The host takes the secrets out of its message. */
export class Failure extends Error {
  /** The service's answer, or the task that failed. */
  readonly reply: ApiReply | undefined;
  /** Nothing says that the request had no effect. */
  readonly mayHaveHappened: boolean;

  constructor(
    message: string,
    details: { reply?: ApiReply; mayHaveHappened?: boolean; cause?: unknown } = {},
  ) {
    super(message, { cause: details.cause });
    this.reply = details.reply;
    this.mayHaveHappened = details.mayHaveHappened ?? false;
  }
}

/** Whether the status is one of 2xx. */
export function isSuccess({ status }: ApiReply): boolean {
  return status >= 200 && status < 300;
}

/** @throws Failure with the operation, the status and the service's reason, unless it is a success. */
export function expectSuccess(operation: string, reply: ApiReply): ApiReply {
  if (isSuccess(reply)) return reply;
  const { status, body } = reply;
  throw new Failure(withReason(`${operation} failed with HTTP ${status}`, body), {
    reply,
    // A gateway answers so when it has lost the service's own answer, and a web form when it is done.
    mayHaveHappened: status >= 500 || SEE_OTHER.includes(status),
  });
}

/** The message, followed by the start of what the service said. */
export function withReason(message: string, reason: unknown): string {
  const text = (typeof reason === "string" ? reason : JSON.stringify(reason ?? undefined))?.trim();
  if (!text) return `${message}.`;
  return `${message}: ${text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text}`;
}

/** Whether a reply says that the object does not exist. */
export function isGone(reply: ApiReply, rules: readonly GoneRule[] = []): boolean {
  const fits = ({ status = reply.status, field, equals }: GoneRule): boolean => {
    const found = pick(reply.body, field);
    return (
      status === reply.status && (!field || (equals === undefined ? !!found : found === equals))
    );
  };
  return reply.status === 404 || rules.some(fits);
}
