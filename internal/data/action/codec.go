package action

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Codec turns a map of values into a struct, and back.
type Codec struct {
	Shape spec.Shape
	// fieldIndexes has, for each field of Shape, its index path in the struct.
	fieldIndexes [][]int
}

var (
	fieldName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// These find where a word ends in a Go name, as in OwnerID and HTTPStatus.
	afterWord    = regexp.MustCompile(`([a-z\d])([A-Z])`)
	afterAcronym = regexp.MustCompile(`([A-Z])([A-Z][a-z]{2})`)

	timeType = reflect.TypeFor[time.Time]()
)

// NewCodec returns the codec for the exported fields of a struct. The fields of an input are required
// unless they can be nil, or their json tag lets them be omitted.
func NewCodec(t reflect.Type, input bool) (c Codec, err error) {
	if t.Kind() != reflect.Struct || t == timeType {
		return c, fmt.Errorf("%s is not a struct of fields", t)
	}
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous && (f.Type.Kind() != reflect.Struct || f.Type == timeType || name != "") {
			return c, fmt.Errorf("%s can embed only a struct of fields, with no tag; give %s a name", t, f.Type)
		}
		if f.Anonymous || !f.IsExported() || name == "-" {
			continue
		}
		if name == "" {
			name = snakeCase(f.Name)
		}
		kind, err := kindOf(f.Type, f.Tag.Get("morrow"))
		if err != nil {
			return c, fmt.Errorf("the field %s of %s: %w", f.Name, t, err)
		}
		taken := slices.ContainsFunc(c.Shape, func(other *value.Field) bool { return other.Name == name })
		if taken || !fieldName.MatchString(name) {
			return c, fmt.Errorf("the field %s of %s: its name, %q, must be letters, digits and _, and no other field's", f.Name, t, name)
		}
		required := input && !nilable(f.Type) && !strings.Contains(options, "omit")
		c.Shape = append(c.Shape, &value.Field{
			Name:       name,
			Type:       value.TypeOf(kind),
			Index:      len(c.Shape),
			Standalone: true,
			Required:   required,
		})
		c.fieldIndexes = append(c.fieldIndexes, f.Index)
	}
	return c, nil
}

// snakeCase turns a Go name such as HTTPStatus into http_status.
func snakeCase(name string) string {
	name = afterAcronym.ReplaceAllString(name, "${1}_$2")
	name = afterWord.ReplaceAllString(name, "${1}_$2")
	return strings.ToLower(name)
}

func nilable(t reflect.Type) bool {
	return slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface}, t.Kind())
}

// textual reports whether a type reads and writes itself as text, as a UUID does.
func textual(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return p.Implements(reflect.TypeFor[encoding.TextMarshaler]()) && p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// kindOf returns the kind of value that a Go type holds, given the field's morrow tag.
func kindOf(t reflect.Type, tag string) (value.Kind, error) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	zero := reflect.Zero(t)
	text := t.Kind() == reflect.String || textual(t)
	switch {
	case tag == "date" && text:
		return value.Date, nil
	case tag == "decimal" && text && t != timeType:
		return value.Decimal, nil
	case tag != "":
		return 0, fmt.Errorf(`the tag morrow:%q does not fit %s; "date" and "decimal" are for a string or a type that marshals as text`, tag, t)
	case t == timeType:
		return value.Datetime, nil
	case t == reflect.TypeFor[json.Number](), !text && zero.CanFloat():
		return value.Decimal, nil
	case text:
		return value.Text, nil
	case zero.CanInt(), zero.CanUint():
		return value.Integer, nil
	case t.Kind() == reflect.Bool:
		return value.Boolean, nil
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.String:
		return value.List, nil
	case nilable(t), t.Kind() == reflect.Struct, t.Kind() == reflect.Array:
		return value.JSON, nil
	default:
		return 0, fmt.Errorf("%s cannot hold a value of a flow", t)
	}
}

// Decode sets the fields of the struct that to points to, from a map that fits the shape.
func (c Codec) Decode(from value.Value, to any) error {
	target := reflect.ValueOf(to).Elem()
	for i, f := range c.Shape {
		if v := from.Map()[f.Name]; !v.IsNull() {
			if err := decode(v, f.Type.Kind, target.FieldByIndex(c.fieldIndexes[i])); err != nil {
				return fmt.Errorf("the input %s: %w", f.Name, err)
			}
		}
	}
	return nil
}

func decode(v value.Value, kind value.Kind, to reflect.Value) error {
	if to.Kind() == reflect.Pointer {
		to.Set(reflect.New(to.Type().Elem()))
		to = to.Elem()
	}
	switch target := to.Addr().Interface().(type) {
	case *time.Time:
		*target = v.Datetime()
		if kind == value.Date {
			*target = v.Date().UTC()
		}
	case encoding.TextUnmarshaler:
		return target.UnmarshalText([]byte(v.String()))
	default:
		if to.Kind() == reflect.String {
			to.SetString(v.String())
			return nil
		}
		if to.CanInt() && !to.OverflowInt(v.Integer()) {
			to.SetInt(v.Integer())
			return nil
		}
		// Numbers that land in an interface keep every digit.
		decoder := json.NewDecoder(strings.NewReader(v.JSON()))
		decoder.UseNumber()
		return decoder.Decode(target)
	}
	return nil
}

// Encode returns the fields of the struct that from points to.
func (c Codec) Encode(from any) (map[string]value.Value, error) {
	source := reflect.ValueOf(from).Elem()
	values := make(map[string]value.Value, len(c.Shape))
	for i, f := range c.Shape {
		v, err := encode(source.FieldByIndex(c.fieldIndexes[i]), f.Type.Kind)
		if err == nil {
			values[f.Name], err = value.Convert(v, f.Type, time.UTC)
		}
		if err != nil {
			return nil, fmt.Errorf("the field %s: %w", f.Name, err)
		}
	}
	return values, nil
}

// encode returns the value of one field. A zero time is null, and so is an empty string that stands
// for a date or a number.
func encode(from reflect.Value, kind value.Kind) (value.Value, error) {
	if from.Kind() == reflect.Pointer {
		if from.IsNil() {
			return value.Value{}, nil
		}
		from = from.Elem()
	}
	switch source := from.Addr().Interface().(type) {
	case *time.Time:
		if source.IsZero() {
			return value.Value{}, nil
		}
		if kind == value.Date {
			return value.NewDate(calendar.NewDate(source.Date())), nil
		}
		instant, err := calendar.InRange(*source)
		return value.NewDatetime(instant), err
	case encoding.TextMarshaler:
		text, err := source.MarshalText()
		return value.NewText(string(text)), err
	}
	switch {
	case from.Kind() == reflect.String && kind == value.Text:
		return value.NewText(from.String()), nil
	case from.Kind() == reflect.String:
		return value.NewTextOrNull(from.String()), nil
	case from.CanInt():
		return value.NewInteger(from.Int()), nil
	default:
		return marshal(from.Addr().Interface())
	}
}

func marshal(v any) (value.Value, error) {
	text, err := json.Marshal(v)
	if err != nil {
		return value.Value{}, err
	}
	return value.ParseJSON(string(text))
}

// Fields returns the values of a struct, named as an action's are, or of a map.
func Fields(data any) (map[string]value.Value, error) {
	source := reflect.Indirect(reflect.ValueOf(data))
	if source.Kind() != reflect.Struct {
		v, err := marshal(data)
		if err == nil && !v.IsNull() && v.Kind() != value.Map {
			err = fmt.Errorf("%T is neither a struct nor a map", data)
		}
		return v.Map(), err
	}
	codec, known := codecs.Load(source.Type())
	if !known {
		made, err := NewCodec(source.Type(), false)
		if err != nil {
			return nil, err
		}
		codec, _ = codecs.LoadOrStore(source.Type(), made)
	}
	addressable := reflect.New(source.Type())
	addressable.Elem().Set(source)
	return codec.(Codec).Encode(addressable.Interface())
}

// codecs caches a Codec for each type that Fields has been given.
var codecs sync.Map
