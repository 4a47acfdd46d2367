import { innermost, objectsLeadingTo, oncePerPackage, takesSecretDefault } from "@corbel/codegen";
import type { Package, Property } from "@corbel/schema";
import { type Field, fieldType } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import { indent, literal } from "./syntax.ts";

/** `pulumi.ToSecret` panics on the Args of these. */
const objectsWithPlainCollections = oncePerPackage((pkg) =>
  objectsLeadingTo(pkg, ({ plain, type }) => plain && innermost(type) !== type, innermost),
);

/** Whether the property's field in a struct of Inputs can hold a secret. */
export function canWrapInPlace(pkg: Package, { plain, type }: Property): boolean {
  const held = innermost(type);
  return !plain && !(held.kind === "object" && objectsWithPlainCollections(pkg).has(held));
}

/** A statement that makes a field of the variable `inputs` secret. */
export function wrapInPlace(file: GoFile, field: Field): string {
  const target = `inputs.${field.name}`;
  const wrapped = `pulumi.ToSecret(${target}).(${fieldType(file, field, "input")})`;
  return `if ${target} != nil {\n\t${target} = ${wrapped}\n}\n`;
}

/**
 * Objects whose `Defaults` may leave a secret bare, so that only the whole can be wrapped: the field
 * is plain, or is in another package, whose SDK may be from another generator.
 */
const objectsWithBareSecrets = oncePerPackage((pkg) => {
  const own = new Set(pkg.types.flatMap((type) => (type.kind === "object" ? type.properties : [])));
  return objectsLeadingTo(
    pkg,
    (property) =>
      takesSecretDefault(pkg, property) && !(own.has(property) && canWrapInPlace(pkg, property)),
    (type) => type,
  );
});

/** Statements that wrap the secret fields, and then the expression to send. */
export function wrapSecrets(
  file: GoFile,
  fields: readonly Field[],
  { isSecret = ({ secret }: Property): boolean => secret, struct = "&inputs" } = {},
): [string, string] {
  const { pkg } = file.plan;
  const secrets = fields.filter(
    ({ property, property: { type } }) =>
      isSecret(property) || (type.kind === "object" && objectsWithBareSecrets(pkg).has(type)),
  );
  if (secrets.some(({ property }) => !canWrapInPlace(pkg, property))) {
    file.need("internal");
    const names = secrets.map(({ property }) => literal(property.name));
    return ["", `internal.WithSecrets(inputs, ${names.join(", ")})`];
  }
  return [indent(secrets.map((field) => wrapInPlace(file, field)).join("")), struct];
}
