import { promisify } from "node:util";
import { type handleUnaryCall, Server, ServerCredentials } from "@grpc/grpc-js";
import { ResourceProvider } from "../gen/host_pb.ts";
import { Calls } from "./calls.ts";
import type { Provider } from "./contract.ts";
import { EngineLink } from "./engine-link.ts";
import { CHANNEL_OPTIONS, defineMethod, type Fields } from "./grpc.ts";
import { createService, type Service } from "./service.ts";
import { Session } from "./session.ts";
import { statusOf } from "./status.ts";

export type ProviderLoader = () => Provider | Promise<Provider>;

interface RunningHost {
  /** On 127.0.0.1. */
  readonly port: number;
  readonly calls: Calls;
  /** Loads the provider before the first call needs it. */
  warmUp(): void;
  /** Aborts the calls in flight, gives them a moment to answer, and closes the provider. */
  close(): Promise<void>;
}

/** The engine kills a plugin five seconds after it asks it to stop. */
const DRAIN_MS = 3000;

/** Serves a provider on a free loopback port. A failure to load it fails each call. */
export async function listen(load: ProviderLoader, engineAddress: string): Promise<RunningHost> {
  const engine = new EngineLink();
  engine.connect(engineAddress);
  const calls = new Calls(engine.log);

  let provider: Provider | undefined;
  let loading: Promise<Service> | undefined;
  const service = (): Promise<Service> => {
    loading ??= (async () => {
      provider = await load();
      return createService(new Session(provider, calls), engine);
    })();
    return loading;
  };

  const server = new Server(CHANNEL_OPTIONS);
  for (const method of ResourceProvider.methods) {
    const { path, responseSerialize, requestDeserialize } = defineMethod(method);
    const handle: handleUnaryCall<never, Fields> = ({ request }, respond) => {
      const fail = (error: unknown): void => respond(statusOf(error, engine.features));
      service()
        .then<Fields>((methods) => methods[method.localName as keyof Service](request))
        .then((reply) => respond(null, reply), fail)
        // An error's detail may itself be unfit to send, and the engine must not wait for ever.
        .catch(fail);
    };
    server.register(path, handle, responseSerialize, requestDeserialize as () => never, "unary");
  }
  const port = await promisify(server.bindAsync).call(
    server,
    "127.0.0.1:0",
    ServerCredentials.createInsecure(),
  );

  return {
    port,
    calls,
    warmUp: () => void service().catch(() => {}),
    async close() {
      calls.abortAll("The plugin is shutting down.");
      await new Promise((resolve) => {
        setTimeout(resolve, DRAIN_MS).unref();
        server.tryShutdown(resolve);
      });
      server.forceShutdown();
      await loading?.catch(() => {});
      await provider?.close?.();
      engine.close();
    },
  };
}
