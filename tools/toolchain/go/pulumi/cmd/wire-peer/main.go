// Command wire-peer lets tests ask Pulumi's Go SDK about wire values and property paths.
// It reads a JSON array of requests from the file that it is given, and prints one reply for each.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// A request has a Path to parse, or else a Vector to marshal, or else Bytes to read and marshal again.
type request struct {
	Path   *string
	Vector string
	Bytes  []byte
	// The features that the receiver lacks, named as @corbel/marshal names them.
	Without map[string]bool
}

type reply struct {
	Bytes   []byte `json:"bytes"`
	Steps   []any  `json:"steps"`
	Printed string `json:"printed"`
	Error   string `json:"error,omitempty"`
}

func main() {
	text, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	var requests []request
	if err := json.Unmarshal(text, &requests); err != nil {
		log.Fatal(err)
	}
	replies := make([]reply, len(requests))
	for index, request := range requests {
		if replies[index], err = answer(request); err != nil {
			replies[index].Error = err.Error()
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(replies); err != nil {
		log.Fatal(err)
	}
}

func answer(request request) (reply, error) {
	if request.Path != nil {
		path, err := resource.ParsePropertyPath(*request.Path)
		return reply{Steps: append([]any{}, path...), Printed: path.String()}, err
	}
	properties, err := propertiesOf(request)
	if err != nil {
		return reply{}, err
	}
	message, err := plugin.MarshalProperties(properties, options(request.Without))
	if err != nil {
		return reply{}, err
	}
	bytes, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
	return reply{Bytes: bytes}, err
}

func propertiesOf(request request) (resource.PropertyMap, error) {
	if request.Vector != "" {
		value, found := vectors[request.Vector]
		if !found {
			return nil, fmt.Errorf("no vector is named %q", request.Vector)
		}
		return resource.PropertyMap{"v": value}, nil
	}
	var message structpb.Struct
	if err := proto.Unmarshal(request.Bytes, &message); err != nil {
		return nil, err
	}
	return plugin.UnmarshalProperties(&message, options(nil))
}

func options(without map[string]bool) plugin.MarshalOptions {
	return plugin.MarshalOptions{
		KeepUnknowns:     true,
		KeepSecrets:      !without["secrets"],
		KeepResources:    !without["resourceReferences"],
		KeepOutputValues: !without["outputValues"],
		KeepByteString:   !without["byteStrings"],
	}
}
