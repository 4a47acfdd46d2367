package main

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pulumi/pulumi/pkg/v3/resource/plugin"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// An sdk is an installed package that asks for a plugin. Both fields are read from its own files.
type sdk struct {
	name   string
	plugin plugin.PulumiPluginJSON
}

func (h *host) GetProgramDependencies(
	_ context.Context, req *pulumirpc.GetProgramDependenciesRequest,
) (*pulumirpc.GetProgramDependenciesResponse, error) {
	sdks, err := h.language.installedSDKs(req.Info.ProgramDirectory)
	response := &pulumirpc.GetProgramDependenciesResponse{}
	for _, one := range sdks {
		response.Dependencies = append(response.Dependencies, &pulumirpc.DependencyInfo{Name: one.name})
	}
	return response, err
}

func (h *host) GetRequiredPackages(
	_ context.Context, req *pulumirpc.GetRequiredPackagesRequest,
) (*pulumirpc.GetRequiredPackagesResponse, error) {
	sdks, err := h.language.installedSDKs(req.Info.ProgramDirectory)
	response := &pulumirpc.GetRequiredPackagesResponse{}
	for _, one := range sdks {
		response.Packages = append(response.Packages, &pulumirpc.PackageDependency{
			Kind:             "resource",
			Name:             one.plugin.Name,
			Version:          one.plugin.Version,
			Server:           one.plugin.Server,
			Parameterization: parameterization(one.plugin.Parameterization),
			Extension:        parameterization(one.plugin.ExtensionParameterization),
		})
	}
	return response, err
}

func parameterization(from *plugin.PulumiParameterizationJSON) *pulumirpc.PackageParameterization {
	if from == nil {
		return nil
	}
	return &pulumirpc.PackageParameterization{Name: from.Name, Version: from.Version, Value: from.Value}
}

// sdksUnder finds each pulumi-plugin.json, as Python and Go SDKs have. A name is a path below prefix.
func sdksUnder(root, prefix string) ([]sdk, error) {
	var found []sdk
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != "pulumi-plugin.json" {
			return err
		}
		one := sdk{name: filepath.Join(prefix, filepath.Dir(path))}
		err = readJSON(filepath.Join(root, path), &one.plugin)
		if one.plugin.Resource {
			found = append(found, one)
		}
		return err
	})
	return found, err
}

func readJSON(file string, into any) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
