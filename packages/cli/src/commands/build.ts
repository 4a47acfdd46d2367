import { UsageError } from "../failure.ts";

export function build(..._arguments: unknown[]): void {
  throw new UsageError("This command is not built yet.");
}
