import { containsUnknown, type Properties } from "@corbel/values";
import { type Call, type CallOptions, Calls, type LogSink } from "./calls.ts";
import type * as host from "./contract.ts";
import {
  asHostError,
  InvalidInputsError,
  messageOf,
  PartialStateError,
  UnimplementedError,
} from "./errors.ts";
import { redact } from "./redaction.ts";
import { finalState, keepSecrets, recordingPartialState } from "./stored-state.ts";

type Handler = Exclude<keyof host.Provider, "version" | "schema" | "close">;

/** Runs `work` with `@pulumi/pulumi` set up for one Construct or Call. What it logs passes `redact`. */
export type Deployment = <T>(
  work: () => T | Promise<T>,
  redact: (text: string) => string,
) => Promise<T>;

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
    const { inputs, preview, type } = request;
    return this.#run("create", about(request), (handler, call) =>
      recordingPartialState(inputs, [inputs], async () => {
        const result = await handler(request, call.context);
        const { id } = result;
        if (preview) return { id, state: keepSecrets(result.state, inputs) };
        if (!id) throw new Error(`Creating ${type} gave no id.`);
        const state = finalState(result, inputs);
        call.context.conceal(state);
        if (redact(id, call.values) !== id) {
          call.context.log.warn(
            "This resource's id holds a secret, and Pulumi stores ids unencrypted.",
          );
        }
        return { id, state };
      }),
    );
  }

  read(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const { inputs = {}, state } = request;
    return this.#run("read", about(request), (handler, { context }) =>
      recordingPartialState(inputs, [inputs, state], async () => {
        const found = await handler(request, context);
        if (!found) return undefined;
        // An ordinary error leaves the old record, which is better than a part of the new one.
        if (containsUnknown(found.state))
          throw new Error(`Reading ${request.type} gave an unknown.`);
        return {
          // An empty id would make the engine forget a resource that exists.
          id: found.id || request.id,
          state: keepSecrets(found.state, inputs, state),
          inputs: found.inputs && keepSecrets(found.inputs, inputs),
        };
      }),
    );
  }

  update(request: host.UpdateRequest): Promise<host.UpdateResult> {
    const { id, inputs, oldInputs = inputs, preview } = request;
    return this.#run("update", about(request), (handler, { context }) =>
      // After a failure the old inputs stay, so that the next update sees the change again.
      recordingPartialState(oldInputs, [inputs, request.state], async () => {
        const { state } = await handler(request, context);
        return { state: preview ? keepSecrets(state, inputs) : finalState({ id, state }, inputs) };
      }),
    );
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
    return this.#run("construct", { values, interruptible: true }, (handler, call) =>
      deployment(() => handler({ ...request, options: options() }, call.context), call.redactOwn),
    );
  }

  call(
    request: host.InvokeRequest,
    deployment: Deployment,
    secretConfig: Properties = {},
  ): Promise<host.InvokeResult> {
    const values = [request.args, secretConfig];
    return this.#run("call", { values, interruptible: true }, async (handler, call) => {
      const { result, failures } = await deployment(
        () => handler(request, call.context),
        call.redactOwn,
      );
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
