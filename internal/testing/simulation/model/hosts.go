package model

import (
	"net/url"
	"time"
)

// hostOf returns the name under which the settings would list the host of a request. The generator gives no ports.
func hostOf(req *request) string {
	u, err := url.Parse(req.url)
	if err != nil {
		return ""
	}
	return u.Hostname()
}

// callTime returns the first time from t on at which a run's call is held neither by a pause nor by its host's rate.
func (m *Morrow) callTime(r *run, t time.Time) time.Time {
	if m.isPaused(r.flow) || m.callsPaused(m.bodyToRun(r)) {
		return never
	}
	host := hostOf(r.request)
	if rate := m.project.Settings.Hosts[host].Rate; rate.N > 0 {
		return laterOf(t, roomAt(m.usage.calls[host], rate.N, rate.Period, time.UTC))
	}
	return t
}

// countCall counts an attempt against its host's rate, from when that is set.
func (m *Morrow) countCall(req *request) {
	if host := hostOf(req); m.project.Settings.Hosts[host].Rate.N > 0 {
		m.usage.calls[host] = append(m.usage.calls[host], m.now)
	}
}
