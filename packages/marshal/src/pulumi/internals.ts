// Everything that this package takes from @pulumi/pulumi beyond its declared types.
import { parseUrn } from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import * as dependsOn from "@pulumi/pulumi/runtime/dependsOn.js";

export interface OutputParts {
  /** May be, or hold, `pulumi.unknown`. */
  readonly value: unknown;
  readonly secret: boolean;
  readonly dependencies: readonly string[];
}

interface OutputInternals {
  readonly isKnown: Promise<boolean>;
  promise(withUnknowns: boolean): Promise<unknown>;
}

const OutputClass = pulumi.Output as unknown as new (
  resources: pulumi.Resource[],
  value: Promise<unknown>,
  known: Promise<boolean>,
  secret: Promise<boolean>,
  allResources: Promise<pulumi.Resource[]>,
) => pulumi.Output<unknown>;

const { getAllTransitivelyReferencedResourceURNs: urnsOf } = dependsOn as unknown as {
  getAllTransitivelyReferencedResourceURNs(
    resources: Set<pulumi.Resource>,
    exclude: Set<pulumi.Resource>,
  ): Promise<Set<string>>;
};

/** Unlike `pulumi.output`, this does not copy the value, which would lose a `__proto__` key. */
export function makeOutput({ value, secret, dependencies }: OutputParts): pulumi.Output<unknown> {
  return new OutputClass(
    dependencies.map((urn) => new pulumi.DependencyResource(urn)),
    Promise.resolve(value),
    Promise.resolve(!pulumi.isUnknown(value)),
    Promise.resolve(secret),
    Promise.resolve([]),
  );
}

/** A dependency on a local component stands for the resources beneath it, as in the SDK. */
export async function readOutput(output: pulumi.Output<unknown>): Promise<OutputParts> {
  const [value, secret, resources] = await Promise.all([
    contentsOf(output),
    pulumi.isSecret(output),
    pulumi.getAllResources(output),
  ]);
  const dependencies = [...(await urnsOf(resources, new Set()))];
  return { value, secret: secret === true, dependencies };
}

/** An Output's value, with `pulumi.unknown` for whichever parts of it are not known. */
export async function contentsOf(output: pulumi.Output<unknown>): Promise<unknown> {
  const internals = output as unknown as OutputInternals;
  const [value, known] = await Promise.all([internals.promise(true), internals.isKnown]);
  return known || pulumi.containsUnknowns(value) ? value : pulumi.unknown;
}

/** A resource that is only referred to, and registers nothing. Without an id it is a component. */
export function standIn(urn: string, id: unknown): pulumi.Resource {
  if (id === undefined) return new ComponentStandIn(urn);
  const resource = parseUrn(urn).type.startsWith("pulumi:providers:")
    ? new pulumi.DependencyProviderResource(`${urn}::`)
    : new pulumi.DependencyResource(urn);
  return Object.assign(resource, {
    id: makeOutput({ value: id, secret: false, dependencies: [urn] }),
  });
}

class ComponentStandIn extends pulumi.Resource {
  constructor(urn: string) {
    super("", "", false, {}, {}, true, true);
    Object.assign(this, {
      urn: new pulumi.DependencyResource(urn).urn,
      __pulumiComponentResource: true,
      __remote: true,
      __data: Promise.resolve(),
    });
  }
}

/** The classes for an asset or archive with no source. The SDK sends whatever fields they have. */
export class BareAsset extends pulumi.asset.Asset {}
export class BareArchive extends pulumi.asset.Archive {}
