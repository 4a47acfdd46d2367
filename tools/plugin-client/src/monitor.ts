import { promisify } from "node:util";
import { type MethodDefinition, Server, ServerCredentials } from "@grpc/grpc-js";
import { type Fields, type MessageClass, message, plain, protoModule } from "./messages.ts";

type Method = MethodDefinition<Parameters<typeof plain>[0], unknown> & {
  responseType: MessageClass;
};

type Service<Names extends string> = Record<Names, Method>;

/** A running stand-in for the engine and its resource monitor, both at one address. */
export interface Monitor {
  readonly address: string;
  /** Each RegisterResource request so far. Its inputs were returned as the resource's outputs. */
  readonly registered: Fields[];
  readonly logs: string[];
  close(): void;
}

/** Stands in for the engine and its monitor, which give one stack only one config. */
export async function startMonitor(): Promise<Monitor> {
  const registered: Fields[] = [];
  const logs: string[] = [];
  const { ResourceMonitorService: monitor } = protoModule<{
    ResourceMonitorService: Service<
      "registerResource" | "registerResourceOutputs" | "supportsFeature"
    >;
  }>("resource_grpc_pb");
  const { EngineService: engine } = protoModule<{ EngineService: Service<"log"> }>(
    "engine_grpc_pb",
  );
  const server = new Server();
  const answer = (method: Method, reply: (request: Fields) => Fields): boolean =>
    server.register(
      method.path,
      (
        { request }: { request: Parameters<typeof plain>[0] },
        respond: (error: null, response: unknown) => void,
      ) => respond(null, message(method.responseType, reply(plain(request)))),
      method.responseSerialize,
      method.requestDeserialize,
      "unary",
    );
  answer(engine.log, (request) => {
    logs.push(String(request.message));
    return {};
  });
  answer(monitor.registerResourceOutputs, () => ({}));
  answer(monitor.supportsFeature, () => ({ hasSupport: true }));
  answer(monitor.registerResource, (request) => {
    registered.push(request);
    const { type, name, object } = request;
    return { urn: `urn:pulumi:s::p::${type}::${name}`, id: name, object };
  });
  const bind = promisify(server.bindAsync.bind(server));
  const port = await bind("127.0.0.1:0", ServerCredentials.createInsecure());
  return { address: `127.0.0.1:${port}`, registered, logs, close: () => server.forceShutdown() };
}
