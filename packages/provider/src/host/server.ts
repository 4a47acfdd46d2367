import { type Handler, serve } from "@corbel/grpc";
import type { Calls } from "./calls.ts";
import type { Provider } from "./contract.ts";
import { EngineLink } from "./engine-link.ts";

export type ProviderLoader = () => Provider | Promise<Provider>;

interface RunningHost {
  /** On 127.0.0.1. */
  readonly port: number;
  /** Absent until the protocol's code has loaded, which is before any of the provider's. */
  readonly calls: Calls | undefined;
  /** Loads the protocol's code while the engine connects. */
  warmUp(): void;
  /** Aborts the calls in flight, gives them a moment to answer, and closes the provider. */
  close(): Promise<void>;
}

/** The engine kills a plugin five seconds after it asks it to stop. */
const DRAIN_MS = 3000;

/** The last part of the drain, in which the host answers for handlers that have not. */
const REPLY_MS = 500;

/**
 * Serves a provider on a free loopback port. A failure to load it fails each call that needs it.
 * `prepare` runs once, before the first call.
 */
export async function listen(
  load: ProviderLoader,
  engineAddress: string,
  prepare?: (calls: Calls) => void,
): Promise<RunningHost> {
  const engine = new EngineLink();
  engine.connect(engineAddress);

  let calls: Calls | undefined;
  let provider: Promise<Provider> | undefined;
  let loaded: Provider | undefined;
  let loading: Promise<Handler> | undefined;
  // Not before a call needs it: the engine gives Handshake 10 s, and a module may block for longer.
  const loadOnce = (): Promise<Provider> => {
    provider ??= Promise.resolve().then(async () => {
      loaded = await load();
      return loaded;
    });
    return provider;
  };
  // A provider that has not loaded holds nothing. One that hangs must not keep Cancel unanswered.
  const endRun = (): Promise<void> =>
    new Promise((resolve) => {
      setTimeout(resolve, DRAIN_MS).unref();
      Promise.resolve()
        .then(() => loaded?.endRun?.())
        .catch((error) => calls?.reportUncaught(error))
        .then(resolve);
    });
  const handler = (): Promise<Handler> => {
    loading ??= import("./dispatch.ts").then(({ Calls, dispatcher }) => {
      calls = new Calls(engine.log);
      prepare?.(calls);
      return dispatcher(loadOnce, calls, engine, endRun);
    });
    return loading;
  };
  const server = await serve(async (request, call) => (await handler())(request, call));

  return {
    port: server.port,
    get calls() {
      return calls;
    },
    warmUp: () => void handler(),
    async close() {
      calls?.shutDown(DRAIN_MS - REPLY_MS);
      await Promise.all([endRun(), server.close(DRAIN_MS)]);
      await loading;
      await (await provider?.catch(() => undefined))?.close?.();
      engine.close();
    },
  };
}
