// Command conformance-runner runs tests of Pulumi's language conformance suite against a language
// host, and prints each result as a line of JSON. tools/conformance drives it.
//
//	conformance-runner --list
//	conformance-runner --language NAME --work DIR --tests A,B,... HOST [FLAG]...
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/pkg/v3/testing/pulumi-test-language/runner"
	"github.com/pulumi/pulumi/pkg/v3/testing/pulumi-test-language/tests"
	testingrpc "github.com/pulumi/pulumi/sdk/v3/proto/go/testing"
)

// This test fetches two URLs, so it is neither listed nor run.
const needsNetwork = "l2-resource-asset-archive"

type result struct {
	Test   string `json:"test"`
	Passed bool   `json:"passed"`
	Output string `json:"output"`
}

func main() {
	list := flag.Bool("list", false, "print the names of the tests that use a generated SDK")
	language := flag.String("language", "", "the host's name")
	work := flag.String("work", "", "a folder for SDKs, programs and state")
	names := flag.String("tests", "", "the tests to run, with commas between them")
	flag.Parse()

	if *list {
		fmt.Println(strings.Join(sdkTests(), "\n"))
	} else if *work == "" || flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	} else if err := run(*language, *work, strings.Split(*names, ","), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// sdkTests leaves out the tests of the core SDK alone, and those that need hand-written plugins.
func sdkTests() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(tests.LanguageTests)), func(name string) bool {
		usesSDK := strings.HasPrefix(name, "l2-") || strings.HasPrefix(name, "l3-")
		return !usesSDK || len(tests.LanguageTests[name].Providers) == 0 || name == needsNetwork
	})
}

func run(language, work string, names, host []string) error {
	for _, name := range names {
		if !slices.Contains(sdkTests(), name) {
			return fmt.Errorf("%q is not one of the tests", name)
		}
	}
	// Snapshots of generated code are then written, and not compared with the official generator's.
	if err := os.Setenv("PULUMI_ACCEPT", "1"); err != nil {
		return err
	}
	// The engine prints headings of its own to stdout.
	report := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr
	ctx := context.Background()
	suite, err := runner.Start(ctx, tests.LanguageTestdata, tests.LanguageTests)
	if err != nil {
		return err
	}
	address, stop, err := startHost(append(host, suite.Address()))
	if err != nil {
		return err
	}
	defer stop()
	prepared, err := suite.PrepareLanguageTests(ctx, &testingrpc.PrepareLanguageTestsRequest{
		LanguagePluginName:   language,
		LanguagePluginTarget: address,
		SnapshotDirectory:    filepath.Join(work, "snapshots"),
		TemporaryDirectory:   filepath.Join(work, "run"),
	})
	if err != nil {
		return err
	}

	// The suite itself lets only one test run on each core.
	results := make(chan result)
	var running sync.WaitGroup
	for _, name := range names {
		running.Go(func() { results <- runTest(ctx, suite, prepared.Token, name) })
	}
	go func() { running.Wait(); close(results) }()
	for one := range results {
		if err := report.Encode(one); err != nil {
			return err
		}
	}
	return nil
}

func runTest(ctx context.Context, suite runner.LanguageTestServer, token, name string) result {
	response, err := suite.RunLanguageTest(ctx, &testingrpc.RunLanguageTestRequest{Token: token, Test: name})
	if err != nil {
		return result{name, false, err.Error()}
	}
	return result{name, response.Success, strings.Join(append(response.Messages, response.Stderr, response.Stdout), "\n")}
}

func startHost(command []string) (address string, stop func(), err error) {
	host := exec.Command(command[0], command[1:]...)
	host.Stderr = os.Stderr
	stdin, err := host.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	stdout, err := host.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := host.Start(); err != nil {
		return "", nil, err
	}
	printed := bufio.NewReader(stdout)
	port, err := printed.ReadString('\n')
	go printed.WriteTo(os.Stderr)
	// The host ends with its stdin.
	return "127.0.0.1:" + strings.TrimSpace(port), func() { stdin.Close(); _ = host.Wait() }, err
}
