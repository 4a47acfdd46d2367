import type { MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { encodeProperties } from "@corbel/marshal";
import type { Properties } from "@corbel/values";
import type { ResourceProvider } from "../gen/host_pb.ts";
import type { Calls } from "./calls.ts";
import type { EngineLink } from "./engine-link.ts";
import { listReplies } from "./listing.ts";
import type { Session } from "./session.ts";
import * as wire from "./wire.ts";

type Methods = (typeof ResourceProvider)["method"];

type Reply<Name extends keyof Methods> = MessageInitShape<Methods[Name]["output"]>;

export type Service = {
  [Name in keyof Methods]: (
    call: MessageShape<Methods[Name]["input"]>,
  ) => Promise<
    Methods[Name]["methodKind"] extends "unary" ? Reply<Name> : AsyncIterable<Reply<Name>>
  >;
};

const ACCEPTED = { secrets: true, resourceReferences: true, outputValues: true, autonaming: true };

type EarlyMethod = "handshake" | "attach" | "cancel";

/** The RPCs that are answered whether or not the provider has loaded. */
export function createEarlyService(
  calls: Calls,
  engine: EngineLink,
  endRun: () => Promise<void>,
): Pick<Service, EarlyMethod> {
  return {
    async handshake({ address }) {
      engine.connect(address);
      return ACCEPTED;
    },
    async attach({ text }) {
      engine.connect(text);
      return {};
    },
    async cancel() {
      calls.abortAll("The engine cancelled the operation.");
      await endRun();
      return {};
    },
  };
}

/** Every other RPC, from its request message to its reply. */
export function createService(session: Session, engine: EngineLink): Omit<Service, EarlyMethod> {
  const encode = (properties: Properties): Uint8Array =>
    encodeProperties(properties, engine.features);

  const check =
    (name: "check" | "checkConfig"): Service["check"] =>
    async (call) => {
      const { inputs, failures } = await session[name](wire.checkRequest(call));
      return { properties: encode(inputs), failures: wire.failureList(failures) };
    };

  return {
    getPluginInfo: async () => ({ text: session.provider.version }),
    async getSchema({ formatVersion }) {
      if (formatVersion !== 0) throw new Error(`There is no schema format ${formatVersion}.`);
      return { text: await session.schema() };
    },
    parameterize: ({ stored, arguments: given }) =>
      session.parameterize(stored ?? { args: given?.args ?? [] }),
    getMapping: ({ key, provider }) => session.mapping(key, provider),
    getMappings: async ({ text }) => ({
      providers: session.provider.mappings?.(text).map(({ provider }) => provider),
    }),

    checkConfig: check("checkConfig"),
    diffConfig: async (call) => wire.diffReply(await session.diffConfig(wire.diffRequest(call))),
    async configure({ config, secrets, resourceReferences }) {
      engine.features = { ...engine.features, secrets, resourceReferences };
      await session.configure(wire.decode(config));
      return { ...ACCEPTED, previews: true };
    },

    check: check("check"),
    diff: async (call) => wire.diffReply(await session.diff(wire.diffRequest(call))),
    async create({ urn, inputs, preview, timeoutSeconds }) {
      const { id, state } = await session.create({
        ...wire.resourceOf(urn),
        inputs: wire.decode(inputs),
        preview,
        timeoutSeconds: timeoutSeconds || undefined,
      });
      return { id, state: encode(state) };
    },
    async read({ urn, id, state, inputs, timeoutSeconds }) {
      const found = await session.read({
        ...wire.resourceOf(urn),
        id,
        state: wire.decode(state),
        inputs: inputs && wire.decode(inputs),
        timeoutSeconds: timeoutSeconds || undefined,
      });
      if (!found) return {};
      return {
        id: found.id,
        state: encode(found.state),
        inputs: found.inputs && encode(found.inputs),
      };
    },
    async update(call) {
      const { state } = await session.update({
        ...wire.diffRequest(call),
        preview: call.preview,
        timeoutSeconds: call.timeoutSeconds || undefined,
      });
      return { state: encode(state) };
    },
    async delete({ urn, id, state, oldInputs, timeoutSeconds, statusAddress }) {
      const request = {
        ...wire.resourceOf(urn),
        id,
        state: wire.decode(state),
        oldInputs: oldInputs && wire.decode(oldInputs),
        timeoutSeconds: timeoutSeconds || undefined,
      };
      await session.delete(request, { inDeployment: statusAddress !== "" });
      return {};
    },
    list: async (call) => listReplies(session, call),

    async invoke({ token, args, preview }) {
      const { result, failures } = await session.invoke({
        token,
        args: wire.decode(args),
        dependencies: {},
        preview,
      });
      return { properties: encode(result), failures: wire.failureList(failures) };
    },
    async construct(call) {
      const { componentOptions, deploymentOf } = await import("./component-options.ts");
      const { type, name, preview, outputValues } = call;
      const { urn, state } = await session.construct(
        {
          type,
          name,
          preview,
          inputs: wire.decode(call.inputs),
          dependencies: wire.dependencyLists(call.inputDependencies),
        },
        () => componentOptions(call),
        deploymentOf(call, engine.address),
        wire.secretConfig(call),
      );
      return {
        urn,
        state: encodeProperties(state, { ...engine.features, outputValues }),
        dependencies: wire.dependencyEntries(state),
      };
    },
    async call(call) {
      const { token, preview, outputValues } = call;
      const request = {
        token,
        preview,
        args: wire.decode(call.args),
        dependencies: wire.dependencyLists(call.argDependencies),
      };
      const { result, failures } = session.provider.plainCall
        ? await session.plainCall(request)
        : await session.call(
            request,
            (await import("./pulumi-runtime.ts")).deploymentOf(call, engine.address),
            wire.secretConfig(call),
          );
      return {
        result: encodeProperties(result, { ...engine.features, outputValues }),
        dependencies: wire.dependencyEntries(result),
        failures: wire.failureList(failures),
      };
    },
  };
}
