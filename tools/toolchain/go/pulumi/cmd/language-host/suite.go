package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// suiteTools is the address of the server in tools/conformance, which keeps Corbel and the TypeScript
// compiler loaded from one test to the next. Under the real CLI it is empty.
type suiteTools string

func (tools suiteTools) present() bool { return tools != "" }

// generate writes Corbel's SDK. In a control run, the server declines.
func (tools suiteTools) generate(
	ctx context.Context, folder, document string, references map[string]*schema.Package,
) (written bool, err error) {
	body, err := json.Marshal(map[string]any{"schema": document, "references": references})
	if err != nil {
		return false, err
	}
	status, err := tools.post(ctx, "generate", folder, string(body))
	return status == http.StatusCreated, err
}

// compile checks a TypeScript project's types, and writes its JavaScript to bin.
func (tools suiteTools) compile(ctx context.Context, folder string) error {
	_, err := tools.post(ctx, "compile", folder, "")
	return err
}

func (tools suiteTools) post(ctx context.Context, action, folder, body string) (status int, err error) {
	address := string(tools) + "/" + action + "?folder=" + url.QueryEscape(folder)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	message, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		err = errors.New(string(message))
	}
	return response.StatusCode, err
}
