import type { Emitter, MemberNames, ReferenceNames } from "@corbel/codegen";
import type { Package, Property } from "@corbel/schema";
import { propertiesOf } from "./members.ts";

/** One SDK that the pages show. */
export interface Language extends ReferenceNames {
  /** The emitter's `language`. */
  readonly id: string;
}

/** Asks an emitter for its names. */
export function languageOf(emitter: Emitter, pkg: Package): Language {
  const names = emitter.referenceNames?.(pkg) ?? fromPublicNames(emitter, pkg);
  const { label, fence, config } = names;
  return { id: emitter.language, label, fence, config, of: (member) => names.of(member) };
}

/** Matches each public name to a member by its place in the schema. */
function fromPublicNames(emitter: Emitter, pkg: Package): ReferenceNames {
  const byPlace = new Map<string, string[]>();
  for (const { name, path } of emitter.publicNames(pkg)) {
    const place = JSON.stringify(path);
    if (!byPlace.get(place)?.push(name)) byPlace.set(place, [name]);
  }
  const namesAt = (path: Property["path"]): string[] => byPlace.get(JSON.stringify(path)) ?? [];
  const lastPart = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
  const named = (properties: readonly Property[]) =>
    properties.flatMap((property) =>
      namesAt(property.path)
        .slice(0, 1)
        .map((name) => ({ property, name: lastPart(name) })),
    );
  const namesOf = (member: Parameters<ReferenceNames["of"]>[0]): MemberNames => ({
    names: namesAt(member.path),
    properties: named(propertiesOf(member)),
    values:
      member.kind === "enum"
        ? member.values.map((_, at) => lastPart(namesAt([...member.path, "enum", at])[0] ?? ""))
        : [],
    methods: member.kind === "resource" ? member.methods.map((one) => namesOf(one.function)) : [],
  });
  return {
    label: emitter.language,
    of: (member) => (namesAt(member.path).length > 0 ? namesOf(member) : undefined),
    config: named(pkg.config),
  };
}
