import { PULUMI_MODULE } from "../print/go-file.ts";

// The helpers that are the same in every SDK, by file, from after the package clause. Those that
// Pulumi's own SDKs also have keep their names, because hand-written overlays call them.

const defaults = `import (
	"os"
	"reflect"
	"strconv"
	"strings"

	"${PULUMI_MODULE}/go/pulumi"
)

func orNil[T any](value T, err error) interface{} {
	if err != nil {
		return nil
	}
	return value
}

func ParseEnvBool(text string) interface{} {
	return orNil(strconv.ParseBool(text))
}

func ParseEnvInt(text string) interface{} {
	return orNil(strconv.Atoi(text))
}

func ParseEnvFloat(text string) interface{} {
	return orNil(strconv.ParseFloat(text, 64))
}

func ParseEnvStringArray(text string) interface{} {
	return strings.Split(text, ";")
}

// GetEnvOrDefault gives the first variable that is set and parses, or else the fallback.
func GetEnvOrDefault(fallback interface{}, parse func(string) interface{}, variables ...string) interface{} {
	for _, variable := range variables {
		text, isSet := os.LookupEnv(variable)
		if !isSet {
			continue
		}
		if parse == nil {
			return text
		}
		if value := parse(text); value != nil {
			return value
		}
	}
	return fallback
}

func IsZero(value interface{}) bool {
	return value == nil || reflect.ValueOf(value).IsZero()
}

func Ptr[T any](value T) *T {
	return &value
}

// WithDefaults applies an object's defaults. Unless it is an Output already, it does not become
// one, so an unknown member does not hide the others.
func WithDefaults[T any](object T) T {
	if value := reflect.ValueOf(object); value.IsValid() {
		return withDefaults(value).Interface().(T)
	}
	return object
}

func withDefaults(value reflect.Value) reflect.Value {
	if output, ok := value.Interface().(pulumi.Output); ok {
		types := []reflect.Type{output.ElementType()}
		apply := reflect.MakeFunc(reflect.FuncOf(types, types, false), func(args []reflect.Value) []reflect.Value {
			return []reflect.Value{withDefaults(args[0])}
		})
		return reflect.ValueOf(output.ApplyT(apply.Interface()))
	}
	if value.Kind() != reflect.Pointer {
		pointer := reflect.New(value.Type())
		pointer.Elem().Set(value)
		if method := pointer.MethodByName("Defaults"); method.IsValid() {
			return method.Call(nil)[0].Elem()
		}
		return value
	}
	if method := value.MethodByName("Defaults"); method.IsValid() {
		return method.Call(nil)[0]
	}
	// In other generators' SDKs, a pointer input has its defaults only on its plain type.
	if input, ok := value.Interface().(pulumi.Input); ok && input.ElementType().Kind() == reflect.Pointer {
		return withDefaults(reflect.ValueOf(pulumi.ToOutput(input)))
	}
	return value
}
`;

const resources = `import (
	"fmt"
	"reflect"
	"strings"

	"github.com/blang/semver"
	"${PULUMI_MODULE}/go/pulumi"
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
`;

const secrets = `import (
	"reflect"
	"slices"

	"${PULUMI_MODULE}/go/pulumi"
)

// WithSecrets turns a struct of Args into a map, in which even a plain field can be a secret.
func WithSecrets(args pulumi.Input, secrets ...string) pulumi.Map {
	fields, inputs := reflect.Indirect(reflect.ValueOf(args)), pulumi.Map{}
	for i := 0; i < fields.NumField(); i++ {
		name, input := fields.Type().Field(i).Tag.Get("pulumi"), toInput(fields.Field(i))
		if input != nil && slices.Contains(secrets, name) {
			input = pulumi.ToSecret(input)
		}
		inputs[name] = input
	}
	return inputs
}

func toInput(value reflect.Value) pulumi.Input {
	switch value.Kind() {
	case reflect.Interface, reflect.Pointer, reflect.Slice, reflect.Map:
		if value.IsNil() {
			return nil
		}
	}
	switch value.Kind() {
	case reflect.Interface:
		return toInput(value.Elem())
	case reflect.Slice:
		items := make(pulumi.Array, value.Len())
		for i := range items {
			items[i] = toInput(value.Index(i))
		}
		return items
	case reflect.Map:
		entries := pulumi.Map{}
		for _, key := range value.MapKeys() {
			entries[key.String()] = toInput(value.MapIndex(key))
		}
		return entries
	}
	input, ok := value.Interface().(pulumi.Input)
	if !ok {
		return pulumi.ToOutput(reflect.Indirect(value).Interface())
	}
	// Outputs, resources and assets are structs too, but only Args begin with a tagged field.
	if t := reflect.Indirect(value).Type(); t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Tag.Get("pulumi") != "" {
		return WithSecrets(input)
	}
	return input
}
`;

const calls = `import (
	"fmt"
	"reflect"

	"${PULUMI_MODULE}/go/pulumi"
	"${PULUMI_MODULE}/go/pulumi/internals"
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
`;

export const RUNTIME_SOURCE: Readonly<Record<string, string>> = {
  pulumiCalls: calls,
  pulumiDefaults: defaults,
  pulumiResources: resources,
  pulumiSecrets: secrets,
};
