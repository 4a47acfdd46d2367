import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";
import { encodeProperties, type Features } from "@corbel/marshal";
import type { Properties } from "@corbel/values";
import * as pb from "../gen/host_pb.ts";
import { asHostError, messageOf, type PartialState } from "./errors.ts";
import { encodeMessage } from "./protobuf.ts";
import { CODES, type Status } from "./unary-server.ts";
import { failureList } from "./wire.ts";

// A status travels in headers, where base64 adds a third. Past 16 MiB of them the engine drops the
// connection, and with it the reply to every call in flight.
const MAX_MESSAGE_LENGTH = 100_000;
const MAX_RECORD_BYTES = 10 * 2 ** 20;
const MAX_DETAILS_BYTES = 11 * 2 ** 20;

/** The gRPC status for an error, with the detail that the engine acts on. */
export function statusOf(error: unknown, features: Features): Status {
  const message = clip(messageOf(error));
  const status = fullStatus(error, message, features);
  return (status.details?.length ?? 0) > MAX_DETAILS_BYTES
    ? { code: status.code, message }
    : status;
}

function clip(message: string): string {
  const rest = message.length > MAX_MESSAGE_LENGTH ? "…" : "";
  return message.slice(0, MAX_MESSAGE_LENGTH).toWellFormed() + rest;
}

function fullStatus(error: unknown, message: string, features: Features): Status {
  const known = asHostError(error);
  switch (known?.kind) {
    case "unimplemented":
      return { code: CODES.unimplemented, message };
    case "invalid-inputs":
      return detailed(CODES.invalidArgument, "", pb.InputPropertiesErrorSchema, {
        failures: failureList(known.failures),
      });
    case "missing-config":
      return detailed(CODES.invalidArgument, message, pb.ConfigureErrorMissingKeysSchema, {
        keys: [...known.keys],
      });
    case "partial-state": {
      const { state, inputs, omitted } = fitRecord(known.resource, features);
      const notes = omitted.length > 0 ? [clip(`Too large to record: ${omitted.join(", ")}.`)] : [];
      return detailed(CODES.unknown, message, pb.ErrorResourceInitFailedSchema, {
        id: known.resource.id,
        state: encodeProperties(state, features),
        inputs: encodeProperties(inputs, features),
        reasons: [message, ...notes],
      });
    }
    default:
      return { code: CODES.unknown, message };
  }
}

/** Leaves out the largest properties until the rest fit, since a part is better than no record. */
function fitRecord(
  resource: PartialState,
  features: Features,
): { state: Properties; inputs: Properties; omitted: string[] } {
  const kept = { state: { ...resource.state }, inputs: { ...resource.inputs } };
  const sizes = (["state", "inputs"] as const).flatMap((side) =>
    Object.entries(kept[side]).map(([key, value]) => ({
      side,
      key,
      bytes: encodeProperties({ [key]: value }, features).length,
    })),
  );
  const omitted: string[] = [];
  let total = 0;
  // Bookkeeping goes first: a bridged resource's holds all that its other outputs show.
  const rank = ({ key }: { key: string }): number => (key.startsWith("__") ? 0 : 1);
  for (const { side, key, bytes } of sizes.sort((a, b) => rank(a) - rank(b) || a.bytes - b.bytes)) {
    if (total + bytes <= MAX_RECORD_BYTES) total += bytes;
    else {
      delete kept[side][key];
      omitted.push(`${side}.${key}`);
    }
  }
  return { ...kept, omitted };
}

function detailed<Schema extends DescMessage>(
  code: number,
  message: string,
  schema: Schema,
  fields: MessageInitShape<Schema>,
): Status {
  const details = [
    { typeUrl: `type.googleapis.com/${schema.typeName}`, value: encodeMessage(schema, fields) },
  ];
  return {
    code,
    message,
    details: encodeMessage(pb.ErrorStatusSchema, { code, message, details }),
  };
}
