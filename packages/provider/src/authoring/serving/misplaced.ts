import type { Fields } from "@corbel/input-types";
import { equals, getOwn, type Properties, type Value } from "@corbel/values";
import type { Logger } from "../../host/contract.ts";

/** The keys of a handler's result that mean something, even where a field has the same name. */
const RESULT_KEYS = ["id", "inputs", "outputs"];

const FORMS = { create: "{ id, outputs }", update: "{ outputs }", read: "{ inputs, outputs }" };

/**
 * Warns of fields that a handler gave beside `outputs`, with values that the state will not have.
 * That is no error, since a handler may end with a client's call and so return the service's reply.
 */
export function warnOfMisplaced(
  handler: keyof typeof FORMS,
  result: unknown,
  recorded: Properties,
  fields: Fields,
  log: Logger,
): void {
  const lost = Object.keys(fields).filter((key) => {
    const given: Value | undefined = getOwn(Object(result), key);
    const kept = getOwn(recorded, key) ?? null;
    return (
      given !== undefined &&
      !RESULT_KEYS.includes(key) &&
      !equals(given, kept, { ignoreMarks: true })
    );
  });
  if (lost.length === 0) return;
  log.warn(
    `The provider's ${handler} returned ${lost.join(", ")} outside its outputs, so that is not recorded. It should return ${FORMS[handler]}.`,
  );
}
