package api

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// This file follows the HTTP binding and the JSON format of CloudEvents 1.0.

const (
	cloudEventsPrefix = "application/cloudevents"
	structuredType    = cloudEventsPrefix + "+json"
	// BatchType is the media type of an array of CloudEvents.
	BatchType = cloudEventsPrefix + "-batch+json"
)

// cloudEventsBody describes a body that is in one of the modes, or else is plain.
func cloudEventsBody(plain *huma.Schema) *huma.RequestBody {
	text := &huma.Schema{Type: huma.TypeString}
	one := &huma.Schema{
		Type: huma.TypeObject, AdditionalProperties: true, Required: []string{"specversion", "id", "source", "type"},
		Properties: map[string]*huma.Schema{
			"specversion": text, "id": text, "source": text, "type": text,
			"data": {Type: huma.TypeObject, AdditionalProperties: true, Description: "The event's fields."},
		},
	}
	return &huma.RequestBody{Content: map[string]*huma.MediaType{
		jsonType: {Schema: plain}, structuredType: {Schema: one},
		BatchType: {Schema: &huma.Schema{Type: huma.TypeArray, Items: one, MaxItems: new(maxRecords)}},
	}}
}

func mediaType(contentType string) string {
	name, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}

func isJSON(contentType string) bool {
	name := mediaType(contentType)
	return name == "" || strings.HasSuffix(name, "/json") || strings.HasSuffix(name, "+json")
}

func (m *Message) hasCloudEvents() bool {
	return strings.HasPrefix(mediaType(m.header.Get("Content-Type")), cloudEventsPrefix) ||
		m.header.Get("Ce-Specversion") != "" || m.header.Get("Ce-Id") != ""
}

// cloudEvents reads the request's CloudEvents. The Content-Type decides the mode, since a structured
// event may also have the headers of a binary one.
func (m *Message) cloudEvents() (eventList, error) {
	media := mediaType(m.header.Get("Content-Type"))
	if !isJSON(media) && len(m.RawBody) > 0 {
		return eventList{}, newProblem(http.StatusUnsupportedMediaType, "a CloudEvent and its data must be JSON, and the Content-Type is %s", media)
	}
	content, err := parseOptionalBody(m.RawBody)
	switch {
	case err != nil:
		return eventList{}, err
	case strings.HasPrefix(media, cloudEventsPrefix):
		return readEvents(content, media == BatchType, structuredEvent)
	default:
		return readEvents(content, false, m.binaryEvent)
	}
}

func (m *Message) binaryEvent(data gjson.Result, place int) (events.Event, error) {
	return cloudEvent(func(name string) (string, error) { return decodeHeader(m.header.Get("ce-" + name)) }, data, place)
}

var quoting = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// decodeHeader undoes HTTP's quoting, and then one round of percent-encoding.
func decodeHeader(header string) (string, error) {
	text, err := url.PathUnescape(quoting.ReplaceAllStringFunc(header, func(quoted string) string {
		return strings.NewReplacer(`\\`, `\`, `\`, "").Replace(quoted[1 : len(quoted)-1])
	}))
	if err != nil || !utf8.ValidString(text) {
		return "", errors.New("is not percent-encoded UTF-8")
	}
	return text, nil
}

func structuredEvent(item gjson.Result, place int) (events.Event, error) {
	data, err := structuredData(item)
	if err != nil {
		return events.Event{}, &records.InputError{Place: place, Err: err}
	}
	return cloudEvent(func(name string) (string, error) { return item.Get(name).Str, nil }, data, place)
}

// structuredData returns the data of a structured CloudEvent, from data or data_base64.
func structuredData(item gjson.Result) (gjson.Result, error) {
	data := item.Get("data")
	encoded := item.Get("data_base64")
	contentType := item.Get("datacontenttype").Str
	switch {
	case !item.IsObject():
		return data, errors.New("a CloudEvent must be a JSON object, and an array of them has the Content-Type " + BatchType)
	case !isJSON(contentType):
		return data, fmt.Errorf("the data must be JSON, and datacontenttype is %s", contentType)
	case encoded.Type == gjson.Null:
		return data, nil
	case data.Type != gjson.Null:
		return data, errors.New("a CloudEvent has data or data_base64, not both")
	}
	decoded, err := base64.StdEncoding.DecodeString(encoded.Str)
	if err != nil || !gjson.ValidBytes(decoded) {
		return data, errors.New("data_base64 must be JSON, as base64")
	}
	return gjson.ParseBytes(decoded), nil
}

// cloudEvent builds an event from a CloudEvent's attributes and data, in either mode.
func cloudEvent(attribute func(name string) (string, error), data gjson.Result, place int) (events.Event, error) {
	var failure error
	required := func(name string) string {
		text, err := attribute(name)
		if err == nil && text == "" {
			err = errors.New("is required, as text")
		}
		if err != nil && failure == nil {
			failure = fmt.Errorf("the attribute %s %w", name, err)
		}
		return text
	}
	if version := required("specversion"); version != "1.0" {
		failure = cmp.Or(failure, fmt.Errorf("the specversion must be 1.0, not %q", version))
	}
	// An id is unique only within its source, which as a URI holds no space.
	e := events.Event{Name: required("type"), ID: required("source") + " " + required("id")}
	if failure != nil {
		return e, &records.InputError{Place: place, Err: failure}
	}
	if len(e.ID) > value.MaxIDLength {
		e.ID = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(e.ID)))
	}
	e.Data, failure = valuesOf(data, place, "the data")
	return e, failure
}
