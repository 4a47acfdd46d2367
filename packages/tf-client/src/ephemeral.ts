import type { Schema } from "@corbel/cty";
import type { EphemeralResource } from "./api.ts";
import { calls } from "./calls.ts";
import { type Channel, requireKnown } from "./channel.ts";
import { Lease } from "./lease.ts";

/** Each lease is in `leases` from before it is opened until after it is closed. */
export function ephemeralResource(
  name: string,
  schema: Schema,
  channel: Channel,
  leases: Set<Lease>,
): EphemeralResource {
  return {
    name,
    schema,
    validate: (config) =>
      channel.validate(config, (config) =>
        channel.connection.call(calls.validateEphemeral, { name, config }),
      ),
    async open(given) {
      requireKnown(given);
      const config = channel.encode(channel.convert(given));
      const lease = new Lease(channel, name);
      leases.add(lease);
      const forget = (): boolean => leases.delete(lease);
      try {
        return { value: await lease.open(config), close: () => lease.close().finally(forget) };
      } catch (error) {
        await lease.closeOrWarn().finally(forget);
        throw error;
      }
    },
  };
}
