import { fromBinary } from "@bufbuild/protobuf";
import { ResourceProvider } from "../gen/host_pb.ts";
import type { Calls } from "./calls.ts";
import type { Provider } from "./contract.ts";
import type { EngineLink } from "./engine-link.ts";
import { UnimplementedError } from "./errors.ts";
import { encodeMessage, pathOf } from "./protobuf.ts";
import { createService, type Service } from "./service.ts";
import { Session } from "./session.ts";
import { statusOf } from "./status.ts";
import type { Handler } from "./unary-server.ts";

const METHODS = new Map(ResourceProvider.methods.map((method) => [pathOf(method), method]));

/** Answers the engine's requests. If the provider fails to load, so does each of them. */
export function dispatcher(provider: Promise<Provider>, calls: Calls, engine: EngineLink): Handler {
  let service: Service | undefined;
  const reply = async (path: string, bytes: Buffer): Promise<Buffer> => {
    const method = METHODS.get(path);
    if (!method) throw new UnimplementedError(`This provider has no ${path}.`);
    const loaded = await provider;
    service ??= createService(new Session(loaded, calls), engine);
    const request = fromBinary(method.input, bytes, { readUnknownFields: false });
    const fields = await service[method.localName as keyof Service](request as never);
    return encodeMessage(method.output, fields as never);
  };
  const fail = (error: unknown) => statusOf(error, engine.features);
  // An error's detail may itself be unfit to send, and the engine must not wait for ever.
  return (path, bytes) => reply(path, bytes).catch(fail).catch(fail);
}
