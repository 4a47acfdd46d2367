export { type Catalogue, type CatalogueEntry, defineCatalogue } from "./catalogue.ts";
export {
  type Diagnostic,
  formatPath,
  hasErrors,
  type Location,
  type Path,
  type Severity,
} from "./diagnostic.ts";
export { DiagnosticError, isDiagnosticError } from "./error.ts";
export { describeDiagnostic, type RenderOptions, renderDiagnostics } from "./render.ts";
export { didYouMean } from "./suggest.ts";
