import { promisify } from "node:util";
import { connect, plain, protoModule } from "@corbel-tools/plugin-client";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { onTestFinished } from "vitest";
import { listen } from "../../src/host/server.ts";
import type { Provider } from "../../src/host.ts";

export const URN = "urn:pulumi:dev::app::demo:index:Parent$demo:index:Thing::a::b";
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

export const sealed = (value) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  value,
});

/** An engine that only records what is logged to it. */
export async function logRecorder() {
  const logs: any[] = [];
  const server = new Server();
  const { log } = protoModule<any>("engine_grpc_pb").EngineService;
  server.addService(
    { log },
    {
      log({ request }, respond) {
        logs.push(plain(request));
        respond(null, new log.responseType());
      },
    },
  );
  const port = await promisify(server.bindAsync).call(
    server,
    "127.0.0.1:0",
    ServerCredentials.createInsecure(),
  );
  onTestFinished(() => server.forceShutdown());
  return { logs, address: `127.0.0.1:${port}` };
}

/** Serves the handlers, and calls them through Pulumi's own generated client. */
export async function serve(handlers: Partial<Provider>) {
  const { logs, address } = await logRecorder();
  const host = await listen(
    () => ({ version: "1.2.3", schema: () => '{"name":"demo"}', ...handlers }),
    address,
  );
  const client = connect(host.port);
  onTestFinished(async () => {
    client.close();
    await host.close();
  });
  const call = (method, fields?, options?) => client.call<any>(method, fields, options);
  const failure = (method, fields?) =>
    call(method, fields).then(
      () => Promise.reject(new Error("It succeeded.")),
      (error) => error,
    );
  return { call, failure, logs, host };
}

/** The error's detail, decoded by Pulumi's own classes. */
export function detailOf(error, module, name): any {
  const status = protoModule<any>("status_pb").Status.deserializeBinary(
    error.metadata.get("grpc-status-details-bin")[0],
  );
  const Detail = protoModule<any>(module)[name];
  return plain(status.getDetailsList()[0].unpack(Detail.deserializeBinary, `pulumirpc.${name}`));
}
