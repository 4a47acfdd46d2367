import { promisify } from "node:util";
import {
  type handleUnaryCall,
  Server,
  ServerCredentials,
  type ServiceDefinition,
} from "@grpc/grpc-js";
import { protoModule } from "./messages.ts";

/** An engine on loopback that drops log messages. Upstream's bridge panics without one. */
export async function startQuietEngine(): Promise<{ address: string; close(): void }> {
  const { EngineService } = protoModule<{ EngineService: ServiceDefinition }>("engine_grpc_pb");
  const empty = EngineService.log?.responseDeserialize(Buffer.alloc(0));
  const log: handleUnaryCall<unknown, unknown> = (_call, reply) => reply(null, empty);
  const server = new Server();
  server.addService(EngineService, { log });
  const bind = promisify(server.bindAsync.bind(server));
  const port = await bind("127.0.0.1:0", ServerCredentials.createInsecure());
  return { address: `127.0.0.1:${port}`, close: () => server.forceShutdown() };
}
