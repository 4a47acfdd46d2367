import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { ObjectTypeSpec, TypeSpec } from "@corbel/schema";
import { type Field, type Mapping, type ObjectMapping, singular } from "@corbel/tf-values";
import { catalogue } from "../catalogue.ts";
import { upperFirst } from "../tokens.ts";
import {
  isRequiredInput,
  isRequiredOutput,
  namesOf,
  type Property,
  propertyOf,
  specsOf,
  type TypeReferences,
  typeSpec,
} from "./properties.ts";
import { hasMoreTypesThan, Structures } from "./structure.ts";

/**
 * A member with more nested types than this shares the identical ones. Type names are public, so
 * this number must never change.
 */
const SHARING_THRESHOLD = 100;

/** Whether a member shares its identical types, where no override says. */
export function sharesTypes(mapping: ObjectMapping): boolean {
  return hasMoreTypesThan(SHARING_THRESHOLD, mapping);
}

/** The resource, function or configuration that some nested types belong to. */
export interface Owner {
  readonly module: string;
  /** The names of its types start with this. */
  readonly name: string;
  /** Which of their two shapes its types declare as `required`. */
  readonly side: "input" | "output";
  /** Where its field overrides are. */
  readonly overridesPath: Path;
}

/** An owner, or one of its types. */
interface Parent extends Pick<Owner, "name" | "overridesPath"> {
  /** An object type inside an attribute that only the provider sets. */
  readonly outputOnly?: boolean;
}

interface Pending extends Parent {
  readonly mapping: ObjectMapping;
  readonly token: string;
}

/** One owner's types on their way into the table, shallowest first. */
interface Scope {
  readonly owner: Owner;
  readonly queue: Pending[];
  /** Tokens by structure, where the owner shares its types. */
  readonly shared: Map<number, string> | undefined;
}

/** Names and declares the object types of a package. */
export class TypeTable {
  readonly types: Record<string, ObjectTypeSpec> = {};
  readonly diagnostics: Diagnostic[] = [];
  readonly #package: string;
  readonly #structures = new Structures();
  readonly #byToken = new Map<string, Pending>();

  constructor(packageName: string) {
    this.#package = packageName;
  }

  /** The properties of an owner, by name, with every type beneath them declared. */
  properties(mapping: ObjectMapping, owner: Owner, shares = sharesTypes(mapping)): Property[] {
    const scope: Scope = { owner, queue: [], shared: shares ? new Map() : undefined };
    const properties = this.#properties(mapping, owner, scope);
    this.#declareQueued(scope);
    return properties;
  }

  /** A type that is no object at its top. An object inside it takes the owner's name. */
  typeSpec(mapping: Mapping, owner: Owner): TypeSpec {
    const scope: Scope = { owner, queue: [], shared: undefined };
    const spec = typeSpec(mapping, this.#references(owner, scope));
    this.#declareQueued(scope);
    return spec;
  }

  #properties(mapping: ObjectMapping, parent: Parent, scope: Scope): Property[] {
    const references = this.#references(parent, scope);
    return mapping.fields
      .filter(({ omitted }) => !omitted)
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((field) => propertyOf(field, references));
  }

  #references(parent: Parent, scope: Scope): TypeReferences {
    return {
      overlay: (token) => {
        this.types[token] ??= { type: "object", isOverlay: true };
      },
      object: (mapping, field) => this.#tokenOf(mapping, field, parent, scope),
    };
  }

  #tokenOf(mapping: ObjectMapping, field: Field | undefined, parent: Parent, scope: Scope): string {
    const isComputed = parent.outputOnly === true || field?.input === false;
    const outputOnly = !mapping.block && isComputed && !field?.override.optionalProperties;
    const structure = (): number => this.#structureOf({ mapping, outputOnly });
    const chosen = field?.override.typeName;
    const shared = scope.shared?.get(structure());
    if (shared && chosen === undefined) return shared;

    const path = [...parent.overridesPath, field?.key ?? ""];
    const wanted = chosen ?? (field ? typeName(parent.name, field) : parent.name);
    // Identical types of one name are one type. Different ones are told apart by `V2`, `V3`…
    for (let variant = 1; ; variant++) {
      const name = variant > 1 ? `${wanted}V${variant}` : wanted;
      const token = `${this.#package}:${scope.owner.module}/${name}:${name}`;
      const holder = this.#byToken.get(token);
      if (holder === undefined) {
        const pending = { mapping, name, token, outputOnly, overridesPath: [...path, "fields"] };
        this.#byToken.set(token, pending);
        scope.queue.push(pending);
      } else if (this.#structureOf(holder) !== structure()) continue;

      if (chosen !== undefined && variant > 1) {
        const details = { token: chosen, other: "a type with other properties" };
        this.diagnostics.push(catalogue("token-clash", [...path, "typeName"], details));
      }
      if (!shared) scope.shared?.set(structure(), token);
      return token;
    }
  }

  #structureOf({ mapping, outputOnly }: Pick<Pending, "mapping" | "outputOnly">): number {
    return 2 * this.#structures.idOf(mapping) + Number(outputOnly);
  }

  #declareQueued(scope: Scope): void {
    // The queue grows as it is read.
    for (const pending of scope.queue) {
      const { mapping, token, outputOnly } = pending;
      const properties = this.#properties(mapping, pending, scope);
      const requiredInputs = namesOf(properties, isRequiredInput);
      const requiredOutputs = namesOf(properties, (field) => isRequiredOutput(field, mapping));
      const isInput = scope.owner.side === "input" && !outputOnly;
      const other = isInput
        ? { requiredOutputs: requiredOutputs ?? [] }
        : { requiredInputs: requiredInputs ?? [] };
      const differs = String(requiredInputs ?? "") !== String(requiredOutputs ?? "");
      this.types[token] = {
        type: "object",
        properties: specsOf(properties, "input"),
        required: isInput ? requiredInputs : requiredOutputs,
        language: differs ? { nodejs: other } : undefined,
      };
    }
  }
}

/** A setting's type has the setting's own name. Any other adds the property's to its parent's. */
function typeName(parent: string, { name, mapping }: Field): string {
  const safe = name.replace(/\W/g, "_");
  if (parent === "") return safe;
  return parent + upperFirst("flat" in mapping && !mapping.flat ? singular(safe) : safe);
}
