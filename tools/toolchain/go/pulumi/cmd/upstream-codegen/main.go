// Command upstream-codegen runs Pulumi's own binder and SDK generators, offline. Tests compare
// names with it, and benchmarks time it.
//
//	upstream-codegen check SCHEMA [--version V] [--schemas FILE]... [--allow-dangling]
//	upstream-codegen gen SCHEMA --language nodejs|python|go --out DIR [--version V] [--schemas FILE]...
//
// Like `corbel gen`, gen writes to DIR/<language>. The exit status is 1 when the schema has errors
// or a generator fails, and 2 on wrong usage or when a generator panics.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	gogen "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

const tool = "upstream-codegen"

func main() {
	references := &fileLoader{}
	flags := flag.NewFlagSet(tool, flag.ExitOnError)
	language := flags.String("language", "", "nodejs, python or go")
	out := flags.String("out", "", "the folder to write to")
	version := flags.String("version", "", "replaces the schema's version")
	allowDangling := flags.Bool("allow-dangling", false, "lets check accept dangling references")
	flags.Func("schemas", "a file that holds a referenced package; may be repeated", references.add)
	usage := func() {
		fmt.Fprintf(os.Stderr, "usage: %s check SCHEMA | gen SCHEMA --language L --out DIR\n", tool)
		flags.PrintDefaults()
		os.Exit(2)
	}

	if len(os.Args) < 3 {
		usage()
	}
	_ = flags.Parse(os.Args[3:]) // Exits on an error.
	generating := os.Args[1] == "gen"
	if flags.NArg() > 0 || !generating && os.Args[1] != "check" || generating && *out == "" {
		usage()
	}

	// Pulumi's language hosts always allow dangling references when they generate.
	pkg, err := bind(os.Args[2], *version, references, generating || *allowDangling)
	if err == nil && generating {
		err = generate(pkg, *language, *out, references)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func bind(file, version string, loader schema.Loader, allowDangling bool) (*schema.Package, error) {
	var spec schema.PackageSpec
	if err := decodeFile(file, &spec); err != nil {
		return nil, err
	}
	if version != "" {
		spec.Version = version
	}
	pkg, diagnostics, err := schema.BindSpec(spec, loader, schema.ValidationOptions{
		AllowDanglingReferences: allowDangling,
	})
	for _, diagnostic := range diagnostics {
		fmt.Fprintln(os.Stderr, diagnostic.Summary, diagnostic.Detail)
	}
	if err == nil && diagnostics.HasErrors() {
		err = errors.New("the schema has errors")
	}
	return pkg, err
}

func generate(pkg *schema.Package, language, out string, loader schema.ReferenceLoader) (err error) {
	var files map[string][]byte
	switch language {
	case "nodejs":
		files, err = nodejs.GeneratePackage(tool, pkg, nil, nil, false, loader)
	case "python":
		files, err = python.GeneratePackage(tool, pkg, nil, loader)
	case "go":
		files, err = gogen.GeneratePackage(tool, pkg, nil)
	default:
		err = fmt.Errorf("unknown language %q", language)
	}
	if err != nil {
		return err
	}

	made := map[string]bool{}
	for name, contents := range files {
		path := filepath.Join(out, language, name)
		if folder := filepath.Dir(path); !made[folder] {
			if err := os.MkdirAll(folder, 0o755); err != nil {
				return err
			}
			made[folder] = true
		}
		if err := os.WriteFile(path, contents, 0o644); err != nil {
			return err
		}
	}
	return nil
}
