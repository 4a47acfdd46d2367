package main

import (
	"math"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/archive"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/asset"
)

type value = resource.PropertyValue

const urn = resource.URN("urn:pulumi:dev::app::pkg:index:Thing::thing")

var (
	text    = resource.NewStringProperty
	number  = resource.NewNumberProperty
	object  = resource.NewObjectProperty
	output  = resource.NewOutputProperty
	file    = resource.NewAssetProperty
	files   = resource.NewArchiveProperty
	unknown = resource.MakeComputed(text(""))
	null    = resource.NewNullProperty()
	urns    = []resource.URN{urn}
)

func list(items ...value) value {
	return resource.NewArrayProperty(items)
}

func reference(id value, version string) value {
	return resource.NewResourceReferenceProperty(resource.ResourceReference{
		URN: urn, ID: id, PackageVersion: version, Name: "thing", Type: "pkg:index:Thing",
	})
}

// Built with the SDK's own constructors. The test builds the same values with ours.
var vectors = map[string]value{
	"scalars": list(null, resource.NewBoolProperty(true), resource.NewBoolProperty(false), text(""), text("\ufeffé😀")),
	"numbers": list(number(0), number(math.Copysign(0, -1)), number(0.1), number(1<<53), number(math.Inf(-1))),
	"keys":    object(resource.PropertyMap{"": list(), "__proto__": object(resource.PropertyMap{})}),
	"unknowns": list(
		unknown,
		resource.MakeComputed(resource.NewBoolProperty(false)),
		resource.MakeComputed(number(0)),
		resource.MakeComputed(list()),
		resource.MakeComputed(object(resource.PropertyMap{})),
		resource.MakeComputed(file(&asset.Asset{})),
		resource.MakeComputed(files(&archive.Archive{})),
	),
	"secrets": list(
		resource.MakeSecret(null),
		resource.MakeSecret(unknown),
		resource.MakeSecret(list(text("a"), resource.MakeSecret(text("b")))),
	),
	"outputs": list(
		output(resource.Output{Dependencies: urns}),
		output(resource.Output{Dependencies: urns, Secret: true}),
		output(resource.Output{Dependencies: urns, Known: true, Element: null}),
		output(resource.Output{Dependencies: urns, Known: true, Secret: true, Element: list(unknown)}),
	),
	"references": list(reference(text("id-1"), "1.2.3"), reference(unknown, ""), reference(null, "")),
	"assets": list(
		file(&asset.Asset{}),
		file(&asset.Asset{Hash: "abc"}),
		file(&asset.Asset{Hash: "abc", Text: "hello"}),
		file(&asset.Asset{Path: "a.txt"}),
		file(&asset.Asset{URI: "file:///a.txt"}),
	),
	"archives": list(
		files(&archive.Archive{Hash: "abc"}),
		files(&archive.Archive{Path: "a.zip"}),
		files(&archive.Archive{URI: "file:///a.zip"}),
		files(&archive.Archive{Assets: map[string]any{}}),
		files(&archive.Archive{Assets: map[string]any{
			"a.txt": &asset.Asset{Text: "a"},
			"inner": &archive.Archive{Path: "b.zip"},
		}}),
	),
	"bytes": text("\xff\x00a"),
}
