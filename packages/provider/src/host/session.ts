import { containsUnknown, type Properties } from "@corbel/values";
import { type Call, type CallOptions, Calls, type LogSink } from "./calls.ts";
import type * as host from "./contract.ts";
import { withValidPaths, withVersionChange } from "./diffs.ts";
import { asSecrets } from "./early-config.ts";
import { asHostError, PartialStateError, UnimplementedError } from "./errors.ts";
import { redactError, redactFailures } from "./redaction.ts";
import { ReplacementGuard } from "./replacement/guard.ts";
import { type Given, SecretCopies } from "./secret-copies.ts";
import { finalState, keepSecrets, type Recording, withRecord } from "./stored-state.ts";

type Handler = Exclude<keyof host.Provider, "version" | "schema" | "mappings" | "endRun" | "close">;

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
  #guard: ReplacementGuard;
  #copies = new SecretCopies();
  /** Why each half-made resource failed. After retries, the engine shows only the last error. */
  readonly #failedCreates = new Map<string, string>();

  constructor(
    readonly provider: host.Provider,
    sink: LogSink | Calls,
  ) {
    this.calls = sink instanceof Calls ? sink : new Calls(sink);
    this.#guard = new ReplacementGuard(provider);
  }

  schema(): Promise<string> {
    return this.calls.run({}, () => this.provider.schema(), redactError);
  }

  parameterize(request: host.ParameterizeRequest): Promise<{ name: string; version: string }> {
    return this.#run("parameterize", {}, (handler, { context }) => handler(request, context));
  }

  /** An engine that names no provider means the only one. */
  async mapping(key: string, name: string): Promise<{ provider?: string; data?: string }> {
    const found = this.provider.mappings?.(key).find(({ provider }) => !name || provider === name);
    if (!found) return {};
    const data = await this.calls.run({}, () => found.data(), redactError);
    return { provider: found.provider, data };
  }

  checkConfig(request: host.CheckRequest): Promise<host.CheckResult> {
    return this.#check("checkConfig", request, { ...aboutConfig(request), lasting: true });
  }

  async check(request: host.CheckRequest): Promise<host.CheckResult> {
    const checked = await this.#check("check", request, about(request));
    this.#guard.memory.checked(request, checked.inputs);
    return checked;
  }

  diffConfig(request: host.DiffRequest): Promise<host.DiffResult> {
    // Configure forgets this. After it, the engine only compares this instance with another.
    this.#guard.takesOver = true;
    return this.#run("diffConfig", aboutConfig(request), async (handler, { context }) =>
      withVersionChange(await handler(withValidPaths(request), context), request),
    );
  }

  diff(request: host.DiffRequest): Promise<host.DiffResult> {
    // Noted first, since the engine has a default for a provider with no diff.
    this.#guard.memory.compared(request);
    return this.#run("diff", this.#aboutChange(request), async (handler, { context }) =>
      this.#guard.ordered(await handler(withValidPaths(request), context), request, context.log),
    );
  }

  configure(config: Properties): Promise<void> {
    // An attached plugin serves one run after another, and each begins with this call.
    this.#guard = new ReplacementGuard(this.provider);
    this.#failedCreates.clear();
    return this.calls.run(
      { values: [config], lasting: true },
      async ({ context, secrets }) => {
        this.calls.configured();
        await this.provider.configure?.(config, context);
        // These include the settings as the provider has marked them, with their defaults.
        this.#copies = new SecretCopies(secrets.values);
      },
      redactError,
    );
  }

  create(request: host.CreateRequest): Promise<host.CreateResult> {
    const { inputs, preview, type } = request;
    const recording = { inputs, sources: [inputs], request };
    const options = { ...about(request), checkpoints: !preview, recording };
    const creating = this.#run("create", options, async (handler, call) => {
      const result = await handler(request, call.context);
      const { id } = result;
      if (preview)
        return { id, state: this.#secure(keepSecrets(result.state, inputs), request, call) };
      if (!id) throw new Error(`Creating ${type} gave no id.`);
      const made = finalState(result, inputs);
      call.context.conceal(made);
      const { state, isInId } = this.#copies.markCreated(id, made, request);
      if (isInId) {
        call.context.log.warn(
          "This resource's id holds a secret, and Pulumi stores ids unencrypted.",
        );
      }
      this.#guard.memory.created(request, { id, inputs, state });
      return { id, state };
    });
    return creating.catch((error) => {
      const known = asHostError(error);
      if (known?.kind === "partial-state") {
        this.#guard.memory.created(request, { ...known.resource, inputs });
        this.#failedCreates.set(request.urn, known.message);
      }
      throw error;
    });
  }

  read(request: host.ReadRequest): Promise<host.ReadResult | undefined> {
    const { inputs = {}, state } = request;
    const options = { ...about(request), recording: { inputs, sources: [inputs, state], request } };
    return this.#run("read", options, async (handler, call) => {
      const found = await handler(request, call.context);
      if (!found) return undefined;
      // An ordinary error leaves the old record, which is better than a part of the new one.
      if (containsUnknown(found.state)) throw new Error(`Reading ${request.type} gave an unknown.`);
      const outputs = keepSecrets(found.state, inputs, state);
      const read = found.inputs && keepSecrets(found.inputs, inputs);
      // An import has no secret inputs but those that it finds.
      const given = { ...request, oldInputs: read };
      call.context.conceal(read ?? null);
      return {
        // An empty id would make the engine forget a resource that exists.
        id: found.id || request.id,
        state: this.#secure(outputs, given, call),
        inputs: read && this.#copies.mark(read, given, outputs),
      };
    });
  }

  update(request: host.UpdateRequest): Promise<host.UpdateResult> {
    const { id, inputs, oldInputs = inputs, preview } = request;
    // After a failure the old inputs stay, so that the next update sees the change again.
    const recording = { inputs: oldInputs, sources: [inputs, request.state], request };
    const options = { ...this.#aboutChange(request), checkpoints: !preview, recording };
    const updating = this.#run("update", options, async (handler, call) => {
      const result = await handler(withValidPaths(request), call.context);
      if (preview) return { state: this.#secure(keepSecrets(result.state, inputs), request, call) };
      const state = this.#secure(finalState({ id, state: result.state }, inputs), request, call);
      this.#guard.memory.updated(request, { id, inputs, state });
      this.#failedCreates.delete(request.urn);
      return { state };
    });
    return updating.catch((error) => {
      const [known, cause] = [asHostError(error), this.#failedCreates.get(request.urn)];
      if (known?.kind !== "partial-state" || !cause || known.message.includes(cause)) throw error;
      throw new PartialStateError(
        `${known.message}\nIts create failed with: ${cause}`,
        known.resource,
      );
    });
  }

  /** `inDeployment` says that the caller is the engine, in the middle of a run. */
  delete(request: host.DeleteRequest, { inDeployment = false } = {}): Promise<void> {
    return this.#run("delete", about(request), (_handler, { context }) =>
      this.#guard.delete(request, context, inDeployment),
    );
  }

  /** Gives each object to `take`, until that returns false. */
  list(request: host.ListRequest, take: (found: host.Listed) => Promise<boolean>): Promise<void> {
    return this.#run("list", { values: [request.query] }, async (handler, { context }) => {
      for await (const found of handler(request, context)) if (!(await take(found))) return;
    });
  }

  invoke(request: host.InvokeRequest): Promise<host.InvokeResult> {
    return this.#run("invoke", { values: [request.args] }, async (handler, call) => {
      const { result, failures } = await handler(request, call.context);
      // With no Check before a function, only the provider has marked its arguments' secret fields.
      const given = { inputs: call.secrets.values.at(-1), oldInputs: [...call.secrets.values] };
      return {
        result: this.#secure(keepSecrets(result, request.args), given, call),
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
      deployment(() => handler({ ...request, options: options() }, call.context), call.redact),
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
        call.redact,
      );
      return { result, failures: redactFailures(failures, call) };
    });
  }

  plainCall(request: host.InvokeRequest): Promise<host.InvokeResult> {
    return this.#run("plainCall", { values: [request.args] }, async (handler, call) => {
      const { result, failures } = await handler(request, call.context);
      return { result, failures: redactFailures(failures, call) };
    });
  }

  #check(
    name: "check" | "checkConfig",
    request: host.CheckRequest,
    options: CallOptions,
  ): Promise<host.CheckResult> {
    return this.#run(name, options, async (handler, call) => {
      const { inputs, failures } = await handler(request, call.context);
      call.context.conceal(inputs);
      return {
        inputs: keepSecrets(inputs, request.inputs),
        failures: redactFailures(failures, call),
      };
    });
  }

  /** Keeps new outputs' secrets out of later messages, and marks the copies among them. */
  #secure(outputs: Properties, given: Given, call: Call): Properties {
    call.context.conceal(outputs);
    return this.#copies.mark(outputs, given);
  }

  #aboutChange(request: host.DiffRequest): CallOptions {
    const hasExposedCopy = (outputs: Properties) => this.#copies.isExposed(request, outputs);
    return { ...about(request), hasExposedCopy };
  }

  async #run<Name extends Handler, T>(
    name: Name,
    options: CallOptions & { readonly recording?: Recording & { readonly request: Given } },
    work: (handler: NonNullable<host.Provider[Name]>, call: Call) => T | Promise<T>,
  ): Promise<T> {
    const handler = this.provider[name]?.bind(this.provider) as host.Provider[Name];
    if (!handler) throw new UnimplementedError(`This provider has no ${name}.`);
    const { recording } = options;
    return this.calls.run(
      options,
      (call) => work(handler, call),
      (error, call) => {
        if (!recording) return redactError(error, call);
        const secure = (state: Properties) => this.#secure(state, recording.request, call);
        return redactError(withRecord(error, call.lastCheckpoint, recording, secure), call);
      },
    );
  }
}

function about(request: host.ResourceRequest & Partial<host.UpdateRequest>): CallOptions {
  const { urn, inputs, oldInputs, state, timeoutSeconds } = request;
  return { urn, values: [inputs, oldInputs, state], timeoutSeconds };
}

function aboutConfig(request: host.ResourceRequest & Partial<host.DiffRequest>): CallOptions {
  const { inputs, oldInputs, state } = request;
  return { ...about(request), suspects: [inputs, oldInputs, state].map(asSecrets) };
}
