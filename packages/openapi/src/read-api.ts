import type { Diagnostic } from "@corbel/diagnostics";
import { checkConfig } from "./config/check.ts";
import { METADATA } from "./config/json-schema.ts";
import { pin } from "./config/pin.ts";
import { noMatch } from "./config/section.ts";
import type { Config } from "./config/types.ts";
import { type Listing, listingOf } from "./discover/listing.ts";
import { Members } from "./discover/members.ts";
import { loadDocument, type Node, nodeOf, textOf } from "./document/load.ts";
import { Service } from "./document/service.ts";
import { credentialsOf } from "./infer/credentials.ts";
import { TypeNames } from "./infer/type-names.ts";
import type { Api } from "./model.ts";

/** What a document and its config give. */
export interface ReadResult {
  /** For `storeApi`, and for `apiSchema` in `@corbel/openapi/runtime`. */
  readonly api: Api;
  readonly listing: Listing;
  /** The config, with an entry for each resource, function and type that fixes its name. */
  readonly pinned: Config;
  /** Those that have a path are about that place in the config. */
  readonly warnings: readonly Diagnostic[];
}

/**
 * Finds the resources and functions in a Swagger 2.0 or OpenAPI 3 document.
 * @param given - A config, which is checked here. Without one, the document gives the name and the version.
 * @throws DiagnosticError if the document cannot be read, or the config has mistakes.
 */
export async function readApi(file: string, given: unknown): Promise<ReadResult> {
  const checked = given === undefined ? undefined : checkConfig(given);
  const document = await loadDocument(file);
  const info = nodeOf(document.root.info);
  const config = checked ?? defaultConfig(info);
  const service = new Service(document);
  const members = new Members(service, config);

  const all = [...members.resources, ...members.functions].map(
    ([name, { made }]) => [name, made] as const,
  );
  const names = new TypeNames(members.tools.types.drafts, new Map(all), config.types);
  // The config's resources come first, so a resource that is new takes no name from their types.
  const finish = <Made extends Parameters<TypeNames["finish"]>[0]>(
    found: ReadonlyMap<string, { made: Made }>,
  ): Map<string, Made> =>
    new Map([...found].map(([name, { made }]) => [name, names.finish(made, name)]));
  const { name, version } = config;
  const metadata = {
    description:
      textOf(info.summary) ?? textOf(info.description)?.split(/\n\s*\n/)[0] ?? textOf(info.title),
    ...Object.fromEntries(Object.entries(config).filter(([key]) => key in METADATA)),
  };
  const api: Api = {
    package: { name, version, metadata, credentials: credentialsOf(document) },
    resources: finish(members.resources),
    functions: finish(members.functions),
    types: names.types,
  };
  checkHooks(config, members);
  return {
    api,
    listing: listingOf(service, members, name),
    pinned: pin(config, members, names.pins),
    warnings: [...members.warnings(), ...names.warnings],
  };
}

function defaultConfig({ title, version }: Node): Config {
  const words = (textOf(title) ?? "").toLowerCase().match(/\b[a-z][a-z\d]*/g) ?? [];
  const name = words.find((word) => !/^(?:the|swagger|openapi|rest|api|pulumi)$/.test(word));
  const number = /^v?((?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*))$/.exec(String(version))?.[1];
  return { name: name ?? "service", version: number ?? "0.1.0" };
}

/** A hook for an operation that nothing calls would never run. */
function checkHooks({ hooks = {} }: Config, { resources, functions }: Members): void {
  const used = [
    ...[...resources.values()].flatMap(({ made }) => [
      made.create,
      made.read,
      made.update,
      made.delete,
      made.list,
    ]),
    ...[...functions.values()].map(({ made }) => made.call),
  ].flatMap((one) =>
    one ? [`${one.method} ${one.path}`, ...(one.poll?.path ? [`GET ${one.poll.path}`] : [])] : [],
  );
  const unused = Object.keys(hooks).find((key) => !used.includes(key));
  if (unused !== undefined)
    throw noMatch(["hooks", unused], "resource or function that calls", unused, used);
}
