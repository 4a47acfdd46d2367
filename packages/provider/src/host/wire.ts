// Conversions between the host's requests and results, and the protocol's messages.
import type { MessageInitShape } from "@bufbuild/protobuf";
import { decodeProperties, propertyDependencies } from "@corbel/marshal";
import {
  AUTONAMING_MODES,
  formatPropertyPath,
  type Properties,
  parseUrn,
  secret,
} from "@corbel/values";
import type * as pb from "../gen/host_pb.ts";
import type * as host from "./contract.ts";

export function decode(bytes: Uint8Array | undefined): Properties {
  return bytes ? decodeProperties(bytes) : {};
}

export function resourceOf(urn: string): host.ResourceRequest {
  return { urn, ...parseUrn(urn) };
}

export function checkRequest({
  urn,
  inputs,
  oldInputs,
  randomSeed,
  autonaming,
}: pb.CheckCall): host.CheckRequest {
  return {
    ...resourceOf(urn),
    inputs: decode(inputs),
    oldInputs: decode(oldInputs),
    randomSeed,
    autonaming: autonaming && {
      mode: AUTONAMING_MODES[autonaming.mode] ?? "propose",
      proposedName: autonaming.proposedName,
    },
  };
}

export function diffRequest(call: pb.DiffCall | pb.UpdateCall): host.DiffRequest {
  return {
    ...resourceOf(call.urn),
    id: call.id,
    state: decode(call.state),
    inputs: decode(call.inputs),
    oldInputs: call.oldInputs && decode(call.oldInputs),
    ignoreChanges: call.ignoreChanges,
  };
}

const CHANGE_KINDS = { add: 0, delete: 2, update: 4 };
const VERDICTS = { unknown: 0, same: 1, changed: 2 };

export function diffReply({
  changes,
  deleteBeforeReplace,
  unknown,
}: host.DiffResult): MessageInitShape<typeof pb.DiffReplySchema> {
  if (unknown && changes.length === 0) return { verdict: VERDICTS.unknown, deleteBeforeReplace };
  // A replacement needs some key. An update must have none, or `replaceOnChanges: ["*"]` matches it.
  const named = changes.flatMap((change) => {
    if (change.path.length > 0) return change;
    return change.replace ? { ...change, path: ["__meta"] } : [];
  });
  const keys = (list: host.Change[]): string[] => [
    ...new Set(list.map(({ path }) => String(path[0]))),
  ];
  return {
    verdict: changes.length > 0 ? VERDICTS.changed : VERDICTS.same,
    changedKeys: keys(named),
    replacingKeys: keys(named.filter(({ replace }) => replace)),
    deleteBeforeReplace,
    isDetailed: true,
    changes: named.map(({ path, kind, replace, againstInputs }) => ({
      path: formatPropertyPath(path),
      change: { kind: CHANGE_KINDS[kind] + (replace ? 1 : 0), againstInputs },
    })),
  };
}

export function failureList(
  failures: readonly host.Failure[] = [],
): { property: string; reason: string }[] {
  return failures.map(({ path, reason }) => ({ property: formatPropertyPath(path), reason }));
}

export function dependencyLists(entries: readonly pb.Dependencies[]): host.DependencyLists {
  return Object.fromEntries(entries.map(({ property, list }) => [property, list?.urns ?? []]));
}

export function dependencyEntries(
  properties: Properties,
): MessageInitShape<typeof pb.DependenciesSchema>[] {
  return [...propertyDependencies(properties)].map(([property, urns]) => ({
    property,
    list: { urns: [...urns] },
  }));
}

export function secretConfig({
  config,
  secretConfigKeys,
}: pb.ConstructCall | pb.MethodCall): Properties {
  return Object.fromEntries(secretConfigKeys.map((key) => [key, secret(config[key] ?? "")]));
}
