import { didYouMean } from "@corbel/diagnostics";
import { toPlain, validate } from "@corbel/input-types";
import type { PackageSpec } from "@corbel/schema";
import { containsUnknown, type Properties } from "@corbel/values";
import type { Context, Provider, ResourceRequest } from "../../host/contract.ts";
import type { ConfiguredContext } from "../api/context.ts";
import { allMembers, type MemberModel, type ProviderModel, sharingSecrets } from "../model.ts";
import type { Scope } from "./component.ts";
import { checkConfig, diffConfig, resolveConfig } from "./config.ts";
import { list } from "./listing.ts";
import { checkResult, failuresOf, withoutInternal, withSecretsOf } from "./properties.ts";
import { ResourceCall } from "./resource.ts";
import { isIncomplete } from "./stored-state.ts";
import { explaining } from "./thrown.ts";

interface Configured extends Pick<ConfiguredContext, "config" | "client"> {
  /** The config with its secrets still marked. */
  readonly marked: Properties;
}

/** The calls that await one of the author's handlers. */
const RUN_HANDLERS = [
  "configure",
  "check",
  "diff",
  "create",
  "read",
  "update",
  "delete",
  "invoke",
  "construct",
  "call",
] as const;

/** Answers the host's calls from a model. Each provider instance has its own config and client. */
export function createProvider(model: ProviderModel, schema: () => PackageSpec): Provider {
  const { registry, handlers } = model;
  const members = new Map<string, MemberModel>();
  let configured: Configured | undefined;

  function add(defined: MemberModel): void {
    const member = defined.kind === "resource" ? sharingSecrets(defined) : defined;
    members.set(member.token, member);
    // Stored resources keep their old token until a program names them again.
    for (const alias of "aliases" in member ? member.aliases : []) {
      if (!members.has(alias) && !model.deferred?.has(alias)) members.set(alias, member);
    }
  }
  model.members.forEach(add);

  function find<Kind extends MemberModel["kind"]>(kind: Kind, token: string) {
    if (!members.has(token)) {
      const define = model.deferred?.get(token);
      // Any of the deferred members may have the token as an alias.
      (define ? [define()] : allMembers(model)).forEach(add);
    }
    const member = members.get(token);
    if (member?.kind === kind) return member as Extract<MemberModel, { kind: Kind }>;
    const hint = didYouMean(token, members.keys()) ?? "Is it listed in provider([…])?";
    throw new Error(`Version ${model.version} of ${model.name} has no ${kind} ${token}. ${hint}`);
  }

  function current(): Configured {
    if (!configured) throw new Error("The provider has not been configured.");
    return configured;
  }

  function shared({ signal, log }: Context): ConfiguredContext {
    const { config, client } = current();
    return { config, client, signal, log };
  }

  function scope(context: Context): Scope {
    const { marked, client } = current();
    return { model, config: marked, client, context };
  }

  const resource = ({ type }: ResourceRequest, context: Context): ResourceCall =>
    new ResourceCall(find("resource", type), registry, shared(context), context);

  const provider: Provider = {
    version: model.version,
    schema: () => JSON.stringify(schema()),

    checkConfig(request, { conceal, log }) {
      const checked = checkConfig(model, request);
      conceal(checked.value);
      for (const key of checked.removed) {
        log.warn(
          `Version ${model.version} of ${model.name} has no setting ${key}, and ignores it.`,
        );
      }
      return checked;
    },
    diffConfig: (request) => diffConfig(model, request),
    async configure(given, { conceal, signal, log }) {
      const marked = resolveConfig(model, given);
      conceal(marked);
      const config = toPlain(model.config, marked, { registry });
      configured = { marked, config, client: await handlers.configure?.({ config, signal, log }) };
    },
    close: () => configured && handlers.close?.({ client: configured.client }),

    check: (request, context) => resource(request, context).check(request),
    diff: (request, context) => resource(request, context).diff(request),
    create: (request, context) => resource(request, context).create(request),
    read: (request, context) => resource(request, context).read(request),
    update(request, context) {
      // The retry of a failed create is an Update, and a plain error would drop it from the state.
      if (isIncomplete(request.state))
        context.checkpoint?.({ id: request.id, state: request.state });
      return resource(request, context).update(request);
    },
    delete: (request, context) => resource(request, context).delete(request),
    list: (request, context) =>
      list(find("resource", request.token), request, {
        registry,
        shared: shared(context),
        context,
      }),
    lacks: (handler, type) => !find("resource", type).handlers[handler],

    async invoke({ token, args, preview }, context) {
      const member = find("function", token);
      const { value, diagnostics } = validate(member.inputs, withoutInternal(member.inputs, args), {
        registry,
      });
      context.conceal(value);
      if (diagnostics.length > 0 || containsUnknown(value)) {
        return { result: {}, failures: failuresOf(diagnostics) };
      }
      const inputs = toPlain(member.inputs, value, { registry });
      const returned = await member.handlers.invoke({ ...shared(context), inputs, preview });
      return { result: withSecretsOf(value, checkResult(member, returned, registry)) };
    },
    async construct(request, context) {
      const { construct } = await import("./component.ts");
      return construct(find("component", request.type), request, scope(context));
    },
    async call(request, context) {
      const { call } = await import("./component.ts");
      return call(find("method", request.token), request, scope(context));
    },
  };
  const calls = RUN_HANDLERS.map((name) => [name, explaining(provider[name] as () => unknown)]);
  return { ...provider, ...Object.fromEntries(calls) };
}
