package internal

import (
	"fmt"
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

// OutputOf holds a reply that has no Output type of its own.
type OutputOf[T any] struct{ *pulumi.OutputState }

func (OutputOf[T]) ElementType() reflect.Type {
	return reflect.TypeFor[T]()
}

// Only unwraps a result that is not an object, which arrives as the one entry of a map.
func Only[T any](entries map[string]T) (value T) {
	for _, value = range entries {
		break
	}
	return value
}

func Invoke(ctx *pulumi.Context, token string, args, result interface{}, opts []pulumi.InvokeOption) error {
	ref, err := PkgGetPackageRef(ctx)
	if err != nil {
		return err
	}
	return ctx.InvokePackage(token, args, result, ref, PkgInvokeDefaultOpts(opts)...)
}

func InvokeOutput(ctx *pulumi.Context, token string, args interface{}, reply pulumi.Output, opts []pulumi.InvokeOption) pulumi.Output {
	options := pulumi.InvokeOutputOptions{PackageRefF: PkgGetPackageRef, InvokeOptions: PkgInvokeDefaultOpts(opts)}
	return ctx.InvokeOutput(token, args, reply, options)
}

func Call(ctx *pulumi.Context, token string, args pulumi.Input, reply pulumi.Output, self pulumi.Resource) (pulumi.Output, error) {
	ref, err := PkgGetPackageRef(ctx)
	if err != nil {
		return nil, err
	}
	return ctx.CallPackage(token, args, reply, self, ref)
}

// Await gives the reply of a method whose result is plain.
func Await[T any](ctx *pulumi.Context, token string, reply pulumi.Output) (value T, err error) {
	awaited, err := internals.UnsafeAwaitOutput(ctx.Context(), reply)
	switch {
	case err != nil:
		return value, err
	case !awaited.Known:
		return value, fmt.Errorf("%s must return a plain value, but its provider returned an unknown", token)
	case awaited.Secret:
		return value, fmt.Errorf("%s must return a plain value, but its provider returned a secret", token)
	}
	return awaited.Value.(T), nil
}
