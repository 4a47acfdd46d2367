package internal

import (
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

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
		return reflect.ValueOf(outputWithDefaults(output))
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

// outputWithDefaults makes the whole Output secret if a secret is filled in, since its plain value
// has no place for the mark.
func outputWithDefaults(output pulumi.Output) pulumi.Output {
	filled := apply(output, output.ElementType(), withDefaults)
	return apply(output, reflect.TypeOf(filled), func(given reflect.Value) reflect.Value {
		if gainedSecret(given, withDefaults(given)) {
			return reflect.ValueOf(pulumi.ToSecret(filled))
		}
		return reflect.ValueOf(filled)
	})
}

func apply(output pulumi.Output, result reflect.Type, f func(reflect.Value) reflect.Value) pulumi.Output {
	signature := reflect.FuncOf([]reflect.Type{output.ElementType()}, []reflect.Type{result}, false)
	return output.ApplyT(reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{f(args[0])}
	}).Interface())
}

func gainedSecret(before, after reflect.Value) bool {
	before, after = reflect.Indirect(before), reflect.Indirect(after)
	if before.Kind() != reflect.Struct || after.Kind() != reflect.Struct {
		return false
	}
	for i := range before.NumField() {
		tag := before.Type().Field(i).Tag
		if tag.Get("pulumi") == "" || reflect.DeepEqual(before.Field(i).Interface(), after.Field(i).Interface()) {
			continue
		}
		if tag.Get("corbel") == "secretDefault" || gainedSecret(before.Field(i), after.Field(i)) {
			return true
		}
	}
	return false
}
