import { UsageError } from "../failure.ts";

export function pack(..._arguments: unknown[]): void {
  throw new UsageError("This command is not built yet.");
}
