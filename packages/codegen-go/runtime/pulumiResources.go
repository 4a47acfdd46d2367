package internal

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// registry lets the runtime rebuild a resource from a reference to it.
type registry struct{}

var (
	resourceTypes = map[string]reflect.Type{}
	modules       = map[string]bool{}
)

// RegisterResource is for init functions only.
func RegisterResource(token string, example pulumi.Resource) {
	resourceTypes[token] = reflect.TypeOf(example).Elem()
	parts := strings.SplitN(token, ":", 3)
	if module := parts[0] + ":" + parts[1]; module == "pulumi:providers" {
		pulumi.RegisterResourcePackage(parts[2], registry{})
	} else if !modules[module] {
		modules[module] = true
		pulumi.RegisterResourceModule(parts[0], parts[1], registry{})
	}
}

func (registry) Version() semver.Version {
	version, _ := PkgVersion()
	return version
}

func (registry) Construct(ctx *pulumi.Context, name, token, urn string) (pulumi.Resource, error) {
	resourceType, ok := resourceTypes[token]
	if !ok {
		return nil, fmt.Errorf("this SDK has no resource of type %s", token)
	}
	resource := reflect.New(resourceType).Interface().(pulumi.Resource)
	if err := ctx.RegisterResource(token, name, nil, resource, pulumi.URN_(urn)); err != nil {
		return nil, err
	}
	FillIdentity(resource)
	return resource, nil
}

func (r registry) ConstructProvider(ctx *pulumi.Context, name, token, urn string) (pulumi.ProviderResource, error) {
	resource, err := r.Construct(ctx, name, token, urn)
	provider, _ := resource.(pulumi.ProviderResource)
	return provider, err
}

// FillIdentity sets the outputs that repeat the resource's own ID or URN.
func FillIdentity(resource pulumi.Resource) {
	fields := reflect.ValueOf(resource).Elem()
	for i := 0; i < fields.NumField(); i++ {
		var identity pulumi.StringOutput
		switch fields.Type().Field(i).Tag.Get("identity") {
		case "id":
			identity = resource.(pulumi.CustomResource).ID().ToStringOutput()
		case "urn":
			identity = resource.URN().ToStringOutput()
		default:
			continue
		}
		switch field := fields.Field(i).Addr().Interface().(type) {
		case *pulumi.StringOutput:
			*field = identity
		case *pulumi.StringPtrOutput:
			*field = identity.ToStringPtrOutput()
		}
	}
}

// HasURN tells whether the options name a resource that exists, which then needs no inputs.
func HasURN(opts []pulumi.ResourceOption) bool {
	options, err := pulumi.NewResourceOptions(opts...)
	return err == nil && options.URN != ""
}

func Exists(ctx *pulumi.Context, token string, id pulumi.StringInput, state pulumi.Input, opts []pulumi.ResourceOption) pulumi.BoolOutput {
	ref, err := PkgGetPackageRef(ctx)
	if err != nil {
		return id.ToStringOutput().ApplyT(func(string) (bool, error) {
			return false, err
		}).(pulumi.BoolOutput)
	}
	return ctx.ExistsResource(token, id, state, ref, PkgResourceDefaultOpts(opts)...)
}
