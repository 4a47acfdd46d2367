export { type SchemaDocumentConstraints, schemaDocument } from "./document.ts";
export type { SchemaDocument, SchemaTypeSpec } from "./document-types.ts";
export { hostileText } from "./names.ts";
export {
  type FittingValueConstraints,
  schemaWithInputs,
  valueOfSchemaProperties,
  valueOfSchemaType,
} from "./values.ts";
