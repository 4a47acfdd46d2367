package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/pkg/v3/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	"github.com/pulumi/pulumi/sdk/v3/nodejs/npm"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// Under the CLI, npm installs a program and ts-node runs it. That would take the suite an hour, so
// there the SDKs are copied into place, and the program is compiled once.
type nodejsLanguage struct{ suite suiteTools }

type packageJSON struct {
	Name         string
	Dependencies map[string]string
	Pulumi       plugin.PulumiPluginJSON
}

func (nodejsLanguage) officialSDK(
	pkg *schema.Package, req *pulumirpc.GeneratePackageRequest, loader schema.ReferenceLoader,
) (map[string][]byte, error) {
	return nodejs.GeneratePackage("language-host", pkg, nil, req.LocalDependencies, req.Local, loader)
}

func (nodejsLanguage) writeProject(
	folder string, project workspace.Project, program *pcl.Program, sdks map[string]string,
) error {
	const compiled = true
	return nodejs.GenerateProject(folder, project, program, sdks, compiled, "nodejs")
}

func (n nodejsLanguage) install(ctx context.Context, folder string, output io.Writer) error {
	if !n.suite.present() {
		_, err := npm.Install(ctx, npm.NpmPackageManager, folder, false, output, output)
		return err
	}
	modules := filepath.Join(folder, "node_modules")
	if err := os.RemoveAll(modules); err != nil {
		return err
	}
	var manifest packageJSON
	if err := readJSON(filepath.Join(folder, "package.json"), &manifest); err != nil {
		return err
	}
	for name, source := range manifest.Dependencies {
		source, local := strings.CutPrefix(source, "file:")
		if !local {
			continue
		}
		if err := os.CopyFS(filepath.Join(modules, name), os.DirFS(source)); err != nil {
			return err
		}
	}
	return n.suite.compile(ctx, folder)
}

// build gives the folder to install. The official SDK is TypeScript, whereas Corbel's needs no compiler.
func (n nodejsLanguage) build(ctx context.Context, sdk string) (string, error) {
	if _, err := os.Stat(filepath.Join(sdk, "tsconfig.json")); err != nil {
		return sdk, nil
	}
	if err := n.install(ctx, sdk, io.Discard); err != nil {
		return "", err
	}
	built := filepath.Join(sdk, "bin")
	return built, os.Link(filepath.Join(sdk, "package.json"), filepath.Join(built, "package.json"))
}

func (nodejsLanguage) installedSDKs(folder string) ([]sdk, error) {
	var found []sdk
	for _, pattern := range []string{"*", "@*/*"} {
		files, _ := filepath.Glob(filepath.Join(folder, "node_modules", pattern, "package.json"))
		for _, file := range files {
			var manifest packageJSON
			if err := readJSON(file, &manifest); err != nil {
				return nil, err
			}
			if manifest.Pulumi.Resource {
				found = append(found, sdk{manifest.Name, manifest.Pulumi})
			}
		}
	}
	return found, nil
}

func (n nodejsLanguage) command(ctx context.Context, req *pulumirpc.RunRequest, engine string) (*exec.Cmd, error) {
	script, err := resolve(ctx, "@pulumi/pulumi/cmd/run", req.Info.ProgramDirectory)
	if err != nil {
		return nil, err
	}
	entry, environment := req.Info.EntryPoint, []string{"PULUMI_NODEJS_TYPESCRIPT=true"}
	if n.suite.present() {
		entry, environment = "bin", nil
	}
	args := []string{
		script,
		"--monitor", req.MonitorAddress, "--engine", engine,
		"--organization", req.Organization, "--project", req.Project, "--stack", req.Stack,
		"--root-directory", req.Info.RootDirectory, "--pwd", req.Info.ProgramDirectory,
	}
	if req.DryRun {
		args = append(args, "--dry-run")
	}
	args = append(args, "--parallel", strconv.Itoa(int(req.Parallel)), entry)
	program := exec.CommandContext(ctx, "node", args...)
	program.Env = append(os.Environ(), environment...)
	return program, nil
}

// pluginCommand starts a plugin as the official host does: through a script in its own node_modules.
func (nodejsLanguage) pluginCommand(ctx context.Context, req *pulumirpc.RunPluginRequest) (*exec.Cmd, error) {
	folder := req.Info.ProgramDirectory
	script, err := resolve(ctx, "@pulumi/pulumi/cmd/run-plugin", folder)
	return exec.CommandContext(ctx, "node", append([]string{script, folder}, req.Args...)...), err
}

func resolve(ctx context.Context, module, from string) (string, error) {
	command := exec.CommandContext(ctx, "node", "-p", "require.resolve(process.argv[1])", module)
	command.Dir = from
	return outputOf(command)
}
