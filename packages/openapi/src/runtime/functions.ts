import type { Fields, FunctionOptions } from "@corbel/provider";
import type { ApiFunction, Field } from "../model.ts";
import { decodeFields, objectIn, withRequired } from "./decode.ts";
import { DEPRECATED, type Descriptors, type Types } from "./descriptors.ts";
import { Encoder } from "./encode.ts";
import { expectSuccess, Failure } from "./failures.ts";
import type { ApiRequest } from "./hooks.ts";
import { isMembers } from "./json.ts";
import { membersOf } from "./paging.ts";
import { type Call, nameOf, requestOf } from "./requests.ts";

/** A function of the data, as the authoring API defines one. */
export function functionOptions(
  { call: operation, inputs, outputs, description, deprecated }: ApiFunction,
  types: Types,
  descriptors: Descriptors,
): FunctionOptions<Fields, Fields, Call> {
  async function allPages(call: Call, request: ApiRequest): Promise<unknown> {
    const all: unknown[] = [];
    for await (const { member } of membersOf(call, operation, request)) all.push(member);
    return { [(outputs[0] as Field).key]: all };
  }

  async function onlyReply(call: Call, request: ApiRequest): Promise<unknown> {
    const name = nameOf(operation);
    const reply = expectSuccess(name, await call.client.send(call, request, { operation: name }));
    const object = objectIn(operation, reply.body, outputs);
    if (isMembers(object) || outputs.length === 0 || reply.body === undefined) return object;
    throw new Failure(`${name} answered HTTP ${reply.status} with no JSON object.`);
  }

  return {
    description,
    deprecationMessage: deprecated ? DEPRECATED : undefined,
    inputs: descriptors.fields(inputs),
    outputs: descriptors.fields(outputs),
    async invoke(call) {
      const encoder = new Encoder(types, operation);
      const request = requestOf(call, operation, call.inputs, ({ property }) =>
        encoder.field(
          inputs.find((field) => field.property === property) as Field,
          call.inputs[property],
        ),
      );
      const object = await (operation.paging ? allPages : onlyReply)(call, request);
      return withRequired(types, outputs, decodeFields(types, outputs, object));
    },
  };
}
