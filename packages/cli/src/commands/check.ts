import { UsageError } from "../failure.ts";

export function check(..._arguments: unknown[]): void {
  throw new UsageError("This command is not built yet.");
}
