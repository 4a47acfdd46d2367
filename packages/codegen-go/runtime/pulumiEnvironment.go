package internal

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// GetEnvOrDefault gives the first variable that is not empty and parses, or else the fallback.
func GetEnvOrDefault(fallback interface{}, parse func(string) interface{}, variables ...string) interface{} {
	for _, variable := range variables {
		text := os.Getenv(variable)
		if text == "" {
			continue
		}
		if parse == nil {
			return text
		}
		if value := parse(text); value != nil {
			return value
		}
	}
	return fallback
}

func ParseEnvBool(text string) interface{} {
	value, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		return nil
	}
	return value
}

var basePrefix = regexp.MustCompile(`^0[xXoObB]`)

func ParseEnvFloat(text string) interface{} {
	text = strings.TrimSpace(text)
	if whole, err := strconv.ParseUint(text, 0, 64); err == nil && basePrefix.MatchString(text) {
		return float64(whole)
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return nil
	}
	return number
}

func ParseEnvInt(text string) interface{} {
	number, ok := ParseEnvFloat(text).(float64)
	if !ok || number != math.Trunc(number) || math.Abs(number) >= math.MaxInt {
		return nil
	}
	// Pulumi sends numbers as doubles, so a long ID would lose its last digits.
	digits := strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	if exact, err := strconv.Atoi(digits); err == nil && exact != int(number) {
		return nil
	}
	return int(number)
}

func ParseEnvStringArray(text string) interface{} {
	return ParseEnvList[string](nil)(text)
}

// ParseEnvList reads a JSON array, or else items between semicolons, as a []T.
func ParseEnvList[T any](parse func(string) interface{}) func(string) interface{} {
	if parse == nil {
		parse = func(text string) interface{} { return text }
	}
	return func(text string) interface{} {
		texts := strings.Split(text, ";")
		var array []*T
		if json.Valid([]byte(text)) && strings.HasPrefix(strings.TrimSpace(text), "[") {
			if json.Unmarshal([]byte(text), &array) != nil || slices.Contains(array, nil) {
				return nil
			}
			texts = nil
			for _, item := range array {
				texts = append(texts, fmt.Sprint(*item))
			}
		}
		items := make([]T, len(texts))
		for i, text := range texts {
			item, ok := parse(text).(T)
			if !ok {
				return nil
			}
			items[i] = item
		}
		return items
	}
}
