import {
  type MemberNames,
  methodArguments,
  type ReferenceNames,
  resultProperties,
} from "@corbel/codegen";
import type { EnumType, ObjectType, PackageFunction, Property, Resource } from "@corbel/schema";
import type { Export } from "./plan/folder.ts";
import type { Plan } from "./plan/plan.ts";
import { npmName, qualifiedNames } from "./print/external.ts";

/** Names start at the SDK's root. A property keeps the name that the schema gives it. */
export function referenceNames(plan: Plan): ReferenceNames {
  const { pkg } = plan;
  const from = npmName(pkg);
  const inFull = (found: Export): string => qualifiedNames(pkg).get(found) as string;
  const prefixes = new Map(plan.moduleFolders.map((one) => [one.directory, one.qualifier]));
  const beside = (file: string, names: readonly (string | undefined)[]): string[] => {
    const prefix = prefixes.get(file.slice(0, file.lastIndexOf("/") + 1));
    return names.flatMap((name) => (name === undefined ? [] : prefix + name));
  };
  const enumMembers = new Map(
    plan.typeFolders
      .flatMap(({ declarations }) => declarations)
      .flatMap((one) => (one.kind === "enum" ? [[one.type, one.members] as const] : [])),
  );

  const ofResource = (resource: Resource): MemberNames | undefined => {
    const own = plan.resources.get(resource);
    return (
      own && {
        from,
        names: beside(own.self.file, [own.self.name, own.args]),
        properties: unchanged([...resource.inputs, ...resource.outputs]),
        methods: own.methods.map(({ name, args, result, function: fn }) => ({
          names: [name, args, result].flatMap((one) => (one ? `${inFull(own.self)}.${one}` : [])),
          properties: unchanged([...methodArguments(fn), ...(resultProperties(fn) ?? [])]),
        })),
      }
    );
  };
  const ofFunction = (fn: PackageFunction): MemberNames | undefined => {
    const own = plan.functions.get(fn);
    const named = fn.multiArgumentInputs ? [] : fn.inputs?.properties;
    return (
      own && {
        from,
        names: beside(own.file, [
          fn.plain ? own.name : undefined,
          own.outputForm,
          own.args,
          own.result,
        ]),
        properties: unchanged([...(named ?? []), ...(resultProperties(fn) ?? [])]),
      }
    );
  };
  const ofObject = (type: ObjectType): MemberNames | undefined => {
    const names = Object.values(plan.objects).flatMap((shapes) => shapes.get(type) ?? []);
    if (names.length === 0) return undefined;
    return { from, names: names.map(inFull), properties: unchanged(type.properties) };
  };
  const ofEnum = (type: EnumType): MemberNames | undefined => {
    const own = plan.enums.get(type);
    return own && { from, names: [inFull(own)], values: enumMembers.get(type) };
  };

  return {
    label: "TypeScript",
    fence: "typescript",
    of(member) {
      if (member.kind === "resource") return ofResource(member);
      if (member.kind === "function") return ofFunction(member);
      return member.kind === "object" ? ofObject(member) : ofEnum(member);
    },
    config: [...plan.config].map(([property, own]) => ({ property, name: inFull(own) })),
  };
}

function unchanged(properties: readonly Property[]): MemberNames["properties"] {
  return properties.map((property) => ({ property, name: property.name }));
}
