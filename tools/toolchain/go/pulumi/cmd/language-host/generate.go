package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// GeneratePackage writes the official SDK, unless the suite's tools write Corbel's.
func (h *host) GeneratePackage(
	ctx context.Context, req *pulumirpc.GeneratePackageRequest,
) (*pulumirpc.GeneratePackageResponse, error) {
	client, err := schema.NewLoaderClient(req.LoaderTarget)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	loader := &recordingLoader{schema.NewCachedLoader(client), map[string]*schema.Package{}}
	var spec schema.PackageSpec
	if err := json.Unmarshal([]byte(req.Schema), &spec); err != nil {
		return nil, err
	}
	pkg, diagnostics, err := schema.BindSpec(spec, loader, schema.ValidationOptions{AllowDanglingReferences: true})
	if err != nil {
		return nil, err
	} else if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	if h.suite.present() {
		written, err := h.suite.generate(ctx, req.Directory, req.Schema, loader.loaded)
		if written || err != nil {
			return &pulumirpc.GeneratePackageResponse{}, err
		}
	}

	files, err := h.language.officialSDK(pkg, req, loader)
	if err != nil {
		return nil, err
	}
	for name, contents := range files {
		path := filepath.Join(req.Directory, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, contents, 0o644); err != nil {
			return nil, err
		}
	}
	return &pulumirpc.GeneratePackageResponse{}, nil
}

// A recordingLoader notes the packages that a schema refers to, since Corbel takes those as files.
type recordingLoader struct {
	schema.ReferenceLoader
	loaded map[string]*schema.Package
}

func (l *recordingLoader) LoadPackageReferenceV2(
	ctx context.Context, descriptor *schema.PackageDescriptor,
) (schema.PackageReference, error) {
	reference, err := l.ReferenceLoader.LoadPackageReferenceV2(ctx, descriptor)
	if err == nil && reference.Name() != "pulumi" {
		l.loaded[reference.Name()], err = reference.Definition()
	}
	return reference, err
}

// Pack makes no archive, since each language installs an SDK from a folder.
func (h *host) Pack(ctx context.Context, req *pulumirpc.PackRequest) (*pulumirpc.PackResponse, error) {
	if nodejs, builds := h.language.(nodejsLanguage); builds {
		built, err := nodejs.build(ctx, req.PackageDirectory)
		return &pulumirpc.PackResponse{ArtifactPath: built}, err
	}
	return &pulumirpc.PackResponse{ArtifactPath: req.PackageDirectory}, nil
}

// GenerateProject uses Pulumi's own program generators, so programs call an SDK by its official names.
func (h *host) GenerateProject(
	_ context.Context, req *pulumirpc.GenerateProjectRequest,
) (*pulumirpc.GenerateProjectResponse, error) {
	client, err := schema.NewLoaderClient(req.LoaderTarget)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	program, diagnostics, err := pcl.BindDirectory(
		req.SourceDirectory, schema.NewCachedLoader(client), pcl.PreferOutputVersionedInvokes)
	if err != nil {
		return nil, err
	} else if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	var project workspace.Project
	if err := json.Unmarshal([]byte(req.Project), &project); err != nil {
		return nil, err
	}
	err = h.language.writeProject(req.TargetDirectory, project, program, req.LocalDependencies)
	return &pulumirpc.GenerateProjectResponse{}, err
}
