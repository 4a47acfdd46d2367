package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"gopkg.in/yaml.v3"
)

func decodeFile(file string, into any) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if extension := filepath.Ext(file); extension == ".yaml" || extension == ".yml" {
		return yaml.Unmarshal(text, into)
	}
	return json.Unmarshal(text, into)
}

// fileLoader serves referenced packages from files. Like Pulumi's plugin loader, it binds their
// members only when they are asked for.
type fileLoader struct {
	specs []*schema.PartialPackageSpec
	bound map[*schema.PartialPackageSpec]schema.PackageReference
}

func (l *fileLoader) add(file string) error {
	spec := &schema.PartialPackageSpec{}
	l.specs = append(l.specs, spec)
	return decodeFile(file, spec)
}

// find prefers the file that has the wanted version to any other of that name.
func (l *fileLoader) find(name string, version *semver.Version) (found *schema.PartialPackageSpec) {
	for _, spec := range l.specs {
		if spec.Name == name && (found == nil || version != nil && spec.Version == version.String()) {
			found = spec
		}
	}
	return found
}

func (l *fileLoader) LoadPackageReference(name string, version *semver.Version) (schema.PackageReference, error) {
	if name == "pulumi" {
		return schema.DefaultPulumiPackage.Reference(), nil
	}
	spec := l.find(name, version)
	if spec == nil {
		return nil, fmt.Errorf("no --schemas file holds the package %q", name)
	}
	if reference, ok := l.bound[spec]; ok {
		return reference, nil
	}
	if spec.Version == "" && version != nil {
		spec.Version = version.String()
	}
	reference, err := schema.ImportPartialSpec(*spec, nil, l)
	if err != nil {
		return nil, err
	}
	if l.bound == nil {
		l.bound = map[*schema.PartialPackageSpec]schema.PackageReference{}
	}
	l.bound[spec] = reference
	return reference, nil
}

func (l *fileLoader) LoadPackageReferenceV2(_ context.Context, wanted *schema.PackageDescriptor) (schema.PackageReference, error) {
	return l.LoadPackageReference(wanted.PackageName(), wanted.PackageVersion())
}

func (l *fileLoader) LoadPackage(name string, version *semver.Version) (*schema.Package, error) {
	reference, err := l.LoadPackageReference(name, version)
	if err != nil {
		return nil, err
	}
	return reference.Definition()
}

func (l *fileLoader) LoadPackageV2(_ context.Context, wanted *schema.PackageDescriptor) (*schema.Package, error) {
	return l.LoadPackage(wanted.PackageName(), wanted.PackageVersion())
}
