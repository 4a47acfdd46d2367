package internal

import (
	"encoding/base64"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// parameterization says how another plugin comes to serve this package.
type parameterization struct {
	name, version, baseName, baseVersion, base64Parameter string

	isExtension bool
}

// PkgVersion is the version under which resources are registered. The error is always nil.
func PkgVersion() (semver.Version, error) {
	if SdkVersion.Equals(semver.Version{}) {
		return semver.Version{Major: majorVersion}, nil
	}
	return SdkVersion, nil
}

// PkgResourceDefaultOpts puts the plugin's version and address under the caller's options.
func PkgResourceDefaultOpts(opts []pulumi.ResourceOption) []pulumi.ResourceOption {
	var all []pulumi.ResourceOption
	if downloadURL != "" {
		all = append(all, pulumi.PluginDownloadURL(downloadURL))
	}
	if !SdkVersion.Equals(semver.Version{}) {
		all = append(all, pulumi.Version(SdkVersion.String()))
	}
	return append(all, opts...)
}

// PkgInvokeDefaultOpts puts the plugin's version and address under the caller's options.
func PkgInvokeDefaultOpts(opts []pulumi.InvokeOption) []pulumi.InvokeOption {
	var all []pulumi.InvokeOption
	if downloadURL != "" {
		all = append(all, pulumi.PluginDownloadURL(downloadURL))
	}
	if !SdkVersion.Equals(semver.Version{}) {
		all = append(all, pulumi.Version(SdkVersion.String()))
	}
	return append(all, opts...)
}

// PkgGetPackageRef gives the engine's name for a parameterized package, and nothing for others.
func PkgGetPackageRef(ctx *pulumi.Context) (string, error) {
	p := parameterized
	if p == nil {
		return "", nil
	}
	return ctx.GetOrRegisterPackageRef(p.name+":"+p.version, func() (*pulumirpc.RegisterPackageRequest, error) {
		value, err := base64.StdEncoding.DecodeString(p.base64Parameter)
		request := &pulumirpc.RegisterPackageRequest{Name: p.baseName, Version: p.baseVersion, DownloadUrl: downloadURL}
		own := &pulumirpc.Parameterization{Name: p.name, Version: SdkVersion.String(), Value: value}
		if p.isExtension {
			request.Extension = own
		} else {
			request.Parameterization = own
		}
		return request, err
	})
}
