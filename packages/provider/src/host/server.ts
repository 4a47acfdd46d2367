import { Calls } from "./calls.ts";
import type { Provider } from "./contract.ts";
import { EngineLink } from "./engine-link.ts";
import { type Handler, serveUnary } from "./unary-server.ts";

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

  let provider: Promise<Provider> | undefined;
  let loading: Promise<Handler> | undefined;
  // The protocol's code loads while the engine connects.
  const handler = (): Promise<Handler> => {
    loading ??= import("./dispatch.ts").then(({ dispatcher }) => {
      provider = Promise.resolve().then(load);
      provider.catch(() => {});
      return dispatcher(provider, calls, engine);
    });
    return loading;
  };
  const server = await serveUnary(async (path, request) => (await handler())(path, request));

  return {
    port: server.port,
    calls,
    warmUp: () => void handler(),
    async close() {
      calls.abortAll("The plugin is shutting down.");
      await server.close(DRAIN_MS);
      await loading;
      await (await provider?.catch(() => undefined))?.close?.();
      engine.close();
    },
  };
}
