// Reads a GetMapping answer from stdin with upstream's own code, as its converter does. It prints, for
// each token and for "config", the outline of what the converter would write: an object by Pulumi's
// names, an array or a map as {"[]": element} or {"{}": element}, and any other value as its type.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/walk"
)

type member struct {
	schemas shim.SchemaMap
	infos   map[string]*tfbridge.SchemaInfo
}

func (of member) object(at walk.SchemaPath, fields shim.SchemaMap) map[string]any {
	outline := map[string]any{}
	fields.Range(func(key string, _ shim.Schema) bool {
		name, err := tfbridge.TerraformToPulumiNameAtPath(at.GetAttr(key), of.schemas, of.infos)
		check(err)
		outline[name] = of.value(at.GetAttr(key))
		return true
	})
	return outline
}

func (of member) value(at walk.SchemaPath) any {
	schema, info, err := tfbridge.LookupSchemas(at, of.schemas, of.infos)
	check(err)
	switch schema.Type() {
	case shim.TypeList, shim.TypeSet:
		if tfbridge.IsMaxItemsOne(schema, info) {
			return of.value(at.Element())
		}
		return map[string]any{"[]": of.value(at.Element())}
	case shim.TypeMap:
		if object, isObject := schema.Elem().(shim.Resource); isObject {
			return of.object(at, object.Schema())
		}
		return map[string]any{"{}": of.value(at.Element())}
	}
	if info != nil && info.Asset != nil {
		if info.Asset.IsArchive() {
			return "Archive"
		}
		return "Asset"
	}
	return schema.Type().String()
}

func outline(schemas shim.SchemaMap, infos map[string]*tfbridge.SchemaInfo) any {
	return member{schemas, infos}.object(walk.NewSchemaPath(), schemas)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	var marshalled tfbridge.MarshallableProviderInfo
	check(json.NewDecoder(os.Stdin).Decode(&marshalled))
	info := marshalled.Unmarshal()
	outlines := map[string]any{"config": outline(info.P.Schema(), info.Config)}
	for name, resource := range info.Resources {
		outlines[string(resource.Tok)] = outline(info.P.ResourcesMap().Get(name).Schema(), resource.Fields)
	}
	for name, source := range info.DataSources {
		outlines[string(source.Tok)] = outline(info.P.DataSourcesMap().Get(name).Schema(), source.Fields)
	}
	check(json.NewEncoder(os.Stdout).Encode(outlines))
}
