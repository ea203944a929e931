package formula_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestArithmetic(t *testing.T) {
	expectOutcomes(t, `
		1 + 2 * 3 - 0x10                 → integer -9
		0.1 + 0.2                        → decimal 0.3
		1_000.10 * 3                     → decimal 3000.30
		1.00000000000000000001 - 1       → decimal 0.00000000000000000001
		1e3 * .5                         → decimal 500.0
		-0.0                             → decimal 0.0
		7 / 2                            → decimal 3.5
		100.00 / 1                       → decimal 100
		100 / 1 * 1.50                   → decimal 150.00
		0 / 0.001                        → decimal 0
		2 / 3                            → decimal 0.6666666666666666666666666666666667
		1 / 4611686018427387904          → decimal 0.00000000000000000021684043449710088680149056017398834228515625
		3.0000000000000000000000000000000000001 / 3 → decimal 1
		-7 % 3                           → integer -1
		7.5 % 2                          → decimal 1.5
		-2 ** 10                         → decimal -1024
		2 ^ -2                           → decimal 0.25
		0 ** 0                           → decimal 1
		3 ** -1                          → decimal 0.3333333333333333333333333333333333
		round(1.05 ** 360, 2)            → decimal 42476396.41
		2 ** 0.5                         → fails: whole number
		10 ** 100                        → fails: overflows
		99 ** 100000                     → fails: overflows
		0 ** -1                          → fails: division by zero
		1 / 0                            → fails: division by zero, in 1 / 0
		1 % 0                            → fails: division by zero
		1.0 % 0                          → fails: division by zero
		9223372036854775807 + 1          → fails: overflows an integer
		-9223372036854775807 - 2         → fails: overflows an integer
		-(-9223372036854775807 - 1)      → fails: overflows an integer
		4294967296 * 4294967296          → fails: overflows an integer
		1e99 * 10                        → fails: overflows
		1e200                            → refused: overflows
		9223372036854775808              → refused: too large for an integer
		"a" + 1                          → refused: string(…)
		[1] + [2]                        → refused: concat
		-"a"                             → refused: - takes a number, not text
	`)
}

func TestNumberFunctions(t *testing.T) {
	expectOutcomes(t, `
		[round(2.5), round(-2.5), round(0.49)]    → list of integer [3,-3,0]
		[ceil(0.001), ceil(-1.5), ceil(2.0)]      → list of integer [1,-1,2]
		[floor(-0.001), floor(1.5), floor(3)]     → list of integer [-1,1,3]
		[int(-1.9), int(" 42 "), int("1.5")]      → list of integer [-1,42,1]
		round(1.005, 2)                           → decimal 1.01
		round(-0.004, 2)                          → decimal 0.00
		round(0.5, 0)                             → decimal 1
		round(0.005, 2)                           → decimal 0.01
		round(7, 2)                               → decimal 7.00
		round(1250, -2)                           → decimal 1300
		round(1, -2)                              → decimal 0
		round(1.5, record.none)                   → decimal 2
		round(1, 101)                             → fails: places
		round(1e30)                               → fails: overflows an integer
		decimal("1.50") + decimal(1)              → decimal 2.50
		decimal(record.data.n)                    → decimal 2
		int(record.name)                          → fails: is not a number
		int("x")                                  → refused: is not a number
		float(1)                                  → refused: write decimal(…)
		[abs(-1.50), abs(2)]                      → list of decimal [1.50,2]
		min(3, record.none, 1.5)                  → decimal 1.5
		max(record.tags)                          → text "red"
		max(record.due, today())                  → date "2027-03-28"
		max([])                                   → null null
		max(1, "a")                               → refused: cannot compare integer with text
		max([[1]])                                → refused: each item must be
		mean(1, 2, null)                          → decimal 1.5
		[median(3, 1, 2), median([4, 1, 3, 2])]   → list of decimal [2,2.5]
		mean([])                                  → decimal null
		mean(record.tags)                         → refused: each item must be a number
	`)
}

func TestIntegersAreExactOrFail(t *testing.T) {
	f := newFixture(t)
	rapid.Check(t, func(t *rapid.T) {
		a, b := big.NewInt(rapid.Int64().Draw(t, "a")), big.NewInt(rapid.Int64().Draw(t, "b"))
		for op, want := range map[string]*big.Int{"+": new(big.Int).Add(a, b), "-": new(big.Int).Sub(a, b), "*": new(big.Int).Mul(a, b)} {
			v, err := f.compile(fmt.Sprintf(`int("%d") %s int("%d")`, a, op, b)).Eval(f.env())
			if want.IsInt64() != (err == nil) || err == nil && v.Integer() != want.Int64() {
				t.Fatalf("%d %s %d gives %v, %v", a, op, b, v, err)
			}
		}
	})
}

func TestDecimalsAgreeWithFractions(t *testing.T) {
	f := newFixture(t)
	number := rapid.StringMatching(`-?[0-9]{1,25}\.[0-9]{1,20}`)
	rapid.Check(t, func(t *rapid.T) {
		x, y := number.Draw(t, "x"), number.Draw(t, "y")
		a, b := fraction(x), fraction(y)
		eval := func(src string) *big.Rat {
			return fraction(must(f.compile(strings.NewReplacer("x", "("+x+")", "y", "("+y+")").Replace(src)).Eval(f.env())).String())
		}
		for src, want := range map[string]*big.Rat{
			"x + y": new(big.Rat).Add(a, b), "x - y": new(big.Rat).Sub(a, b), "x * y": new(big.Rat).Mul(a, b),
			"round(x, 3)": fraction(a.FloatString(3)), "x ** 2": new(big.Rat).Mul(a, a),
		} {
			if got := eval(src); got.Cmp(want) != 0 {
				t.Fatalf("%s is %s, not %s", src, got, want)
			}
		}
		if b.Sign() == 0 {
			return
		}
		want, got := new(big.Rat).Quo(a, b), eval("x / y")
		limit := new(big.Rat).Mul(want, fraction("5e-34"))
		if places, terminates := want.FloatPrec(); terminates && places <= 100 {
			limit.SetInt64(0)
		}
		if off := new(big.Rat).Sub(got, want); off.Abs(off).Cmp(limit.Abs(limit)) > 0 {
			t.Fatalf("x / y is %s, not %s", got, want)
		}
	})
}

func fraction(s string) *big.Rat {
	r, _ := new(big.Rat).SetString(s)
	return r
}
