import type { Path } from "@corbel/diagnostics";
import { keyPathOf, noMatch } from "../config/section.ts";
import type { PollConfig } from "../config/types.ts";
import type { Endpoint } from "../document/endpoint.ts";
import { isPlaceholder, nounOf, placeholdersOf, templateOf } from "../document/paths.ts";
import type { Service } from "../document/service.ts";
import { isScalar, type Shape } from "../document/shapes.ts";
import type { KeyPath, Poll, Scalar } from "../model.ts";
import { unlessBroken } from "../unusable.ts";
import { plain } from "../words.ts";

const TASK = /^(?:task|job|operation|action|request)$/;
const SUCCESS = ["succeeded", "success", "successful", "completed", "complete", "done", "finished"];
const FAILURE = [
  "failed",
  "failure",
  "error",
  "errored",
  "canceled",
  "cancelled",
  "aborted",
  "rejected",
  "expired",
  "timeout",
  "timedout",
];

/** A GET that shows how some work is going. */
interface Task {
  readonly endpoint: Endpoint;
  readonly noun: string;
  readonly shape: Shape;
  readonly poll: Poll;
}

/** Finds out, for each write, how to wait for it. */
export class Tasks {
  readonly #service: Service;
  readonly #tasks: readonly Task[];
  /** The config's `poll` for every resource. */
  readonly #usual: PollConfig | false | undefined;

  constructor(service: Service, usual: PollConfig | false | undefined) {
    this.#service = service;
    this.#usual = usual;
    this.#tasks = service
      .withMethod("GET")
      .filter(({ segments }) => isPlaceholder(segments.at(-1)))
      .filter(({ segments }) => TASK.test(nounOf(segments).at(-1) ?? ""))
      .flatMap((endpoint) => unlessBroken(() => this.#describe(endpoint)) ?? [])
      .sort((a, b) => a.endpoint.segments.length - b.endpoint.segments.length);
  }

  /**
   * How to wait for a write, as the config of the resource at `at` says, or else as it seems.
   * @param fields - The resource's own.
   */
  pollOf(
    write: Endpoint,
    fields: Shape | undefined,
    own: PollConfig | false | undefined,
    at: Path,
  ): Poll | undefined {
    const given = own ?? this.#usual;
    if (given === undefined) return this.#guess(write, fields);
    return given ? this.#configured(write, given, own ? [...at, "poll"] : ["poll"]) : undefined;
  }

  /** The poll of a write whose reply points to a task. */
  #guess(write: Endpoint, fields: Shape | undefined): Poll | undefined {
    const isAccepted = write.statuses.includes(202);
    for (const task of this.#tasks) {
      const { placeholders, path, segments } = task.endpoint;
      const parents = segments.slice(0, -2).filter((segment) => segment.includes("{"));
      if (!parents.every((segment) => write.segments.includes(segment))) continue;
      const key = placeholders.at(-1) as string;
      const from = this.#mention(write, task, key);
      // Without a 202, a `job_id` is as likely a field of the object, or of its parent.
      const isOwn =
        from && !isAccepted && (from.length === 1 || fields?.properties.has(`${from[0]}`));
      if (from && !isOwn) return { ...task.poll, path, parameters: { [key]: from } };
    }
    const [first] = this.#tasks;
    return isAccepted && write.givesLocation ? first?.poll : undefined;
  }

  /** The poll that the config asks for, with the rest guessed. */
  #configured(write: Endpoint, given: PollConfig, at: Path): Poll {
    const { operation, parameters = {}, status, success, failure, reason } = given;
    const endpoint = this.#service.endpoints.get(operation ?? "");
    const task = endpoint && this.#describe(endpoint);
    const guessed = operation === undefined ? this.#guess(write, undefined) : task?.poll;
    // A document may not describe its tasks at all.
    const path = operation === undefined ? guessed?.path : templateOf(operation.slice(4));
    const placeholders = placeholdersOf(path ?? "");
    for (const name of Object.keys(parameters).filter((one) => !placeholders.includes(one))) {
      throw noMatch([...at, "parameters", name], "placeholder", name, placeholders);
    }
    const last = placeholders.at(-1);
    const from = last && ((task && this.#mention(write, task, last)) ?? [last]);
    return {
      path,
      parameters: {
        ...(guessed?.parameters ?? (from ? { [last]: from } : {})),
        ...Object.fromEntries(Object.entries(parameters).map(([k, v]) => [k, keyPathOf(v)])),
      },
      status: status ? keyPathOf(status) : (guessed?.status ?? ["status"]),
      success: success ?? guessed?.success ?? spellings(SUCCESS),
      failure: failure ?? guessed?.failure ?? spellings(FAILURE),
      reason: reason ? keyPathOf(reason) : guessed?.reason,
    };
  }

  #describe(endpoint: Endpoint): Task | undefined {
    const { shapes } = this.#service;
    const noun = nounOf(endpoint.segments).at(-1) as string;
    for (const envelope of [[], [noun], ["data"], ["result"]]) {
      const shape = shapes.at(endpoint.reply, envelope);
      const key = ["status", "state"].find(
        (one) => shapes.member(shape, one)?.kinds[0] === "string",
      );
      if (!shape || !key) continue;
      const listed = shapes.member(shape, key)?.choices ?? [];
      const among = (words: string[]): Scalar[] => [
        ...new Set([
          ...listed.filter((one) => words.includes(plain(`${one}`))),
          ...(listed.length > 0 ? words : spellings(words)),
        ]),
      ];
      if (listed.length > 0 && !listed.some((one) => SUCCESS.includes(plain(`${one}`)))) continue;
      const reason = [["error", "message"], ["error"], ["reason"], ["message"]].find((path) =>
        shapes.at(shape, path),
      );
      const poll = {
        status: [...envelope, key],
        success: among(SUCCESS),
        failure: among(FAILURE),
        reason: reason && [...envelope, ...reason],
      };
      return { endpoint, noun, shape, poll };
    }
    return undefined;
  }

  /** Where a write's reply has the id of a task. */
  #mention(write: Endpoint, { noun, shape }: Task, placeholder: string): KeyPath | undefined {
    const { shapes } = this.#service;
    const { reply } = write;
    const keyIn = (object: Shape | undefined, pattern: RegExp): string | undefined =>
      [...(object?.properties ?? [])].find(
        ([key, slot]) => pattern.test(plain(key)) && isScalar(shapes.of(slot)),
      )?.[0];
    const own = new RegExp(`^(?:${plain(placeholder)}|id|uu?id)$`);
    const named = keyIn(reply, new RegExp(`^${noun}(?:id|uu?id)$`));
    if (named) return [named];
    const nested = keyIn(shapes.member(reply, noun), own);
    if (nested) return [noun, nested];
    // What the document does not describe may still be named as the placeholder is.
    if (!reply?.properties.size && plain(placeholder).startsWith(noun)) return [placeholder];
    const whole = reply?.properties === shape.properties ? keyIn(reply, own) : undefined;
    return whole ? [whole] : undefined;
  }
}

function spellings(words: readonly string[]): string[] {
  return words.flatMap((word) => {
    const upper = word.toUpperCase();
    return [word, upper, upper.charAt(0) + word.slice(1)];
  });
}
