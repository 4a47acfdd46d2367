import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";
import { encodeProperties, type Features } from "@corbel/marshal";
import { Metadata, type StatusObject, status } from "@grpc/grpc-js";
import * as pb from "../gen/host_pb.ts";
import { asHostError, messageOf } from "./errors.ts";
import { encodeMessage } from "./grpc.ts";
import { failureList } from "./wire.ts";

/** The gRPC status for an error, with the detail that the engine acts on. */
export function statusOf(error: unknown, features: Features): Partial<StatusObject> {
  const message = messageOf(error).toWellFormed();
  const known = asHostError(error);
  switch (known?.kind) {
    case "unimplemented":
      return { code: status.UNIMPLEMENTED, details: message };
    case "invalid-inputs":
      return detailed(status.INVALID_ARGUMENT, "", pb.InputPropertiesErrorSchema, {
        failures: failureList(known.failures),
      });
    case "missing-config":
      return detailed(status.INVALID_ARGUMENT, message, pb.ConfigureErrorMissingKeysSchema, {
        keys: [...known.keys],
      });
    case "partial-state": {
      const { id, state, inputs = {} } = known.resource;
      return detailed(status.UNKNOWN, message, pb.ErrorResourceInitFailedSchema, {
        id,
        state: encodeProperties(state, features),
        inputs: encodeProperties(inputs, features),
        reasons: [message],
      });
    }
    default:
      return { code: status.UNKNOWN, details: message };
  }
}

function detailed<Schema extends DescMessage>(
  code: status,
  message: string,
  schema: Schema,
  fields: MessageInitShape<Schema>,
): Partial<StatusObject> {
  const details = [
    { typeUrl: `type.googleapis.com/${schema.typeName}`, value: encodeMessage(schema, fields) },
  ];
  const metadata = new Metadata();
  metadata.add(
    "grpc-status-details-bin",
    encodeMessage(pb.ErrorStatusSchema, { code, message, details }),
  );
  return { code, details: message, metadata };
}
