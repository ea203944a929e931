package timetable

import "testing"

var descriptions = map[string]string{
	"every=week; days=mon; at=08:10; zone=Europe/London": "Every Monday at 08:10 (Europe/London)",
	"cron=10 8 * * MON; zone=Europe/London":              "Every Monday at 08:10 (Europe/London)",

	"once=2027-03-01 09:00; jitter=5 minutes": "Once, on 1 March 2027 at 09:00 (UTC), up to 5 minutes later",
	"every=30 seconds; end=2027-12-31 23:59":  "Every 30 seconds (UTC), until 31 December 2027 at 23:59",
	"every=hour; at=00:05":                    "Every hour from 00:05 to 23:05 (UTC)",
	"every=6 hours; at=08:05":                 "Every day at 02:05, 08:05, 14:05 and 20:05 (UTC)",
	"every=13 hours; at=08:05":                "Every 13 hours, first at 08:05 (UTC)",
	"every=day; at=09:00:30; calendar=us":     "Every day at 09:00:30 (UTC), except on the calendar's days off",
	"every=2 weeks; days=sun,sat":             "Every 2 weeks on Saturday and Sunday (UTC)",
	"every=month; days=11,last,2nd tue":       "Every month on the 11th, the last day and the 2nd Tuesday (UTC)",
	"every=year; start=2027-03-22 06:00":      "Every year on the 22nd in March at 06:00 (UTC), from 22 March 2027 at 06:00",

	"cron=* * * * * *":                                "Every second (UTC)",
	"cron=*/15 9-16 * * 1-5":                          "Every 15 minutes from 09:00 to 16:45 on Monday to Friday (UTC)",
	"cron=*/25 * * * *":                               "At minutes 0, 25 and 50 of every hour (UTC)",
	"cron=5 * 1,3 * * *":                              "At second 5 of every minute of hours 1 and 3 (UTC)",
	"cron=0 0 13 * FRI":                               "Every Friday, and every month on the 13th, at 00:00 (UTC)",
	"cron=0 0 1-7 * */7":                              "Every month on the 1st to the 7th at 00:00, if that is Sunday (UTC)",
	"cron=0 0 */15 * MON,FRIL":                        "Every month on the 1st, the 16th and the 31st at 00:00, if that is Monday or the last Friday (UTC)",
	"cron=0 0 1-31 * MON":                             "Every day at 00:00 (UTC)",
	"cron=0 0 * * */3":                                "Every Wednesday, Saturday and Sunday at 00:00 (UTC)",
	"cron=0 12 * * ? *; dialect=aws":                  "Every day at 12:00 (UTC)",
	"every=month; days=3rd business day; calendar=us": "Every month on the 3rd business day (UTC)",
	"every=6 months; start=2027-03-31":                "Every 6 months on the 31st (or a shorter month's last day) at 00:00 (UTC), from 31 March 2027 at 00:00",
	"cron=@hourly":                                    "Every hour (UTC)",
	"cron=0 * 1-7 * SUN":                              "Every hour on Sunday, and also on the 1st to the 7th (UTC)",
	"cron=0 9 L-2,LW,15W * *":                         "Every month on the 3rd day from the end, the last weekday and the weekday nearest the 15th at 09:00 (UTC)",
	"cron=0 0 9 ? 1-3 6L 2030; dialect=quartz":        "Every month on the last Friday at 09:00, only in January to March, only in 2030 (UTC)",
}

func TestDescribe(t *testing.T) {
	for text, want := range descriptions {
		if got := table(text).Describe(); got != want {
			t.Errorf("%s: got %q; want %q", text, got, want)
		}
	}
}
