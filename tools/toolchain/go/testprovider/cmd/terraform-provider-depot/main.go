// Terraform providers for the service in tools/e2e/test/histories, with the habits of published ones.
//
// The file's name says which to be: terraform-provider-legacy_v1.0.0 is version 1 on the legacy SDK,
// and terraform-provider-framework_v2.0.0 is version 2 on the plugin framework. Version 2 adds the
// attribute "tier", which has a default.
package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

const defaultTier = "basic"

var (
	fileName   = filepath.Base(os.Args[0])
	isVersion2 = strings.Contains(fileName, "_v2.")
)

// A kind is one resource type.
type kind struct {
	name string
	// The input "path" names the object, and creating it overwrites whatever is there.
	named bool
	// As with local_file, the id is a digest of a field, and says nothing of which object it is.
	digestID bool
	// The name of the attribute that holds the object's zone.
	zone string
}

var (
	item = kind{name: "item", zone: "zone"}
	slot = kind{name: "slot", zone: "zone", named: true}
	file = kind{name: "file", zone: "zone", named: true, digestID: true}
	// An item under another name, to which state can be moved.
	crate = kind{name: "crate", zone: "region"}
)

func main() {
	if strings.Contains(fileName, "legacy") {
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: legacyProvider})
		return
	}
	if err := tf6server.Serve("corbel.test/corbel/framework", providerserver.NewProtocol6(frameworkProvider{})); err != nil {
		log.Fatal(err)
	}
}
