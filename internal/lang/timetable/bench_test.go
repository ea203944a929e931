package timetable

import "testing"

func BenchmarkNext(b *testing.B) {
	for _, text := range []string{"every=30 seconds", "every=week; days=fri; at=08:10", "every=month; days=last fri; calendar=us", "cron=10 8 * * FRI"} {
		tt := table(text + "; zone=America/New_York")
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				tt.Next(deployed, deployed)
			}
		})
	}
}

func BenchmarkLastOfAYear(b *testing.B) {
	for _, text := range []string{"every=second", "cron=* * * * * *"} {
		tt := table(text + "; zone=America/New_York")
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				tt.Last(deployed, deployed.AddDate(1, 0, 0), deployed)
			}
		})
	}
}
