package internal

import (
	"reflect"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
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
