import { cty, encodeMsgpack, type Schema } from "@corbel/cty";
import { DiagnosticError } from "@corbel/diagnostics";
import type { ListResource } from "./api.ts";
import { calls } from "./calls.ts";
import { catalogue } from "./catalogue.ts";
import { type Channel, requireKnown } from "./channel.ts";
import { Identities } from "./identity.ts";

/** The protocol has no word for "all", and a provider may keep the limit in 32 bits. */
const NO_LIMIT = 2 ** 31 - 1;

/** `queries` carries the list's own block, and `objects` the resource's. */
export function listResource(
  name: string,
  schema: Schema,
  queries: Channel,
  objects: Channel,
): ListResource {
  const { connection } = queries;
  const identities = new Identities(objects, name);
  return {
    name,
    schema,
    validate: (query) =>
      queries.validate(query, (config) =>
        connection.call(calls.validateList, {
          name,
          config,
          withObjects: { msgpack: encodeMsgpack(cty.bool(true), { kind: "bool" }) },
          limit: { msgpack: encodeMsgpack(cty.number(NO_LIMIT), { kind: "number" }) },
        }),
      ),
    async *list(query, { limit = NO_LIMIT, signal } = {}) {
      requireKnown(query);
      const config = queries.encode(queries.convert(query));
      let left = Math.min(limit, NO_LIMIT);
      if (left <= 0) return;
      const request = { name, config, withObjects: true, limit: BigInt(left) };
      for await (const event of connection.stream(calls.list, request, signal)) {
        // Decoded first, since the findings may quote its secrets.
        const value = objects.decode(event.object);
        queries.accept(event);
        const identity = await identities.decode(event.identity);
        if (!identity && event.findings.length > 0) continue;
        if (!identity) {
          throw new DiagnosticError(
            catalogue("inconsistent", [], "listed an object with no identity"),
          );
        }
        yield { identity, displayName: event.displayName, value };
        // Not every provider keeps to the limit.
        if (--left === 0) return;
      }
    },
  };
}
