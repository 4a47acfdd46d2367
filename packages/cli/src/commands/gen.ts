import { UsageError } from "../failure.ts";

export function gen(..._arguments: unknown[]): void {
  throw new UsageError("This command is not built yet.");
}
