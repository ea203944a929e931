package value

import (
	"slices"
	"strconv"
	"time"
)

// An Encoding says how the column of an attached field holds its values, where the column's
// type does not. At most one of its parts is set.
type Encoding struct {
	// Labels name the numbers of an integer enum, whose field is text.
	Labels []Label
	// Unit is what a column counts since 1970, whose field is a datetime.
	Unit time.Duration
	// Zone is that of a column that holds local time.
	Zone *time.Location
}

// A Label is the name of one number of an integer enum.
type Label struct {
	Name   string
	Number int64
}

// IsSet reports whether the column holds anything other than what its type says.
func (e Encoding) IsSet() bool { return e.Labels != nil || e.Unit != 0 || e.Zone != nil }

// Equal reports whether two encodings read a column alike.
func (e Encoding) Equal(other Encoding) bool {
	sameZone := (e.Zone == nil) == (other.Zone == nil) && e.Zone.String() == other.Zone.String()
	return sameZone && e.Unit == other.Unit && slices.Equal(e.Labels, other.Labels)
}

// NumberOf returns the number that reads as some text: that of a label, or one
// that has no label, and so reads as its digits.
func (e Encoding) NumberOf(text string) (int64, bool) {
	if i := slices.IndexFunc(e.Labels, func(l Label) bool { return l.Name == text }); i >= 0 {
		return e.Labels[i].Number, true
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil && e.LabelOf(n) == text
}

// LabelOf returns the text that a number reads as.
func (e Encoding) LabelOf(number int64) string {
	if i := slices.IndexFunc(e.Labels, func(l Label) bool { return l.Number == number }); i >= 0 {
		return e.Labels[i].Name
	}
	return strconv.FormatInt(number, 10)
}

// Count returns how many whole units an instant is after 1970.
func (e Encoding) Count(t time.Time) int64 {
	if e.Unit == time.Millisecond {
		return t.UnixMilli()
	}
	return t.Unix()
}

// Offset returns how far the zone's clocks are ahead of UTC at an instant.
func (e Encoding) Offset(t time.Time) time.Duration {
	_, seconds := t.In(e.Zone).Zone()
	return time.Duration(seconds) * time.Second
}

// FromLocal returns the instant of a local time, which is given as if it were in UTC. A time
// that the clocks repeat or skip is read by the offset from before they changed.
func (e Encoding) FromLocal(local time.Time) time.Time {
	const day = 24 * time.Hour
	before, after := e.Offset(local.Add(-day)), e.Offset(local.Add(day))
	if e.Offset(local.Add(-before)) != before && e.Offset(local.Add(-after)) == after {
		return local.Add(-after)
	}
	return local.Add(-before)
}
