/** The provider's method that gives its settings as Terraform has them. Upstream chose the name. */
export const CONFIG_METHOD = "terraformConfig";

/** That method's token in a package. */
export function configMethodToken(packageName: string): string {
  return `pulumi:providers:${packageName}/${CONFIG_METHOD}`;
}
