import {
  create,
  type DescMessage,
  type DescMethod,
  fromBinary,
  type MessageInitShape,
  toBinary,
} from "@bufbuild/protobuf";
import type { MethodDefinition } from "@grpc/grpc-js";

/** The engine's own limit; gRPC's default is 4 MiB. */
const MAX_MESSAGE_BYTES = 400 * 2 ** 20;

export const CHANNEL_OPTIONS = {
  "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
  "grpc.max_send_message_length": MAX_MESSAGE_BYTES,
  "grpc.enable_channelz": 0,
  // Both ends are on this machine, whatever `https_proxy` says.
  "grpc.enable_http_proxy": 0,
  // Node would otherwise refuse new calls while large messages are queued.
  "grpc-node.max_session_memory": Number.MAX_SAFE_INTEGER,
};

export function encodeMessage<Schema extends DescMessage>(
  schema: Schema,
  fields: MessageInitShape<Schema>,
): Buffer {
  const { buffer, byteOffset, byteLength } = toBinary(schema, create(schema, fields));
  return Buffer.from(buffer, byteOffset, byteLength);
}

export type Fields = Record<string, unknown>;

export function defineMethod({
  parent,
  name,
  input,
  output,
}: DescMethod): MethodDefinition<Fields, Fields> {
  return {
    path: `/${parent.typeName}/${name}`,
    requestStream: false,
    responseStream: false,
    requestSerialize: (fields) => encodeMessage(input, fields),
    requestDeserialize: (bytes) => fromBinary(input, bytes, { readUnknownFields: false }),
    responseSerialize: (fields) => encodeMessage(output, fields),
    responseDeserialize: (bytes) => fromBinary(output, bytes, { readUnknownFields: false }),
  };
}
