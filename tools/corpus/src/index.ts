export {
  type Failures,
  generateAndCompile,
  type Language,
  type Sdk,
  type Subject,
} from "./language.ts";
export { loadLanguage } from "./languages.ts";
