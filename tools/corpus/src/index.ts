export {
  type Failures,
  generateAndCompile,
  type Language,
  type Sdk,
  type Subject,
} from "./language.ts";
export { GoModule } from "./languages/go-module.ts";
export { loadLanguage } from "./languages.ts";
