// A login page, or an error under a status of success, is not an object that has lost its fields.
import type { Resource } from "../model.ts";
import { rawValue } from "./decode.ts";
import { Failure, withReason } from "./failures.ts";
import type { ApiReply } from "./hooks.ts";
import { isMembers, isSet, pick } from "./json.ts";
import { nameOf } from "./requests.ts";

/** The members in which a service says why it gives no object. */
const REASONS = ["error", "errors", "message", "msg", "detail"];
/** Those that an error and an object may both have. */
const OF_ERRORS = [...REASONS, "status", "code", "type", "title"];

/**
 * @param object - What the reply to a read has in the object's place.
 * @throws Failure if that is something else.
 */
export function expectObject(
  { read, inputs, outputs, identity }: Resource,
  { status, body }: ApiReply,
  object: unknown,
  wasRedirected: boolean,
): void {
  const answered = `${nameOf(read)} answered HTTP ${status}`;
  if (!isMembers(object)) {
    const where = read.envelope ? ` at ${read.envelope.join(".")}` : "";
    throw new Failure(`${answered} with no JSON object${where}.`);
  }
  const fields = [...inputs, ...outputs];
  const reason = REASONS.map((key) => pick(body, [key])).find(isSet);
  // Services leave out what is empty, which an id never is.
  const showsId = fields.some(
    ({ property, writeOnly }) => identity.includes(property) && !writeOnly,
  );
  const mayBeBare = !showsId && !wasRedirected && Object.keys(object).length === 0;
  const mayHaveNothingSet =
    !wasRedirected && !reason && fields.every(({ required, writeOnly }) => !required || writeOnly);
  const isShown = fields.some(
    (field) =>
      rawValue(field, object) !== undefined &&
      !(showsId && reason && OF_ERRORS.includes(field.key) && !identity.includes(field.property)),
  );
  if (isShown || mayBeBare || mayHaveNothingSet) return;
  throw new Failure(withReason(`${answered} with none of the object's fields`, reason));
}
