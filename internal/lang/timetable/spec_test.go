package timetable

import (
	"errors"
	"strings"
	"testing"
)

var refusals = map[string]Error{
	"at=09:00":                           {"every", "say when"},
	"every=day; cron=@daily":             {"cron", "only one"},
	"every=day; dialect=unix":            {"dialect", "goes with cron"},
	"cron=@daily; at=09:00":              {"at", "goes with every"},
	"once=2027-03-01; end=2028-01-01":    {"end", "not with once"},
	"once=tomorrow":                      {"once", "2027-03-01 09:00"},
	"every=day; start=2027-02-30":        {"start", "not a date"},
	"every=day; end=0000-01-01":          {"end", "not a date"},
	"every=day; jitter=1 month":          {"jitter", "5 minutes"},
	"every=fortnight":                    {"every", "not a unit"},
	"every=1.5 hours":                    {"every", "whole number"},
	"every=0 days":                       {"every", "from 1 second"},
	"every=101 years":                    {"every", "100 years"},
	"every=5 minutes; at=09:00":          {"at", "start"},
	"every=day; at=25:00":                {"at", "not a time of day"},
	"every=day; days=mon":                {"days", "every: week"},
	"every=hour; days=mon":               {"days", "cron"},
	"every=week; days=1":                 {"days", "not a day of the week"},
	"every=week; days=":                  {"days", "never fires"},
	"every=month; days=mon":              {"days", "2nd tue"},
	"every=month; days=6th mon":          {"days", "2nd tue"},
	"every=month; days=32":               {"days", "1 to 31"},
	"every=month; months=13":             {"months", "jan to dec"},
	"every=month; days=30; months=feb":   {"days", "never fires"},
	"every=week; days=sat; calendar=us":  {"calendar", "never fires"},
	"every=2 months; months=jan":         {"every", "add start"},
	"every=7 days; calendar=us":          {"every", "add start"},
	"cron=0 0 30 2 *":                    {"cron", "never fires"},
	"cron=* * * *":                       {"cron", "five fields"},
	"cron=@every 5m":                     {"cron", "not a macro"},
	"cron=TZ=UTC 0 0 * * *":              {"cron", "zone"},
	"cron=0 0 8 ? * 2":                   {"cron", "dialect"},
	"cron=0 0 8 ? * MON 2030":            {"cron", "dialect: quartz"},
	"cron=0 8 * * *; dialect=quartz":     {"cron", "seconds first"},
	"cron=0 8 * * *; dialect=gcp":        {"dialect", "unix"},
	"cron=0 8 * * *; dialect=aws":        {"cron", "six fields"},
	"cron=0 12 * * ? *":                  {"cron", "dialect: aws"},
	"cron=0 12 ? * MON *":                {"cron", "dialect: aws"},
	"cron=0 12 1 * * 2030":               {"cron", "dialect: aws"},
	"cron=cron(0 12 * * ? *)":            {"cron", "dialect: aws"},
	"cron=rate(5 minutes); dialect=aws":  {"cron", "every"},
	"every=month; days=25th workday":     {"days", "never fires"},
	"cron=0 0 8 ? * 0; dialect=quartz":   {"cron", "1 to 7"},
	"cron=0 0 8 * * ? 3; dialect=quartz": {"cron", "the year"},
	"cron=60 * * * *":                    {"cron", "the minute"},
	"cron=1,,2 * * * *":                  {"cron", "the minute"},
	"cron=0 *-5 * * *":                   {"cron", "the hour"},
	"cron=0 0 32W * *":                   {"cron", "the day"},
	"cron=0 0 * * MON#6":                 {"cron", "the weekday"},
	"cron=*/90 * * * *":                  {"cron", "true interval"},

	"every=2 months; months=feb; start=2027-01-01":              {"months", "never fires"},
	"every=day; at=12:00; start=2027-01-01; end=2027-01-01 9am": {"end", "never fires"},
	"cron=0 0 0 * * ? 2020; dialect=quartz; start=2027-01-01":   {"cron", "never fires"},
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		_, err := New(spec(text))
		if got, ok := errors.AsType[*Error](err); !ok || got.Key != want.Key || !strings.Contains(got.Message, want.Message) {
			t.Errorf("%s: got %v; want %v", text, err, want)
		}
	}
}
