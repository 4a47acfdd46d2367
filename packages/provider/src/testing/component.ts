// This file loads when a test first runs a component, and @pulumi/pulumi with it.
import { create } from "@bufbuild/protobuf";
import { type JsonObject, propertiesFromJson } from "@corbel/marshal";
import { toPulumi } from "@corbel/marshal/pulumi";
import { type Properties, resourceReference } from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import { allMembers, type ProviderModel } from "../authoring/model.ts";
import { withoutHeader } from "../authoring/serving/stored-state.ts";
import { ConstructCallSchema } from "../gen/host_pb.ts";
import type { ConstructResult } from "../host/contract.ts";
import { deploymentOf } from "../host/pulumi-runtime.ts";
import type { Deployment, Session } from "../host/session.ts";
import type { Child, ConstructOptions } from "./component-api.ts";
import { overWire, refuseFailures } from "./given.ts";
import { DrivenResource } from "./resource.ts";

/** The parts of a RegisterResource request that Pulumi's mocks do not pass on whole. */
interface Registration {
  getObject(): { toJavaScript(): JsonObject } | undefined;
  getDependenciesList(): string[];
  getRemote(): boolean;
}

interface Completion {
  getUrn(): string;
  getOutputs(): { toJavaScript(): JsonObject } | undefined;
}

interface MockMonitor {
  readonly resources: Map<string, unknown>;
  registerResource(request: Registration, reply: unknown): void;
}

/** A component and everything beneath it, in an imaginary stack. */
export class DrivenComponent {
  readonly children: Child[] = [];
  readonly #made: DrivenResource<unknown>[] = [];
  readonly #failures: unknown[] = [];
  /** What a reference to each resource resolves to. */
  readonly #resources = new Map<string, unknown>();

  constructor(
    private readonly session: Session,
    private readonly model: ProviderModel,
    private readonly options: ConstructOptions,
  ) {}

  construct(type: string, name: string, inputs: Properties, listed = {}): Promise<ConstructResult> {
    const request = {
      type,
      name,
      inputs,
      dependencies: listed,
      preview: this.options.preview ?? false,
    };
    return this.#run(
      (deployment) => this.session.construct(request, () => ({}), deployment),
      `${type}::${name}`,
    );
  }

  async call(token: string, urn: string, inputs: Properties): Promise<Properties> {
    const args = { ...inputs, __self__: resourceReference({ urn }) };
    const request = { token, args, dependencies: {}, preview: this.options.preview ?? false };
    const { result, failures } = await this.#run((deployment) =>
      this.session.call(request, deployment),
    );
    refuseFailures(failures);
    return result;
  }

  async destroy(): Promise<void> {
    for (const resource of this.#made.splice(0).reverse()) await resource.destroy();
  }

  async #run<T>(call: (deployment: Deployment) => Promise<T>, self?: string): Promise<T> {
    const { preview, stackConfig: config } = this.options;
    const isolated = deploymentOf(create(ConstructCallSchema, { config, preview }), "");
    const result = call((work, redact) =>
      isolated(() => this.#mockEngine(self).then(work), redact),
    );
    await Promise.allSettled([result]);
    // A child's failure explains whatever went wrong after it.
    if (this.#failures.length > 0) throw this.#failures.splice(0)[0];
    return result;
  }

  async #mockEngine(self: string | undefined): Promise<void> {
    let registration: Registration | undefined;
    // A rejection would be left unhandled inside the SDK, so failures are kept for later.
    const keep = (error: unknown): undefined => void this.#failures.push(error);
    const mocks: pulumi.runtime.Mocks = {
      newResource: async ({ type, name, inputs, id }) => {
        const request = registration;
        const child = {
          type,
          name,
          inputs: request ? propertiesFromJson(request.getObject()?.toJavaScript() ?? {}) : inputs,
          dependencies: request?.getDependenciesList() ?? [],
        };
        if (`${type}::${name}` === self) return { id, state: {} };
        const made = await this.#child(child, request?.getRemote() ?? false).catch(keep);
        return { id: id || made?.id, state: toPulumi(made?.state ?? {}) as object };
      },
      call: async (request) => (await this.#invoke(request).catch(keep)) ?? {},
    };
    await pulumi.runtime.setMocks(mocks, "test", "test", this.options.preview);
    const monitor = pulumi.runtime.getMonitor() as unknown as MockMonitor;
    const register = monitor.registerResource.bind(monitor);
    Object.assign(monitor, {
      resources: this.#resources,
      registerResource(request: Registration, reply: unknown): void {
        registration = request;
        register(request, reply);
        registration = undefined;
      },
      registerResourceOutputs: (
        request: Completion,
        reply: (error: null, empty: object) => void,
      ) => {
        const urn = request.getUrn();
        this.#resources.set(urn, {
          urn,
          id: null,
          state: request.getOutputs()?.toJavaScript() ?? {},
        });
        reply(null, {});
      },
      close() {},
    });
  }

  async #child(child: Child, remote: boolean): Promise<{ id?: string; state: Properties }> {
    const { type, name, inputs } = child;
    const { preview, mockResource } = this.options;
    this.children.push(child);
    const mocked = await mockResource?.(child);
    const kind = mocked
      ? undefined
      : allMembers(this.model).find(({ token }) => token === type)?.kind;
    if (kind === "component" && remote) return this.construct(type, name, inputs);
    if (kind !== "resource") {
      return { id: preview ? "" : `${name}-id`, state: { ...inputs, ...overWire(mocked ?? {}) } };
    }
    const resource = new DrivenResource<Properties>(this.session, type, name);
    this.#made.push(resource);
    const { id, outputs } = await resource.register(inputs, preview ?? false);
    return { id, state: withoutHeader(outputs) };
  }

  async #invoke({ token, inputs }: pulumi.runtime.MockCallArgs): Promise<object> {
    const result = await this.options.mockFunction?.({ token, inputs });
    if (!result)
      throw new Error(`The component calls ${token}. Give its result with \`mockFunction\`.`);
    return result;
  }
}
