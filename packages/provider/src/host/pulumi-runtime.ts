// Every use of @pulumi/pulumi's internals is in this file, which loads on the first Construct or Call.
import * as pulumi from "@pulumi/pulumi";
import { DependencyProviderResource, DependencyResource } from "@pulumi/pulumi/resource.js";
import * as state from "@pulumi/pulumi/runtime/state.js";
import type { ConstructCall, MethodCall } from "../gen/host_pb.ts";
import type { Deployment } from "./session.ts";

interface Closable {
  close(): void;
}

interface LogRequest {
  getSeverity(): number;
  getMessage(): string;
  setMessage(message: string): void;
}

interface EngineClient extends Closable {
  log(request: LogRequest, done: unknown): unknown;
}

interface Store {
  terminated: boolean;
  callbacks?: unknown;
  settings: { monitor?: Closable; engine?: EngineClient };
}

const { withLocalStorage, getStore } = state as unknown as {
  withLocalStorage<T>(work: () => T): T;
  getStore(): Store;
};

const { awaitFeatureSupport, waitForRPCs } = pulumi.runtime as unknown as {
  awaitFeatureSupport(): Promise<void>;
  waitForRPCs(): Promise<void>;
};

/** How long a finished call keeps its connections, for work that an `apply` started late. */
const LINGER_MS = 30_000;

export function deploymentOf(request: ConstructCall | MethodCall, engine: string): Deployment {
  const { project, stack, parallel, monitor, preview, organization } = request;
  // Without a store of its own, concurrent calls would read each other's stack and config.
  return (work, redact) =>
    withLocalStorage(async () => {
      const store = getStore();
      // Else the SDK takes a failed call's promises for leaks, and complains when we exit.
      store.terminated = true;
      pulumi.runtime.resetOptions(project, stack, parallel, engine, monitor, preview, organization);
      pulumi.runtime.setAllConfig(request.config, request.secretConfigKeys);
      guardLogs(store, redact);
      try {
        // Without this, secrets would reach the monitor as plain text.
        await awaitFeatureSupport();
        const result = await work();
        await waitForRPCs();
        // A child's rejection is reported a turn later, and must fail this call, not follow it.
        await new Promise((resolve) => setTimeout(resolve, 1));
        return result;
      } finally {
        setTimeout(() => waitForRPCs().then(() => disconnect(store)), LINGER_MS).unref();
      }
    });
}

const DEBUG = 0;

/** The SDK's debug messages end with whole requests and replies, in which secrets are plain text. */
const PAYLOAD = /, (resp: |obj=|props=).*/s;

/** `pulumi.log` and the SDK itself write straight to the engine, over a client made on demand. */
function guardLogs({ settings }: Store, redact: (text: string) => string): void {
  let current: EngineClient | undefined;
  Object.defineProperty(settings, "engine", {
    get: () => current,
    set(client: EngineClient | undefined) {
      current = client;
      if (!client) return;
      const send = client.log.bind(client);
      client.log = (request, done) => {
        const text = String(request.getMessage());
        const shown = request.getSeverity() === DEBUG ? text.replace(PAYLOAD, "") : text;
        request.setMessage(redact(shown));
        return send(request, done);
      };
    },
  });
}

/** The SDK reconnects if it is used again. Hooks and transforms hold the monitor, so it stays for them. */
function disconnect({ callbacks, settings }: Store): void {
  if (callbacks) return;
  settings.monitor?.close();
  settings.engine?.close();
  settings.monitor = undefined;
  settings.engine = undefined;
}

/** A stand-in that others can depend on, or take as their parent. */
export function resourceAt(urn: string): pulumi.Resource {
  return new DependencyResource(urn);
}

/** From `urn::id`. */
export function providerAt(reference: string): pulumi.ProviderResource {
  return new DependencyProviderResource(reference);
}

/** A hook that the calling program has registered already, so only its name is needed. */
export function hookNamed<Hook extends pulumi.ResourceHook | pulumi.ErrorHook>(name: string): Hook {
  const tags = { __pulumiResourceHook: true, __pulumiErrorHook: true };
  return { name, callback: () => {}, __registered: Promise.resolve(), ...tags } as unknown as Hook;
}
