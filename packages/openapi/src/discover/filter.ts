import { type Diagnostic, didYouMean } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { Config } from "../config/types.ts";

const LISTS = ["include", "exclude"] as const;

/** Applies `include` and `exclude`, and notes which patterns matched. */
export class Filter {
  readonly #config: Config;
  readonly #matched = new Set<string>();
  readonly #labels: string[] = [];

  constructor(config: Config) {
    this.#config = config;
  }

  /**
   * Why a member is left out, if it is. It is known by its name, its token and its operation.
   * @param isConfigured - It has an entry in the config, and so needs none in `include`.
   */
  refusal(name: string, operation: string, isConfigured = false): string | undefined {
    const labels = [name, tokenOf(this.#config.name, name), operation];
    this.#labels.push(...labels);
    const [included, excluded] = LISTS.map((list) =>
      this.#config[list]?.filter((pattern) => labels.some((label) => matches(pattern, label))),
    );
    for (const pattern of [...(included ?? []), ...(excluded ?? [])]) this.#matched.add(pattern);
    if (excluded?.length) return "The config excludes it.";
    return included?.length === 0 && !isConfigured ? "The config does not include it." : undefined;
  }

  warnings(): Diagnostic[] {
    return LISTS.flatMap((list) =>
      (this.#config[list] ?? []).flatMap((pattern, index) =>
        this.#matched.has(pattern)
          ? []
          : [
              catalogue("unused-pattern", [list, index], {
                pattern,
                hint: didYouMean(pattern, this.#labels),
              }),
            ],
      ),
    );
  }
}

/** `shop:index:Thing` for `Thing`, and `shop:dns:Zone` for `dns:Zone`. */
export function tokenOf(packageName: string, name: string): string {
  return `${packageName}:${name.includes(":") ? "" : "index:"}${name}`;
}

function matches(pattern: string, text: string): boolean {
  const pieces = pattern.split(/\*+/).map((piece) => piece.replace(/\W/g, "\\$&"));
  return new RegExp(`^${pieces.join(".*")}$`).test(text);
}
