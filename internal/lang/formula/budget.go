package formula

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Costs in budget units, on top of the one unit that every operator costs.
const (
	bytesPerUnit = 16
	mapCost      = 10
	entryCost    = 2
	decimalCost  = 2
	divisionCost = 20
)

var errNested = fmt.Errorf("lists and maps nest more than %d deep", value.MaxDepth)

// spend takes units from the budget, or returns ErrBudget and takes nothing.
func (env *Env) spend(units int64) error {
	if units > env.Budget {
		return ErrBudget
	}
	env.Budget -= units
	return nil
}

func (env *Env) spendItems(n int) error { return env.spend(int64(n)) }

func (env *Env) spendBytes(n int) error { return env.spend(int64(n / bytesPerUnit)) }

// spendRepeated charges for count pieces of text of one size, without overflowing.
func (env *Env) spendRepeated(count int64, size int) error {
	const most = 1 << 62
	if size > 0 && count > most/int64(size) {
		return ErrBudget
	}
	return env.spend(count * int64(size) / bytesPerUnit)
}

// spendOnValue charges for walking everything that v holds. Lists can share their parts, so a
// value that was cheap to make could otherwise be vast to print.
func (env *Env) spendOnValue(v value.Value) error { return env.spendOnNested(v, 0) }

func (env *Env) spendOnNested(v value.Value, depth int) error {
	if depth > value.MaxDepth {
		return errNested
	}
	size := len(v.Text())
	switch v.Kind() {
	case value.Decimal:
		exponent := int(v.Decimal().Exponent)
		size = int(v.Decimal().NumDigits()) + max(exponent, -exponent)
	case value.List:
		for item := range v.Items {
			if err := env.spendOnNested(item, depth+1); err != nil {
				return err
			}
		}
	case value.Map:
		size = mapCost * bytesPerUnit
		for key, item := range v.Entries {
			size += entryCost*bytesPerUnit + len(key)
			if err := env.spendOnNested(item, depth+1); err != nil {
				return err
			}
		}
	default:
	}
	return env.spendBytes(bytesPerUnit + size)
}

// print returns v as it reads inside text.
func (env *Env) print(v value.Value) (string, error) {
	if err := env.spendOnValue(v); err != nil {
		return "", err
	}
	text := v.Format(env.Zone)
	return text, env.buildText(len(text))
}
