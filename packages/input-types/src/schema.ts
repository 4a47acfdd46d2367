export { createSchemaReader, type SchemaReader } from "./schema/reader.ts";
export { qualify } from "./schema/references.ts";
export { createSchemaWriter, type SchemaWriter } from "./schema/writer.ts";
