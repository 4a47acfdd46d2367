package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	gogen "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"golang.org/x/mod/modfile"
)

const (
	pulumiModule = "github.com/pulumi/pulumi/sdk/v3"
	builtProgram = ".program"
)

// A Go program names each SDK in a `replace` line. All else comes from the pinned module, whose
// dependencies are already downloaded and compiled.
type goLanguage struct{ pinnedModule string }

func (goLanguage) officialSDK(
	pkg *schema.Package, req *pulumirpc.GeneratePackageRequest, _ schema.ReferenceLoader,
) (map[string][]byte, error) {
	return gogen.GeneratePackage("language-host", pkg, req.LocalDependencies)
}

func (goLanguage) writeProject(
	folder string, project workspace.Project, program *pcl.Program, sdks map[string]string,
) error {
	return gogen.GenerateProject(folder, project, program, sdks)
}

// install also builds the program, so that a preview and an update share one run of the linker.
func (g goLanguage) install(ctx context.Context, folder string, output io.Writer) error {
	if err := g.pin(folder); err != nil {
		return err
	}
	// Optimising a generated SDK takes most of the time of compiling it.
	const unoptimised = "-N -l -dwarf=false"
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", builtProgram,
		"-gcflags="+unoptimised, "-gcflags=example.com/...="+unoptimised)
	// The compiler and the linker run briefly, and spend much of that collecting garbage.
	build.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-mod=readonly", "GOGC=off", "GOMEMLIMIT=1GiB")
	build.Dir, build.Stdout, build.Stderr = folder, output, output
	return build.Run()
}

// pin does offline what `go mod tidy` would do.
func (g goLanguage) pin(folder string) error {
	pinned, err := readModule(g.pinnedModule)
	if err != nil {
		return err
	}
	module, err := readModule(folder)
	if err != nil {
		return err
	}
	if err := module.AddGoStmt(pinned.Go.Version); err != nil {
		return err
	}
	for _, required := range pinned.Require {
		if err := module.AddRequire(required.Mod.Path, required.Mod.Version); err != nil {
			return err
		}
	}
	text, err := module.Format()
	if err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(g.pinnedModule, "go.sum"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "go.sum"), sums, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "go.mod"), text, 0o644)
}

func readModule(folder string) (*modfile.File, error) {
	file := filepath.Join(folder, "go.mod")
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(file, text, nil)
}

func (goLanguage) installedSDKs(folder string) ([]sdk, error) {
	module, err := readModule(folder)
	if err != nil {
		return nil, err
	}
	var found []sdk
	for _, replaced := range module.Replace {
		root := replaced.New.Path
		if !filepath.IsAbs(root) {
			root = filepath.Join(folder, root)
		}
		sdks, err := sdksUnder(root, replaced.Old.Path)
		if err != nil {
			return nil, err
		}
		found = append(found, sdks...)
	}
	return found, nil
}

func (goLanguage) command(ctx context.Context, req *pulumirpc.RunRequest, engine string) (*exec.Cmd, error) {
	program := exec.CommandContext(ctx, filepath.Join(req.Info.ProgramDirectory, builtProgram))
	program.Env = os.Environ()
	for name, value := range map[string]any{
		"MONITOR": req.MonitorAddress, "ENGINE": engine,
		"ORGANIZATION": req.Organization, "PROJECT": req.Project, "STACK": req.Stack,
		"ROOT_DIRECTORY": req.Info.RootDirectory, "DRY_RUN": req.DryRun, "PARALLEL": req.Parallel,
	} {
		program.Env = append(program.Env, fmt.Sprintf("PULUMI_%s=%v", name, value))
	}
	return program, nil
}
