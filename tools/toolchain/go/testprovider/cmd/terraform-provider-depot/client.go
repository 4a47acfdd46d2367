package main

import (
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
)

// One process holds one configuration.
var endpoint string

var errGone = errors.New("no such object")

type rule struct {
	Port int64  `json:"port"`
	Note string `json:"note"`
	UID  string `json:"uid,omitempty"`
}

type object struct {
	ID       string         `json:"id,omitempty"`
	Owner    string         `json:"owner"`
	Path     string         `json:"path,omitempty"`
	Zone     string         `json:"zone"`
	Key      string         `json:"key,omitempty"`
	Enabled  bool           `json:"enabled"`
	Size     int64          `json:"size"`
	Minutes  int64          `json:"minutes"`
	Policy   string         `json:"policy"`
	Rules    []rule         `json:"rules"`
	Manifest map[string]any `json:"manifest"`
	Tier     string         `json:"tier,omitempty"`
	Token    string         `json:"token,omitempty"`
	Twin     string         `json:"twin,omitempty"`
}

func (k kind) url(id string) string {
	if k.named {
		return endpoint + "/slots/" + id
	}
	return endpoint + "/items/" + id
}

func (k kind) create(ctx context.Context, wanted object) (object, error) {
	if k.named {
		return call(ctx, http.MethodPut, k.url(wanted.Path), wanted)
	}
	return call(ctx, http.MethodPost, endpoint+"/items", wanted)
}

// The service's id for the object that a state describes.
func (k kind) address(id, path string) string {
	if k.digestID {
		return path
	}
	return id
}

// The state's id for an object.
func (k kind) idOf(found object) string {
	if k.digestID {
		return digest(found.Zone)
	}
	return found.ID
}

func (k kind) read(ctx context.Context, id, path string) (object, error) {
	found, err := call(ctx, http.MethodGet, k.url(k.address(id, path)), nil)
	if err == nil && k.idOf(found) != id {
		return found, errGone
	}
	return found, err
}

func (k kind) update(ctx context.Context, id string, wanted object) (object, error) {
	wanted.Key = ""
	return call(ctx, http.MethodPatch, k.url(k.address(id, wanted.Path)), wanted)
}

func (k kind) waitUntilReady(ctx context.Context, made object) error {
	_, err := call(ctx, http.MethodGet, k.url(made.ID)+"/ready", nil)
	return err
}

func (k kind) delete(ctx context.Context, id, path string) error {
	_, err := call(ctx, http.MethodDelete, k.url(k.address(id, path)), nil)
	if errors.Is(err, errGone) {
		return nil
	}
	return err
}

func call(ctx context.Context, method, url string, body any) (found object, err error) {
	var sent []byte
	if body != nil {
		if sent, err = json.Marshal(body); err != nil {
			return found, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(sent))
	if err != nil {
		return found, err
	}
	request.Header.Set("Plugin-Pid", strconv.Itoa(os.Getppid()))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return found, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return found, err
	case response.StatusCode == http.StatusNotFound:
		return found, errGone
	case response.StatusCode != http.StatusOK:
		return found, fmt.Errorf("the service answered %s", text)
	}
	return found, json.Unmarshal(text, &found)
}

func digest(text string) string {
	return fmt.Sprintf("%x", sha1.Sum([]byte(text)))
}

func sameJSON(a, b string) bool {
	var first, second bytes.Buffer
	return json.Compact(&first, []byte(a)) == nil && json.Compact(&second, []byte(b)) == nil &&
		first.String() == second.String()
}
