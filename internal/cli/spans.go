package cli

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
)

// flushTime is how long a collector may hold up the end of the process.
const flushTime = 5 * time.Second

// exportSpans sends spans to an OpenTelemetry collector if the standard variables ask for that,
// until stop is called. A tracing error is logged, and never keeps Morrow from working.
//
// The rest of Morrow uses OpenTelemetry's API alone, so a program that embeds it keeps its
// own SDK, or links none.
func exportSpans(ctx context.Context, log *slog.Logger) (stop func()) {
	exporter := os.Getenv("OTEL_TRACES_EXPORTER")
	disabled := strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || exporter == "none"
	configured := exporter != "" || exporterSetting("ENDPOINT") != ""
	if disabled || !configured {
		return func() {}
	}
	otherExporter := exporter != "" && exporter != "otlp"
	if otherExporter || exporterSetting("PROTOCOL") == "grpc" {
		log.Warn("tracing is off, since spans can only be sent as OTLP over HTTP", "exporter", exporter, "protocol", exporterSetting("PROTOCOL"))
		return func() {}
	}
	warn := func(err error) {
		if err != nil {
			log.Warn("tracing failed", "error", err)
		}
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(warn))
	collector, err := otlptracehttp.New(ctx)
	if err != nil {
		warn(err)
		return func() {}
	}
	service, err := resource.New(ctx, resource.WithTelemetrySDK(),
		resource.WithAttributes(attribute.String("service.name", "morrow"), attribute.String("service.version", version())), resource.WithFromEnv())
	warn(err)
	provider := sdk.NewTracerProvider(sdk.WithBatcher(collector), sdk.WithResource(service))
	otel.SetTracerProvider(provider)
	otel.SetTextMapPropagator(propagation.TraceContext{})
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTime)
		defer cancel()
		warn(provider.Shutdown(ctx))
	}
}

// exporterSetting prefers the exporter's variable for traces to that for all signals.
func exporterSetting(name string) string {
	return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
}
