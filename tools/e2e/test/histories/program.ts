// A Pulumi program, served to the CLI as its language host. It sends the requests that an SDK would.
//
// An SDK will not do: under `--continue-on-error`, when the delete of a delete-first replacement
// fails, the engine never answers that registration (`DeleteStep.Fail`), and an SDK waits for ever.
import { promisify } from "node:util";
import { message, protoModule } from "@corbel-tools/plugin-client";
import * as grpc from "@grpc/grpc-js";
import type { Options } from "./history.ts";
import { type Kind, pulumiId, type Subject, type Wanted } from "./subjects.ts";

const MODULES = [
  "alias",
  "callback",
  "callback_grpc",
  "language",
  "language_grpc",
  "resource",
  "resource_grpc",
];
const pb = Object.assign({}, ...MODULES.map((name) => protoModule(`${name}_pb`)));

/** One resource of the program. */
export interface Declaration extends Wanted {
  readonly subject: Subject;
  readonly name: string;
  readonly options: Options;
  /** Its earlier names and types, oldest first. */
  readonly aliases: readonly { name: string; kind: Kind }[];
  /** What `pulumi import` found, which stands in for `fields` until the first edit. */
  readonly importedInputs?: Record<string, unknown>;
  readonly importId?: string;
  /** The program also looks the object up, as the resource `OWNER-seen`. */
  readonly get?: { id: string; withState: boolean };
}

export interface Program {
  readonly declarations: readonly Declaration[];
  /** Hears of each resource whose registration has ended. */
  onDone?(owner: string): void;
}

export async function serveProgram({ declarations, onDone }: Program) {
  const server = new grpc.Server();
  const abandon = new Map<string, () => void>();
  let monitor: any;
  const call = (method: string, request: object) =>
    promisify(monitor[method].bind(monitor))(request);
  const component = async (type: string, name: string, parent: string): Promise<string> => {
    const request = message(pb.RegisterResourceRequest, { type, name, parent });
    return (await call("registerResource", request)).getUrn();
  };

  async function run(): Promise<void> {
    const root = await component("pulumi:pulumi:Stack", "e2e-test", "");
    const group = await component("test:index:Group", "group", root);
    const callback = message(pb.Callback, { target: address, token: "retry" });
    await call(
      "registerErrorHook",
      message(pb.RegisterErrorHookRequest, { name: "retry", callback }),
    );
    const ends = declarations.map(async (declared) => {
      const abandoned = new Promise<void>((resolve) => abandon.set(declared.owner, resolve));
      await Promise.race([
        call("registerResource", registration(declared, root, group)),
        abandoned,
      ]);
      onDone?.(declared.owner);
      // The engine reports a failed lookup itself.
      if (declared.get) await call("readResource", lookup(declared, root)).catch(() => {});
    });
    await Promise.all(ends);
  }

  server.addService(pb.LanguageRuntimeService, {
    getRequiredPlugins: (_: any, reply: any) => reply(null, new pb.GetRequiredPluginsResponse()),
    run({ request }: any, reply: any) {
      monitor = new pb.ResourceMonitorClient(
        request.getMonitorAddress(),
        grpc.credentials.createInsecure(),
      );
      run().then(
        () => reply(null, new pb.RunResponse()),
        (error) => reply(null, new pb.RunResponse().setError(String(error))),
      );
    },
  });
  server.addService(pb.CallbacksService, {
    invoke({ request }: any, reply: any) {
      const errors = pb.ErrorHookRequest.deserializeBinary(
        request.getRequest_asU8(),
      ).getErrorsList();
      const answer = new pb.ErrorHookResponse().setRetry(errors.length <= 2);
      reply(null, new pb.CallbackInvokeResponse().setResponse(answer.serializeBinary()));
    },
  });
  const bind = promisify(server.bindAsync.bind(server));
  const address = `127.0.0.1:${await bind("127.0.0.1:0", grpc.ServerCredentials.createInsecure())}`;
  return {
    address,
    /** Stops waiting for the registration of this owner's resource. */
    abandon: (owner: string) => abandon.get(owner)?.(),
    close(): void {
      monitor?.close();
      server.forceShutdown();
    },
  };
}

function registration(declared: Declaration, root: string, group: string): object {
  const { subject, options } = declared;
  const { CustomTimeouts, ResourceHooksBinding } = pb.RegisterResourceRequest;
  const parent = options.relation === "parent" ? group : root;
  const timeout = options.customTimeouts ?? "";
  const inputs = declared.importedInputs ?? subject.inputs(declared);
  return message(pb.RegisterResourceRequest, {
    ...about(declared),
    name: declared.name,
    parent,
    custom: true,
    // JSON drops what is undefined.
    object: JSON.parse(JSON.stringify(inputs)),
    supportsPartialValues: true,
    supportsResultReporting: true,
    aliasSpecs: true,
    aliases: declared.aliases.map(({ name, kind }) => {
      const spec = message(pb.Alias.Spec, { name, type: subject.token(kind), parentUrn: parent });
      return message(pb.Alias, { spec });
    }),
    importId: declared.importId ? pulumiId(subject, declared.owner, declared.importId) : "",
    protect: options.protect === true,
    retainOnDelete: options.retainOnDelete === true,
    deleteBeforeReplace: options.deleteBeforeReplace === true,
    deleteBeforeReplaceDefined: options.deleteBeforeReplace !== undefined,
    ignoreChanges: listOf(options.ignoreChanges),
    replaceOnChanges: listOf(options.replaceOnChanges),
    hideDiffs: listOf(options.hideDiffs),
    customTimeouts: message(CustomTimeouts, { create: timeout, update: timeout, delete: timeout }),
    hooks: message(ResourceHooksBinding, { onError: options.onError ? ["retry"] : [] }),
    dependencies: options.relation === "dependsOn" ? [group] : [],
    deletedWith: options.relation === "deletedWith" ? group : "",
  });
}

function lookup(declared: Declaration, parent: string): object {
  const { subject, owner, get } = declared;
  const id = pulumiId(subject, owner, get!.id);
  const properties = get!.withState ? { owner } : {};
  const fields = { ...about(declared), name: `${owner}-seen`, parent, id, properties };
  return message(pb.ReadResourceRequest, fields);
}

/** What a registration and a lookup have in common. */
function about({ subject, kind, version, options }: Declaration) {
  return {
    type: subject.token(kind),
    version: `${version}.0.0`,
    acceptSecrets: true,
    additionalSecretOutputs: listOf(options.additionalSecretOutputs),
  };
}

function listOf(option: string | undefined): string[] {
  return option === undefined ? [] : [option];
}
