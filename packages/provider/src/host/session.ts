import {
  containsUnknown,
  isUnknown,
  type Properties,
  removeMarks,
  restoreMarks,
  walk,
} from "@corbel/values";
import { type Call, type CallOptions, Calls, type LogSink } from "./calls.ts";
import type * as host from "./contract.ts";
import {
  asHostError,
  InvalidInputsError,
  messageOf,
  PartialStateError,
  UnimplementedError,
} from "./errors.ts";

type Handler = Exclude<keyof host.Provider, "version" | "schema" | "close">;

/** Runs `work` with `@pulumi/pulumi` set up for one Construct or Call. */
export type Deployment = <T>(work: () => T | Promise<T>) => Promise<T>;

/**
 * A provider with the host's guarantees around each call, and no transport: the gRPC service and
 * the test kit both drive it. Its errors and failures are free of secrets.
 */
export class Session {
  readonly calls: Calls;

  constructor(
    readonly provider: host.Provider,
    sink: LogSink | Calls,
  ) {
    this.calls = sink instanceof Calls ? sink : new Calls(sink);
  }

  schema(): Promise<string> {
    return this.calls.run({}, () => this.provider.schema(), redactError);
  }

  parameterize(request: host.ParameterizeRequest): Promise<{ name: string; version: string }> {
    return this.#run("parameterize", {}, (handler, { context }) => handler(request, context));
  }

  checkConfig(request: host.CheckRequest): Promise<host.CheckResult> {
    return this.#check("checkConfig", request);
  }

  check(request: host.CheckRequest): Promise<host.CheckResult> {
    return this.#check("check", request);
  }

  diffConfig(request: host.DiffRequest): Promise<host.DiffResult> {
    return this.#run("diffConfig", about(request), (handler, { context }) =>
      handler(request, context),
    );
  }

  diff(request: host.DiffRequest): Promise<host.DiffResult> {
    return this.#run("diff", about(request), (handler, { context }) => handler(request, context));
  }

  configure(config: Properties): Promise<void> {
    const options = { values: [config], lasting: true };
    return this.calls.run(
      options,
      ({ context }) => this.provider.configure?.(config, context),
      redactError,
    );
  }

  create(request: host.CreateRequest): Promise<host.CreateResult> {
    return this.#run("create", about(request), async (handler, call) => {
      const { id, state } = await keepingPartialSecrets(request.inputs, () =>
        handler(request, call.context),
      );
      if (!id && !request.preview) throw new Error(`Creating ${request.type} gave no id.`);
      const result = { id, state: settle({ id, state }, [request.inputs], request.preview) };
      call.context.conceal(result.state);
      if (id && call.redact(id) !== id) {
        call.context.log.warn(
          "This resource's id holds a secret, and Pulumi stores ids unencrypted.",
        );
      }
      return result;
    });
  }

  read(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const stored = request.inputs ?? {};
    return this.#run("read", about(request), async (handler, { context }) => {
      const result = await keepingPartialSecrets(
        stored,
        () => handler(request, context),
        request.state,
      );
      if (!result) return undefined;
      // An empty id would make the engine forget a resource that exists.
      const id = result.id || request.id;
      const state = settle({ id, state: result.state }, [stored, request.state], false);
      return { id, state, inputs: result.inputs && keepSecrets(result.inputs, stored) };
    });
  }

  update(request: host.UpdateRequest): Promise<host.UpdateResult> {
    return this.#run("update", about(request), async (handler, { context }) => {
      const { state } = await keepingPartialSecrets(
        request.inputs,
        () => handler(request, context),
        request.state,
      );
      return { state: settle({ id: request.id, state }, [request.inputs], request.preview) };
    });
  }

  delete(request: host.DeleteRequest): Promise<void> {
    return this.#run("delete", about(request), (handler, { context }) => handler(request, context));
  }

  invoke(request: host.InvokeRequest): Promise<host.InvokeResult> {
    return this.#run("invoke", { values: [request.args] }, async (handler, call) => {
      const { result, failures } = await handler(request, call.context);
      return {
        result: keepSecrets(result, request.args),
        failures: redactFailures(failures, call),
      };
    });
  }

  /** The options are made inside the deployment, because they hold its resources. */
  construct(
    request: Omit<host.ConstructRequest, "options">,
    options: () => host.ConstructRequest["options"],
    deployment: Deployment,
    secretConfig: Properties = {},
  ): Promise<host.ConstructResult> {
    const values = [request.inputs, secretConfig];
    return this.#run("construct", { values, interruptible: true }, (handler, { context }) =>
      deployment(() => handler({ ...request, options: options() }, context)),
    );
  }

  call(
    request: host.InvokeRequest,
    deployment: Deployment,
    secretConfig: Properties = {},
  ): Promise<host.InvokeResult> {
    const values = [request.args, secretConfig];
    return this.#run("call", { values, interruptible: true }, async (handler, call) => {
      const { result, failures } = await deployment(() => handler(request, call.context));
      return { result, failures: redactFailures(failures, call) };
    });
  }

  #check(name: "check" | "checkConfig", request: host.CheckRequest): Promise<host.CheckResult> {
    const options = { ...about(request), lasting: name === "checkConfig" };
    return this.#run(name, options, async (handler, call) => {
      const { inputs, failures } = await handler(request, call.context);
      call.context.conceal(inputs);
      return {
        inputs: keepSecrets(inputs, request.inputs),
        failures: redactFailures(failures, call),
      };
    });
  }

  async #run<Name extends Handler, T>(
    name: Name,
    options: CallOptions,
    work: (handler: NonNullable<host.Provider[Name]>, call: Call) => T | Promise<T>,
  ): Promise<T> {
    const handler = this.provider[name]?.bind(this.provider) as host.Provider[Name];
    if (!handler) throw new UnimplementedError(`This provider has no ${name}.`);
    return this.calls.run(options, (call) => work(handler, call), redactError);
  }
}

function about(request: host.ResourceRequest & Partial<host.UpdateRequest>): CallOptions {
  const { urn, inputs, oldInputs, state, timeoutSeconds } = request;
  return { urn, values: [inputs, oldInputs, state], timeoutSeconds };
}

/** Marks in `result` whatever is secret at the same path in a source. */
function keepSecrets(result: Properties, ...sources: Properties[]): Properties {
  const secrets = sources
    .flatMap((source) => removeMarks(source).marks)
    .filter(({ secret }) => secret);
  return restoreMarks(result, secrets);
}

/** The state to store. One that cannot be stored still records that the resource exists. */
function settle(
  { id, state }: host.CreateResult,
  sources: Properties[],
  preview: boolean,
): Properties {
  const kept = keepSecrets(state, ...sources);
  if (preview || !containsUnknown(kept)) return kept;
  const keys = Object.keys(kept).filter((key) => containsUnknown(kept[key] ?? null));
  throw new PartialStateError(`The provider left ${keys.join(", ")} unknown outside a preview.`, {
    id,
    state: withoutUnknowns(kept),
  });
}

function withoutUnknowns(state: Properties): Properties {
  return walk(state, (node, _path, descend) =>
    isUnknown(node) ? null : descend(node),
  ) as Properties;
}

async function keepingPartialSecrets<T>(
  inputs: Properties,
  work: () => T | Promise<T>,
  oldState: Properties = {},
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const partial = asHostError(error);
    if (partial?.kind !== "partial-state") throw error;
    const { resource } = partial;
    throw new PartialStateError(partial.message, {
      id: resource.id,
      state: withoutUnknowns(keepSecrets(resource.state, inputs, oldState)),
      inputs: resource.inputs && keepSecrets(resource.inputs, inputs),
    });
  }
}

function redactFailures(failures: readonly host.Failure[] | undefined, call: Call): host.Failure[] {
  return (failures ?? []).map(({ path, reason }) => ({ path, reason: call.redact(reason) }));
}

/** A new error, since the stack and the cause of the old one may hold a secret too. */
function redactError(error: unknown, call: Call): Error {
  const known = asHostError(error);
  if (known?.kind === "partial-state") {
    call.context.conceal(known.resource.state);
    return new PartialStateError(call.redact(known.message), known.resource);
  }
  if (known?.kind === "invalid-inputs")
    return new InvalidInputsError(redactFailures(known.failures, call));
  return known ?? new Error(call.redact(messageOf(error)));
}
