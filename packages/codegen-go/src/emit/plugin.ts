import type { Plan } from "../plan/plan.ts";
import { PULUMI_MODULE } from "../print/go-file.ts";
import { literal } from "../print/syntax.ts";

/** The part of the runtime package that says which plugin serves the SDK. */
export function pluginSource({ pkg, layout }: Plan): string {
  const version = pkg.version ? `semver.MustParse(${literal(pkg.version)})` : "semver.Version{}";
  const major = /\/v([1-9]\d{0,8})(\/|$)/.exec(layout.importBasePath)?.[1] ?? "1";
  const url = pkg.pluginDownloadURL ?? "";
  const parameterized = pkg.parameterization ?? pkg.extensionParameterization;

  const defaultOptions = (
    kind: string,
  ): string => `// Pkg${kind}DefaultOpts puts the plugin's version and address under the caller's options.
func Pkg${kind}DefaultOpts(opts []pulumi.${kind}Option) []pulumi.${kind}Option {
	all := []pulumi.${kind}Option{${url && `pulumi.PluginDownloadURL(${literal(url)})`}}
	if !SdkVersion.Equals(semver.Version{}) {
		all = append(all, pulumi.Version(SdkVersion.String()))
	}
	return append(all, opts...)
}
`;

  const reference = parameterized
    ? `ctx.GetOrRegisterPackageRef(${literal(`${pkg.name}:${pkg.version}`)}, func() (*pulumirpc.RegisterPackageRequest, error) {
		value, err := base64.StdEncoding.DecodeString(${literal(parameterized.parameter ?? "")})
		request := &pulumirpc.RegisterPackageRequest{Name: ${literal(parameterized.baseProvider.name)}, Version: ${literal(parameterized.baseProvider.version)}, DownloadUrl: ${literal(url)}}
		request.${pkg.parameterization ? "Parameterization" : "Extension"} = &pulumirpc.Parameterization{Name: ${literal(pkg.name)}, Version: SdkVersion.String(), Value: value}
		return request, err
	})`
    : '"", nil';

  return `import (
${parameterized ? '\t"encoding/base64"\n\n' : ""}	"github.com/blang/semver"
	"${PULUMI_MODULE}/go/pulumi"
${parameterized ? `\tpulumirpc "${PULUMI_MODULE}/proto/go"\n` : ""})

// SdkVersion is the version of the plugin to ask for. Zero asks for any.
var SdkVersion = ${version}

// PkgVersion is the version under which resources are registered. The error is always nil.
func PkgVersion() (semver.Version, error) {
	if SdkVersion.Equals(semver.Version{}) {
		return semver.Version{Major: ${major}}, nil
	}
	return SdkVersion, nil
}

${defaultOptions("Resource")}
${defaultOptions("Invoke")}
// PkgGetPackageRef gives the engine's name for a parameterized package, and nothing for others.
func PkgGetPackageRef(ctx *pulumi.Context) (string, error) {
	return ${reference}
}
`;
}
