import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { writeTree } from "@corbel/codegen";
import { message, plain, protoModule } from "@corbel-tools/plugin-client";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { pluginFiles } from "../../../../packages/cli/src/plugin.ts";
import { scratchFolder } from "../../src/index.ts";

export const sealed = (value) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  value,
});

/** Builds the probe outside the checkout, beside the `@pulumi/pulumi` of the given project, if any. */
export async function buildProbe(project?: string) {
  const resolveFrom = scratchFolder();
  if (project) {
    mkdirSync(join(resolveFrom, "node_modules"));
    symlinkSync(
      realpathSync(join(project, "node_modules/@pulumi")),
      join(resolveFrom, "node_modules/@pulumi"),
    );
  }
  const probe = JSON.stringify(join(import.meta.dirname, "probe.ts"));
  const entry = `import { runPlugin } from "@corbel/provider/host"; runPlugin(async () => (await import(${probe})).probe);`;
  const built = scratchFolder({ isolated: true });
  writeTree(
    built,
    await pluginFiles({
      name: "probe",
      version: "1.0.0",
      entry,
      resolveFrom,
      withPulumi: Boolean(project),
    }),
  );
  return { built, executable: join(built, "bin/pulumi-resource-probe") };
}

/** Stands in for the engine and its monitor, which give one stack only one config. */
export async function startMonitor() {
  const registered: any[] = [];
  const logs: string[] = [];
  const { ResourceMonitorService: monitor } = protoModule<any>("resource_grpc_pb");
  const { EngineService: engine } = protoModule<any>("engine_grpc_pb");
  const server = new Server();
  const answer = (method, reply = (_request) => ({})) =>
    server.register(
      method.path,
      ({ request }, respond) => respond(null, message(method.responseType, reply(plain(request)))),
      method.responseSerialize,
      method.requestDeserialize,
      "unary",
    );
  answer(engine.log, ({ message }) => {
    logs.push(message);
    return {};
  });
  answer(monitor.registerResourceOutputs);
  answer(monitor.supportsFeature, () => ({ hasSupport: true }));
  answer(monitor.registerResource, (request) => {
    registered.push(request);
    return {
      urn: `urn:pulumi:s::p::${request.type}::${request.name}`,
      id: request.name,
      object: request.object,
    };
  });
  const port = await promisify(server.bindAsync).call(
    server,
    "127.0.0.1:0",
    ServerCredentials.createInsecure(),
  );
  return { address: `127.0.0.1:${port}`, registered, logs, close: () => server.forceShutdown() };
}
