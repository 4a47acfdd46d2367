package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"
)

// A language is all that differs between the three hosts. Each folder is a program's own.
type language interface {
	officialSDK(pkg *schema.Package, req *pulumirpc.GeneratePackageRequest, loader schema.ReferenceLoader) (map[string][]byte, error)
	writeProject(folder string, project workspace.Project, program *pcl.Program, sdks map[string]string) error
	install(ctx context.Context, folder string, output io.Writer) error
	installedSDKs(folder string) ([]sdk, error)
	// command runs the program. The host adds its folder and its configuration.
	command(ctx context.Context, req *pulumirpc.RunRequest, engine string) (*exec.Cmd, error)
}

// A program exits with this once it has logged its error itself.
const alreadyReported = 32

type host struct {
	pulumirpc.UnimplementedLanguageRuntimeServer
	language language
	suite    suiteTools
	engine   string
}

func (h *host) GetPluginInfo(context.Context, *emptypb.Empty) (*pulumirpc.PluginInfo, error) {
	return &pulumirpc.PluginInfo{Version: "1.0.0"}, nil
}

func (h *host) InstallDependencies(
	req *pulumirpc.InstallDependenciesRequest, stream pulumirpc.LanguageRuntime_InstallDependenciesServer,
) error {
	closer, _, stderr, err := rpcutil.MakeInstallDependenciesStreams(stream, false)
	if err != nil {
		return err
	}
	defer closer.Close()
	return h.language.install(stream.Context(), req.Info.ProgramDirectory, stderr)
}

func (h *host) Run(ctx context.Context, req *pulumirpc.RunRequest) (*pulumirpc.RunResponse, error) {
	program, err := h.language.command(ctx, req, h.engine)
	if err != nil {
		return &pulumirpc.RunResponse{Error: err.Error()}, nil
	}
	config, secretKeys := map[string]string{}, append([]string{}, req.ConfigSecretKeys...)
	for key, value := range req.Config {
		config[key] = value
	}
	program.Dir = req.Info.ProgramDirectory
	program.Env = append(program.Environ(),
		"PULUMI_CONFIG="+asJSON(config), "PULUMI_CONFIG_SECRET_KEYS="+asJSON(secretKeys))
	var printed strings.Builder
	program.Stdout, program.Stderr = os.Stdout, io.MultiWriter(os.Stderr, &printed)

	err = program.Run()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.ExitCode() == alreadyReported {
		return &pulumirpc.RunResponse{Bail: true}, nil
	} else if err != nil {
		return &pulumirpc.RunResponse{Error: fmt.Sprintf("%v\n%s", err, &printed)}, nil
	}
	return &pulumirpc.RunResponse{}, nil
}

// Link records the SDKs that `pulumi package add` generated as dependencies of the program.
func (h *host) Link(ctx context.Context, req *pulumirpc.LinkRequest) (*pulumirpc.LinkResponse, error) {
	python, supported := h.language.(pythonLanguage)
	if !supported {
		return h.UnimplementedLanguageRuntimeServer.Link(ctx, req)
	}
	for _, dependency := range req.Packages {
		if err := python.require(req.Info.ProgramDirectory, dependency.Path); err != nil {
			return nil, err
		}
	}
	return &pulumirpc.LinkResponse{}, nil
}

// RunPlugin starts a folder that has a PulumiPlugin.yaml, and kills it when the engine hangs up.
func (h *host) RunPlugin(req *pulumirpc.RunPluginRequest, stream pulumirpc.LanguageRuntime_RunPluginServer) error {
	nodejs, supported := h.language.(nodejsLanguage)
	if !supported {
		return h.UnimplementedLanguageRuntimeServer.RunPlugin(req, stream)
	}
	plugin, err := nodejs.pluginCommand(stream.Context(), req)
	if err != nil {
		return err
	}
	closer, stdout, stderr, err := rpcutil.MakeRunPluginStreams(stream, false)
	if err != nil {
		return err
	}
	defer closer.Close()
	plugin.Dir, plugin.Env, plugin.Stdout, plugin.Stderr = req.Pwd, req.Env, stdout, stderr
	return plugin.Run()
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // Only strings, in maps and slices, come here.
	return string(text)
}

// outputOf gives what a command prints on stdout. Its error holds what it printed on stderr.
func outputOf(command *exec.Cmd) (string, error) {
	output, err := command.Output()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		err = fmt.Errorf("%s: %w\n%s", command.Args[0], err, exit.Stderr)
	}
	return strings.TrimSpace(string(output)), err
}
