import { type DescMessage, fromBinary } from "@bufbuild/protobuf";
import type { Handler, ServerCall } from "@corbel/grpc";
import { ResourceProvider } from "../gen/host_pb.ts";
import { type Calls, onBehalfOf } from "./calls.ts";
import type { Provider } from "./contract.ts";
import type { EngineLink } from "./engine-link.ts";
import { UnimplementedError } from "./errors.ts";
import { encodeMessage, pathOf } from "./protobuf.ts";
import { createEarlyService, createService, type Service } from "./service.ts";
import { Session } from "./session.ts";
import { statusOf } from "./status.ts";

export { Calls } from "./calls.ts";

const METHODS = new Map(ResourceProvider.methods.map((method) => [pathOf(method), method]));

/** The calls for which the engine prints an error's list of invalid inputs. */
const LISTING_FAILURES = /\/(Construct|Call)$/;

/** Answers the engine's requests. If the provider fails to load, so does each one that needs it. */
export function dispatcher(
  load: () => Promise<Provider>,
  calls: Calls,
  engine: EngineLink,
  endRun: () => Promise<void>,
): Handler {
  const early = createEarlyService(calls, engine, endRun);
  let service: Service | undefined;
  const serviceFor = async (name: string): Promise<Service> => {
    if (name in early) return early as Service;
    const provider = await load();
    service ??= { ...early, ...createService(new Session(provider, calls), engine) };
    return service;
  };
  const failure = async (error: unknown, call: ServerCall, urn = ""): Promise<Error> => {
    const { status, unabridged } = statusOf(error, engine.features, call.maxStatusBytes, {
      listsFailures: LISTING_FAILURES.test(call.path),
    });
    // The engine ties a message to its resource only while the call is open.
    if (unabridged) await engine.log({ level: "error", message: unabridged, urn });
    return status;
  };
  async function* stream(output: DescMessage, replies: AsyncIterable<object>, call: ServerCall) {
    try {
      for await (const reply of replies) yield encodeMessage(output, reply as never);
    } catch (error) {
      throw await failure(error, call);
    }
  }
  return async (bytes, call) => {
    let urn = "";
    try {
      const method = METHODS.get(call.path);
      if (!method) throw new UnimplementedError(`This provider has no ${call.path}.`);
      const name = method.localName as keyof Service;
      const answer = (await serviceFor(name))[name];
      const request = fromBinary(method.input, bytes, { readUnknownFields: false });
      if ("urn" in request) urn = String(request.urn);
      const fields = await onBehalfOf<Promise<object>>(call, () => answer(request as never));
      if (method.methodKind !== "unary")
        return stream(method.output, fields as AsyncIterable<object>, call);
      return encodeMessage(method.output, fields as never);
    } catch (error) {
      throw await failure(error, call, urn);
    }
  };
}
