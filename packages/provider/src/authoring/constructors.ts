import type { Resource, ResourceOptions } from "@pulumi/pulumi";
import type { Registration } from "./model.ts";

export type Register = (
  registration: Registration,
  name: string,
  args: object | undefined,
  options: ResourceOptions | undefined,
) => Resource;

let register: Register | undefined;

/** Called when `@pulumi/pulumi` has been loaded, which is not before the first component runs. */
export function enableConstructors(implementation: Register): void {
  register = implementation;
}

/** What `new` is used on. It cannot be a class, because its base class is not loaded yet. */
export function constructorFor(registration: Registration): object {
  function construct(name: string, args?: object, options?: ResourceOptions): Resource {
    if (register) return register(registration, name, args, options);
    throw new Error(
      `${registration.token} can be made this way only inside a component. Programs use the SDK.`,
    );
  }
  return construct;
}
