import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";
import { encodeProperties, type Features } from "@corbel/marshal";
import * as pb from "../gen/host_pb.ts";
import { asHostError, messageOf } from "./errors.ts";
import { encodeMessage } from "./protobuf.ts";
import { CODES, type Status } from "./unary-server.ts";
import { failureList } from "./wire.ts";

/** The gRPC status for an error, with the detail that the engine acts on. */
export function statusOf(error: unknown, features: Features): Status {
  const message = messageOf(error).toWellFormed();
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
      const { id, state, inputs = {} } = known.resource;
      return detailed(CODES.unknown, message, pb.ErrorResourceInitFailedSchema, {
        id,
        state: encodeProperties(state, features),
        inputs: encodeProperties(inputs, features),
        reasons: [message],
      });
    }
    default:
      return { code: CODES.unknown, message };
  }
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
