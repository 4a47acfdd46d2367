import { UsageError } from "../failure.ts";

export function fix(..._arguments: unknown[]): void {
  throw new UsageError("This command is not built yet.");
}
