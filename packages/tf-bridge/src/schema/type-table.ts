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
import { Structures } from "./structure.ts";

/**
 * A member with more nested types than this shares the identical ones. Type names are public, so
 * this number must never change.
 */
const SHARING_THRESHOLD = 100;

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

interface Pending {
  readonly mapping: ObjectMapping;
  readonly name: string;
  readonly token: string;
  readonly overridesPath: Path;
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
  readonly #structureByToken = new Map<string, number>();

  constructor(packageName: string) {
    this.#package = packageName;
  }

  /** The properties of an owner, by name, with every type beneath them declared. */
  properties(mapping: ObjectMapping, owner: Owner): Property[] {
    const shares = this.#structures.of(mapping).nested > SHARING_THRESHOLD;
    const scope: Scope = { owner, queue: [], shared: shares ? new Map() : undefined };
    const properties = this.#properties(mapping, owner.name, owner.overridesPath, scope);
    this.#declareQueued(scope);
    return properties;
  }

  /** A type that is no object at its top. An object inside it takes the owner's name. */
  typeSpec(mapping: Mapping, owner: Owner): TypeSpec {
    const scope: Scope = { owner, queue: [], shared: undefined };
    const spec = typeSpec(
      mapping,
      this.#references(() => owner.name, [], scope),
    );
    this.#declareQueued(scope);
    return spec;
  }

  #properties(mapping: ObjectMapping, parent: string, at: Path, scope: Scope): Property[] {
    return mapping.fields
      .filter(({ omitted }) => !omitted)
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((field) => {
        const name = (): string => typeName(parent, field);
        return propertyOf(field, this.#references(name, at, scope, field));
      });
  }

  #references(name: () => string, at: Path, scope: Scope, field?: Field): TypeReferences {
    return {
      overlay: (token) => {
        this.types[token] ??= { type: "object", isOverlay: true };
      },
      object: (mapping) => {
        const path = field ? [...at, field.key] : at;
        const { id } = this.#structures.of(mapping);
        const chosen = field?.override.typeName;
        const shared = chosen === undefined ? scope.shared?.get(id) : undefined;
        if (shared) return shared;
        const token = this.#claim(mapping, chosen ?? name(), path, scope);
        if (chosen !== undefined && !token.endsWith(`:${chosen}`)) {
          const details = { token: chosen, other: "a type with other properties" };
          this.diagnostics.push(catalogue("token-clash", [...path, "typeName"], details));
        }
        if (!scope.shared?.has(id)) scope.shared?.set(id, token);
        return token;
      },
    };
  }

  /** Identical types of one name are one type. Different ones are told apart by `V2`, `V3`… */
  #claim(mapping: ObjectMapping, wanted: string, path: Path, { owner, queue }: Scope): string {
    const { id } = this.#structures.of(mapping);
    for (let variant = 1; ; variant++) {
      const name = variant > 1 ? `${wanted}V${variant}` : wanted;
      const token = `${this.#package}:${owner.module}/${name}:${name}`;
      const holder = this.#structureByToken.get(token);
      if (holder === undefined) {
        this.#structureByToken.set(token, id);
        queue.push({ mapping, name, token, overridesPath: [...path, "fields"] });
      }
      if (holder === undefined || holder === id) return token;
    }
  }

  #declareQueued(scope: Scope): void {
    // The queue grows as it is read.
    for (const { mapping, name, token, overridesPath } of scope.queue) {
      const properties = this.#properties(mapping, name, overridesPath, scope);
      const requiredInputs = namesOf(properties, isRequiredInput);
      const requiredOutputs = namesOf(properties, (field) => isRequiredOutput(field, mapping));
      const isInput = scope.owner.side === "input";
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
