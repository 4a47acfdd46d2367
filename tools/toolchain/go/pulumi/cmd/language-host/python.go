package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/pkg/v3/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// A program's SDKs are installed here, which stands in for a virtual environment.
const sitePackages = ".site-packages"

type pythonLanguage struct {
	interpreter string
	suite       suiteTools
	// script finds the file that runs a program, which Pulumi ships in its Go module.
	script func() (string, error)
}

func newPython(interpreter, goModule string, suite suiteTools) pythonLanguage {
	return pythonLanguage{interpreter, suite, sync.OnceValues(func() (string, error) {
		module, err := outputOf(exec.Command("go", "-C", goModule, "list", "-m", "-f", "{{.Dir}}", pulumiModule))
		return filepath.Join(module, "python/cmd/pulumi-language-python-exec"), err
	})}
}

func (pythonLanguage) officialSDK(
	pkg *schema.Package, _ *pulumirpc.GeneratePackageRequest, loader schema.ReferenceLoader,
) (map[string][]byte, error) {
	return python.GeneratePackage("language-host", pkg, nil, loader)
}

func (pythonLanguage) writeProject(
	folder string, project workspace.Project, program *pcl.Program, sdks map[string]string,
) error {
	return python.GenerateProject(folder, project, program, sdks, "", "")
}

// install takes only the requirements that are folders. The interpreter has the rest.
func (p pythonLanguage) install(ctx context.Context, folder string, output io.Writer) error {
	lines, err := requirements(folder)
	if err != nil {
		return err
	}
	sdks := slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, "/") })
	target := filepath.Join(folder, sitePackages)
	if err := errors.Join(os.RemoveAll(target), os.Mkdir(target, 0o755)); err != nil || len(sdks) == 0 {
		return err
	}
	if p.suite.present() {
		return copyPackages(sdks, target)
	}
	pip := exec.CommandContext(ctx, p.interpreter, "-m", "pip", "install", "--quiet", "--target", target,
		"--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check")
	pip.Args = append(pip.Args, sdks...)
	pip.Dir, pip.Stdout, pip.Stderr = folder, output, output
	return pip.Run()
}

// copyPackages spares the suite from building a wheel of each SDK for each test.
func copyPackages(sdks []string, target string) error {
	for _, sdk := range sdks {
		markers, _ := filepath.Glob(filepath.Join(sdk, "*/__init__.py"))
		for _, marker := range markers {
			if err := copyPackage(filepath.Dir(marker), target); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyPackage also records the version as pip would, since the official SDK reads its own from there.
func copyPackage(source, target string) error {
	var own plugin.PulumiPluginJSON
	if err := readJSON(filepath.Join(source, "pulumi-plugin.json"), &own); err != nil {
		return err
	}
	name, version := filepath.Base(source), own.Version
	if parameter := cmp.Or(own.Parameterization, own.ExtensionParameterization); parameter != nil {
		version = parameter.Version
	}
	parsed, err := semver.Parse(version)
	if err != nil {
		return fmt.Errorf("the version of %s: %w", name, err)
	}
	metadata := fmt.Appendf(nil, "Name: %s\nVersion: %s\n", name, python.PypiVersion(parsed))
	record := filepath.Join(target, name+".dist-info")
	return errors.Join(
		os.CopyFS(filepath.Join(target, name), os.DirFS(source)),
		os.Mkdir(record, 0o755),
		os.WriteFile(filepath.Join(record, "METADATA"), metadata, 0o644),
	)
}

func (pythonLanguage) require(folder, sdk string) error {
	lines, err := requirements(folder)
	if err != nil || slices.Contains(lines, sdk) {
		return err
	}
	text := strings.Join(append(lines, sdk), "\n") + "\n"
	return os.WriteFile(filepath.Join(folder, "requirements.txt"), []byte(text), 0o644)
}

func requirements(folder string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(folder, "requirements.txt"))
	return strings.FieldsFunc(string(text), func(letter rune) bool { return letter == '\n' }), err
}

func (pythonLanguage) installedSDKs(folder string) ([]sdk, error) {
	found, err := sdksUnder(filepath.Join(folder, sitePackages), "")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return found, err
}

func (p pythonLanguage) command(ctx context.Context, req *pulumirpc.RunRequest, engine string) (*exec.Cmd, error) {
	script, err := p.script()
	program := exec.CommandContext(ctx, p.interpreter, "-u", script,
		"--monitor", req.MonitorAddress, "--engine", engine,
		"--organization", req.Organization, "--project", req.Project, "--stack", req.Stack,
		"--root_directory", req.Info.RootDirectory, "--pwd", req.Info.ProgramDirectory,
		"--dry_run", strconv.FormatBool(req.DryRun), "--parallel", strconv.Itoa(int(req.Parallel)),
		req.Info.EntryPoint)
	program.Env = append(os.Environ(), "PYTHONPATH="+filepath.Join(req.Info.ProgramDirectory, sitePackages))
	return program, err
}
