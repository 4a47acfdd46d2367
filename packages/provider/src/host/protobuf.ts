import {
  create,
  type DescMessage,
  type DescMethod,
  type MessageInitShape,
  toBinary,
} from "@bufbuild/protobuf";

export function pathOf({ parent, name }: DescMethod): string {
  return `/${parent.typeName}/${name}`;
}

export function encodeMessage<Schema extends DescMessage>(
  schema: Schema,
  fields: MessageInitShape<Schema>,
): Buffer {
  const { buffer, byteOffset, byteLength } = toBinary(schema, create(schema, fields));
  return Buffer.from(buffer, byteOffset, byteLength);
}
