import { cleanText } from "@corbel/codegen";
import { fenced } from "../text/blocks.ts";
import { printGo } from "./go.ts";
import { NotConvertible, parseHcl } from "./hcl.ts";
import { type ExampleContext, lower } from "./lower.ts";
import { LITERAL_BREAK } from "./printer.ts";
import { printPython } from "./python.ts";
import { printTypeScript } from "./typescript.ts";

const PRINTERS = { typescript: printTypeScript, python: printPython, go: printGo };
const LABEL = "*This example is in Terraform's language, HCL.*";

/** Converts a package's examples, and counts them. */
export class Examples {
  converted = 0;
  readonly unconverted: { page: string; reason: string }[] = [];
  readonly #context: ExampleContext;
  /** By page and text. A page may be written more than once, and its examples count once. */
  readonly #rendered = new Map<string, string>();

  constructor(context: ExampleContext) {
    this.#context = context;
  }

  /** Gives the example in all three languages, or else as it is under a label. */
  readonly render = (hcl: string, page: string): string => {
    const key = `${page}\n${hcl}`;
    const rendered = this.#rendered.get(key) ?? this.#convert(hcl, page);
    this.#rendered.set(key, rendered);
    return rendered;
  };

  #convert(hcl: string, page: string): string {
    try {
      // SDKs would take these for markup, and change the program.
      if (/\{\{%|<span pulumi-lang/.test(hcl))
        throw new NotConvertible("holds Pulumi's own markup");
      const program = lower(parseHcl(cleanText(hcl)), this.#context);
      const fences = Object.entries(PRINTERS).map(([language, print]) =>
        fenced(language, print(program, this.#context.sdks).replaceAll(LITERAL_BREAK, "\n")),
      );
      this.converted++;
      return ["<!--Start PulumiCodeChooser -->", ...fences, "<!--End PulumiCodeChooser -->"].join(
        "\n",
      );
    } catch (error) {
      if (!(error instanceof NotConvertible)) throw error;
      this.unconverted.push({ page, reason: `It ${error.message}.` });
      return `${LABEL}\n\n${fenced("hcl", hcl)}`;
    }
  }
}
