// Command language-host is a small Pulumi language host for tests, since the official ones are not
// published as Go modules. It serves both the real CLI and the conformance runner.
//
//	language-host --language nodejs|python|go --go-module DIR --python FILE [--tools URL] ENGINE_ADDRESS
//
// The CLI looks for pulumi-language-NAME on PATH, so tests put a script there that passes the flags.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
)

func main() {
	name := flag.String("language", "", "nodejs, python or go")
	goModule := flag.String("go-module", "", "the Go module that pins Pulumi's SDK")
	interpreter := flag.String("python", "", "a Python that has pulumi, pip and setuptools")
	tools := flag.String("tools", "", "the conformance suite's tools, which generate and compile")
	flag.Parse()

	suite := suiteTools(*tools)
	chosen, known := map[string]language{
		"nodejs": nodejsLanguage{suite},
		"python": newPython(*interpreter, *goModule, suite),
		"go":     goLanguage{*goModule},
	}[*name]
	if !known || flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}

	handle, err := rpcutil.ServeWithOptions(rpcutil.ServeOptions{
		Init: func(server *grpc.Server) error {
			pulumirpc.RegisterLanguageRuntimeServer(server, &host{language: chosen, suite: suite, engine: flag.Arg(0)})
			return nil
		},
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(handle.Port)
	// Whoever starts a host holds its stdin open, so the end shows that they are gone.
	_, _ = io.Copy(io.Discard, os.Stdin)
}
