// A write that answers 202 has only been accepted. These wait until it is done.
import { waitUntil } from "@corbel/provider";
import type { Operation, Poll, Scalar } from "../model.ts";
import { expectSuccess, Failure, withReason } from "./failures.ts";
import type { ApiReply } from "./hooks.ts";
import { locationOf } from "./http.ts";
import type { Identity } from "./identity.ts";
import { isSet, type Members, pick } from "./json.ts";
import { type Call, nameOf, urlOf } from "./requests.ts";

/** Most tasks end at once, so the first pauses are short. */
export const POLLING = { delayMilliseconds: 50, maxDelayMilliseconds: 5000 };

/** For a task that the document does not describe: how its `status` or `state` is usually worded. */
const RUNNING = /ing$|pending|progress|queue|^(new|scheduled|submitted|accepted|(not.?)?started)$/i;
const FAILED =
  /fail(ed|ure|$)|(?<!(no|without).?)error|cancell?ed|aborted|rejected|denied|expired|timed?.?out/i;

/** The task that a write started has ended without doing its work. */
export class TaskFailure extends Failure {}

/** Where the task that a write has started can be watched, if it started one. */
export function taskOf(
  call: Call,
  { poll, parameters }: Operation,
  reply: ApiReply,
  values: Members,
): URL | undefined {
  if (poll?.path === undefined) {
    const isAccepted = reply.status === 202;
    return locationOf(reply, "operation-location") ?? (isAccepted ? locationOf(reply) : undefined);
  }
  const told = Object.entries(poll.parameters ?? {}).map(
    ([name, path]) => [name, pick(reply.body, path)] as const,
  );
  if (!told.every(([, value]) => isSet(value))) return undefined;
  return urlOf(
    call,
    poll.path,
    (name) => new Map(told).get(name) ?? values[parameters[name] ?? name],
  );
}

/**
 * Waits until a task ends, and gives its last reply.
 * @throws TaskFailure if it failed. Any other error says nothing about the task.
 */
export function finish(
  call: Call,
  write: Operation,
  url: URL,
  identity: Identity,
): Promise<ApiReply> {
  const { poll } = write;
  const what = `the task of ${nameOf(write)}`;
  const operation = poll?.path === undefined ? `Reading ${what}` : `GET ${poll.path}`;
  async function ended(): Promise<ApiReply | undefined> {
    const reply = await call.client.send(call, { method: "GET", url }, { operation });
    if (expectSuccess(operation, reply).status === 202) return undefined;
    // A task may end by redirecting to its object, whose status is another matter.
    if (reply.url?.href !== url.href && identity.inUrl(reply.url)) return reply;
    const { body } = reply;
    const status = poll ? pick(body, poll.status) : usualStatus(body);
    const outcome = outcomeOf(status, poll);
    if (outcome !== "failure") return outcome === "success" ? reply : undefined;
    // The rest of a task may hold secrets that the host has not met.
    const reason = [poll?.reason ?? ["error"], ["message"], ["reason"], ["errors"]]
      .map((path) => pick(body, path))
      .find(isSet);
    const message = `${nameOf(write)} was accepted, but its task ended as "${status}"`;
    throw new TaskFailure(withReason(message, reason), { reply });
  }
  return waitUntil(call, what, ended, POLLING);
}

function usualStatus(task: unknown): unknown {
  const [status, state, done, error] = ["status", "state", "done", "error"].map((key) =>
    pick(task, [key]),
  );
  return status ?? state ?? (done === false ? "running" : done && error ? "failed" : undefined);
}

function outcomeOf(status: unknown, poll: Poll | undefined): "success" | "failure" | "running" {
  if (poll) {
    if (poll.failure.includes(status as Scalar)) return "failure";
    return poll.success.includes(status as Scalar) ? "success" : "running";
  }
  if (FAILED.test(String(status))) return "failure";
  return RUNNING.test(String(status)) ? "running" : "success";
}
