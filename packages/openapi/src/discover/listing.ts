import type { Endpoint } from "../document/endpoint.ts";
import { isPlaceholder, routeOf } from "../document/paths.ts";
import type { Service } from "../document/service.ts";
import { BrokenReference } from "../unusable.ts";
import { tokenOf } from "./filter.ts";
import { type Members, writesOf } from "./members.ts";

/** What was found in a document. An operation is written `POST /things`, as the document has it. */
export interface Listing {
  readonly resources: readonly {
    readonly token: string;
    readonly create: string;
    readonly read: string;
    readonly update: string | null;
    readonly delete: string | null;
  }[];
  readonly functions: readonly { readonly token: string; readonly call: string }[];
  /** Each write that no resource uses, and each GET or path that a broken reference has cost. */
  readonly skipped: readonly { readonly operation: string; readonly reason: string }[];
}

/** Accounts for every write of a document. */
export function listingOf(service: Service, members: Members, packageName: string): Listing {
  const plans = [...members.resources].sort(([a], [b]) => (a < b ? -1 : 1));
  const used = new Set(plans.flatMap(([, { plan }]) => writesOf(plan)));
  const owners = new Map(plans.map(([name, { plan }]) => [plan.route, name]));

  function reasonFor(write: Endpoint): string {
    const owner = owners.get(routeOf(write.segments));
    const tried = members.reasons.get(write)?.message;
    if (owner !== undefined)
      return `${owner} uses another operation at this path. To use this one, name it in the config.`;
    if (tried !== undefined) return tried;
    return isPlaceholder(write.segments.at(-1))
      ? "No operation was found that creates what it deletes."
      : "It deletes no single object that another operation creates.";
  }

  const isListed = (one: Endpoint): boolean =>
    one.method === "GET" ? members.reasons.get(one) instanceof BrokenReference : !used.has(one);
  return {
    resources: plans.map(([name, { plan }]) => ({
      token: tokenOf(packageName, name),
      create: plan.create.key,
      read: plan.read.key,
      update: plan.update?.key ?? null,
      delete: plan.delete?.key ?? null,
    })),
    functions: [...members.functions].map(([name, { call }]) => ({
      token: tokenOf(packageName, name),
      call: call.key,
    })),
    skipped: [
      ...[...service.endpoints.values()]
        .filter(isListed)
        .map((one) => ({ operation: one.key, reason: reasonFor(one) })),
      ...[...service.brokenPaths].map(([path, { message }]) => ({
        operation: `* ${path}`,
        reason: message,
      })),
    ],
  };
}
