// What each operation of a resource sends and shows, with the envelopes taken off.
import type { Path } from "@corbel/diagnostics";
import { keyPathOf, noMatch } from "../config/section.ts";
import type { ResourceConfig } from "../config/types.ts";
import type { Plan } from "../discover/plans.ts";
import type { Endpoint } from "../document/endpoint.ts";
import { isPlaceholder, nounOf } from "../document/paths.ts";
import { ANYTHING, type Shape, type Shapes } from "../document/shapes.ts";
import type { KeyPath, Paging, Poll } from "../model.ts";
import { replyEnvelope, requestEnvelope } from "./envelopes.ts";
import { pagingOf } from "./paging.ts";
import type { Tasks } from "./polling.ts";

/** The object in a request or a reply. */
interface Unwrapped {
  readonly envelope: KeyPath;
  readonly shape: Shape;
}

/** The object in a request. Its shape also has the fields that stand beside the envelope. */
interface Sent extends Unwrapped {
  readonly mediaType: string;
  /** Their keys, each with whether the envelope has it too. */
  readonly beside: ReadonlyMap<string, boolean>;
}

/** One operation of a resource. */
export interface View {
  readonly endpoint: Endpoint;
  readonly sent?: Sent | undefined;
  /** With `paging`, one member of the list. */
  readonly shown?: Unwrapped | undefined;
  readonly paging?: Paging | undefined;
  readonly poll?: Poll | undefined;
  /** The reply is about something else, such as a task, so nothing is `shown`. */
  readonly ignoreReply?: boolean;
}

/** The operations of a resource. */
export interface Views {
  readonly noun: readonly string[];
  readonly create: View;
  readonly read: View;
  readonly update: View | undefined;
  readonly delete: View | undefined;
}

/** Finds the envelopes and the polls, or takes them from the config at `at`. */
export function viewsOf(
  shapes: Shapes,
  tasks: Tasks,
  plan: Plan,
  config: ResourceConfig,
  at: Path,
): Views {
  const noun = nounOf(plan.create.segments);
  const { request, response } =
    typeof config.envelope === "object"
      ? config.envelope
      : { request: undefined, response: config.envelope };

  function unwrap(whole: Shape, envelope: KeyPath): Unwrapped {
    return { envelope, shape: shapes.at(whole, envelope) ?? ANYTHING };
  }

  function sentBy({ body }: Endpoint, usual: KeyPath = []): View["sent"] {
    if (!body) return undefined;
    const { mediaType, shape } = body;
    const [only, ...more] = response ? keyPathOf(response) : [];
    const isAlike =
      more.length === 0 && shape.properties.size === 1 && shape.properties.has(`${only}`);
    const isUsual = usual.length > 0 && shapes.at(shape, usual);
    const own = isUsual ? usual : requestEnvelope(shapes, shape, noun, plan.read.reply);
    const guess = isAlike ? [only as string] : response === false ? [] : own;
    const envelope = request === undefined ? guess : keyPathOf(request);
    return { mediaType, envelope, ...fieldsOf(shapes, shape, envelope) };
  }

  const created = sentBy(plan.create);
  const updated = plan.update && sentBy(plan.update, created?.envelope);
  const keys = new Set(
    [created, updated].flatMap((one) => [...(one?.shape.properties.keys() ?? [])]),
  );

  function shownBy({ reply }: Endpoint): View["shown"] {
    if (!reply) return undefined;
    const given = response === undefined ? undefined : keyPathOf(response);
    const fits = given && (reply.properties.size === 0 || shapes.at(reply, given));
    return unwrap(reply, fits ? given : replyEnvelope(shapes, reply, noun, keys));
  }

  function readView(endpoint: Endpoint): View {
    const hasOwnPath = [plan.create, plan.delete].some((one) =>
      isPlaceholder(one?.segments.at(-1)),
    );
    const mayList = hasOwnPath && !isPlaceholder(endpoint.segments.at(-1));
    const paging = mayList ? pagingOf(shapes, endpoint) : undefined;
    if (paging) {
      const shape = shapes.at(endpoint.reply, [...paging.items, "*"]) ?? ANYTHING;
      return { endpoint, paging, shown: { envelope: [], shape } };
    }
    const shown = shownBy(endpoint);
    if (response && shown && `${shown.envelope}` !== `${keyPathOf(response)}`) {
      const known = endpoint.reply?.properties.keys() ?? [];
      throw noMatch(
        [...at, "envelope"],
        `member of the reply of ${endpoint.key} called`,
        response,
        known,
      );
    }
    return { endpoint, shown };
  }

  const read = readView(plan.read);
  const expected = [...(read.shown?.shape.properties.keys() ?? [])];

  function writeView(endpoint: Endpoint, sent: View["sent"]): View {
    const poll = tasks.pollOf(endpoint, read.shown?.shape, config.poll, at);
    const shown = endpoint === plan.delete ? undefined : shownBy(endpoint);
    const has = (key: string): boolean => shown?.shape.properties.has(key) === true;
    const found = expected.filter(has);
    const isAccepted = endpoint.statuses.includes(202);
    const isDescribed = shown !== undefined && shown.shape.properties.size > 0;
    // A task has an id and a status of its own, which must not be taken for the object's.
    const isTask = poll
      ? isAccepted || Object.values(poll.parameters ?? {}).some(([key = ""]) => has(key))
      : isAccepted && endpoint.givesLocation && ["status", "state"].some(has);
    const isObject = found.length * 2 > expected.length || (shown?.envelope.length ?? 0) > 0;
    const isOther = isTask
      ? !isObject
      : endpoint !== plan.create && isDescribed && found.length === 0;
    return isOther ? { endpoint, sent, poll, ignoreReply: true } : { endpoint, sent, poll, shown };
  }

  return {
    noun,
    create: writeView(plan.create, created),
    read,
    update: plan.update && writeView(plan.update, updated),
    delete: plan.delete && writeView(plan.delete, undefined),
  };
}

/** The fields of a body, whether they are in its envelope or beside it. */
function fieldsOf(shapes: Shapes, body: Shape, envelope: KeyPath): Pick<Sent, "shape" | "beside"> {
  // The document may leave out an envelope that the service wants.
  const inner = shapes.at(body, envelope) ?? body;
  const others = [...body.properties].filter(
    ([key]) => key !== envelope[0] && (!inner.properties.has(key) || body.required.includes(key)),
  );
  if (inner === body || inner.properties.size === 0 || others.length === 0) {
    return { shape: inner, beside: new Map() };
  }
  const beside = new Map(others.map(([key]) => [key, inner.properties.has(key)]));
  const required = [...inner.required, ...body.required.filter((key) => beside.has(key))];
  const added = others.filter(([key]) => !beside.get(key));
  const properties = new Map([...inner.properties, ...added]);
  return { shape: { ...inner, properties, required }, beside };
}
