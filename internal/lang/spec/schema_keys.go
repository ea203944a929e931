package spec

import (
	"math"
	"strings"

	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/platform/webhook"
)

// A keyDoc is what an editor is told of a key.
type keyDoc struct {
	value       schema
	description string
}

// keyDocs describes every key of every form: as DEFINITION.KEY where it means
// something of its own there, and otherwise as KEY. A test holds it to the forms.
func keyDocs() map[string]keyDoc {
	var typeNames []string
	for _, kind := range fieldKinds {
		typeNames = append(typeNames, kind.String())
	}
	var (
		anything, boolean, word = schema{}, typed("boolean"), typed("string")
		// YAML makes a number or a boolean of some text, and the loader takes it as it was written.
		text     = typed("string", "number", "boolean")
		nullable = typed("string", "number", "boolean", "null")
		template = schema{"type": "string", "pattern": `\$\{`}
		values   = typed("object")
		given    = either(values, template)
		count    = between(1, math.MaxInt32-1)
		status   = between(200, 599)

		span      = word.like("30 minutes", "1 hour", "1 day", "1 week", "1 month")
		zone      = typed("string", "null").like("UTC", "Europe/London", "Europe/Berlin", "America/New_York", "Asia/Tokyo")
		weekdays  = []string{"mon", "tue", "wed", "thu", "fri", "sat", "sun"}
		fieldType = either(enum(typeNames), schema{"type": "string", "pattern": refPattern.String()}.like("ref(OBJECT)"))
		fields    = func(form string) schema {
			return mapOf(schema{"if": typed("object"), "then": ref(form), "else": fieldType}.like(append(typeNames, "ref(OBJECT)")...))
		}
		named      = func(pattern string) schema { return schema{"type": "string", "pattern": pattern} }
		steps      = listOf(ref("step"))
		recipients = either(nullable, listOf(nullable))
	)
	return map[string]keyDoc{
		"document.kind":        {enum(kinds), "What this document defines."},
		"document.name":        {named(namePattern.String()), "What commands and other definitions call it. Flows and schedules share their names."},
		"document.description": {nullable, "What it is for, as the dashboard shows it."},

		"object.name":     {named(identifierPattern.String()), "The object's name, in lower case."},
		"object.fields":   {fields("field"), "The fields by name, each a type or a mapping. id, created_at and updated_at are there already."},
		"object.protect":  {boolean, "Whether a record that a paused run waits on cannot be deleted."},
		"object.table":    {either(nullable, mapOf(text)), "The existing table that it is attached to, or one for each environment."},
		"object.columns":  {listOf(text), "The only columns of the table that Morrow may see."},
		"object.writable": {boolean, "Whether the API and imports may write to the table."},
		"field.type":      {fieldType, "What the field holds."},
		"field.required":  {boolean, "Whether it must have a value."},
		"field.unique":    {boolean, "Whether no two records may have the same value."},
		"field.default":   {anything, "The value that it takes when none is given."},
		"field.one_of":    {listOf(text), "The only values that it may have."},
		"field.index":     {boolean, "Whether it is indexed, for filters and sorting."},
		"field.personal":  {boolean, "Whether it holds personal data."},
		"field.formula":   {text, "An expression on record. The field is computed, and not stored."},
		"field.column":    {text, "The column of the attached table, if it has another name."},

		"flow.object":   {word, "The object of which each run has one record."},
		"flow.zone":     {zone, "The time zone of its dates and times. By default it is that of the settings."},
		"flow.trigger":  {unlessKey("trigger", "event", "event_trigger"), "The changes or the event that start it."},
		"flow.steps":    {steps, "What runs when the flow starts."},
		"flow.paths":    {listOf(ref("path")), "What runs later, each at a moment of its own."},
		"flow.run_as":   {word, "The email address that run.user gives. By default it is whoever made the change."},
		"flow.on_error": {steps, "What runs when a step without a fault path of its own fails. The run then ends."},
		"flow.outputs":  {listOrOne(text), "The variables that a calling flow gets back."},
		"flow.overlap":  {enum(flowOverlaps), "What becomes of a new run while an earlier one is unfinished."},
		"flow.key":      {text, "The text that overlapping runs share. By default it is their record."},
		"flow.schedule": {ref("own_schedule"), "A timetable on which the flow runs."},
		"flow.rate":     {word.like("100 per minute"), "How many runs may start in a period."},
		"flow.history":  {enum(allOrFailures), "Which runs are kept in morrow.runs."},
		"flow.trace":    {enum(allOrFailures), "Which runs keep a trace of their steps."},
		"flow.within":   {word, "The calendar outside whose open time nothing of the flow runs."},
		"inputs":        {fields("input"), "The values that it takes, by name, each a type or a mapping."},
		"batch":         {between(1, MaxBatch), "How many runs share a transaction."},
		"retry":         {listOrOne(span), "The waits before each further attempt, or [] for none."},

		"trigger.change":      {listOrOne(enum(changeNames)), "The changes that count: created, updated or both, or deleted."},
		"trigger.if":          {text, "A condition on record. Every change that meets it starts the flow."},
		"trigger.becomes":     {text, "A condition on record. The flow starts when it turns true."},
		"event_trigger.if":    {text, "A condition on event."},
		"event_trigger.where": {text, "A condition on row and event, which finds the records to run on."},
		"event":               {word, "The name of an event."},

		"path.name":         {text, "What timers and runs call the path."},
		"path.steps":        {steps, "What runs when the time comes."},
		"path.while":        {text, "The timer is cancelled once this stops holding. By default it is the trigger's condition."},
		"path.repeat":       {span, "How often it runs again, for as long as its condition holds."},
		"path.existing":     {boolean, "With false, deploying does not arm the records that are already there."},
		"path.on_error":     {steps, "What runs when a step fails, in place of the flow's on_error."},
		"path.skip_if_late": {word.like("30 minutes", "1 hour", "1 day", "never"), "How late it may be, and still run. With never, a before path runs even once its date is over."},
		"skip_if_late":      {span, "How late it may be, and still run."},

		"after":    {span, "How long after the trigger, or after reaching the step."},
		"at":       {word.like("7 days before end_date"), "A date field, or a span before or after one. In a step, also a date or ${…}."},
		"time":     {typed("string", "null").like("09:00"), "The time of day, on the day computed."},
		"zone":     {zone, "The time zone, by its IANA name."},
		"calendar": {word, "The calendar that business days and hours are counted in."},
		"within":   {word, "The calendar in whose open time it must fall."},
		"of":       {template, "The record whose field at follows, if it is not the flow's."},

		"step.set":            {values, "Sets variables, in order."},
		"step.if":             {text, "Branches on a condition, with then and else."},
		"step.switch":         {listOf(unlessKey("case", "else", "last_case")), "Takes the first case that holds."},
		"step.for_each":       {either(template, typed("array")), "Runs do once for each item of a list."},
		"step.do":             {steps, "The steps for each item."},
		"step.get":            {word, "Reads records of this object or view."},
		"step.first":          {boolean, "Gives one record or null, and not a list."},
		"step.create":         {word, "Creates a record of this object."},
		"step.update":         {typed("string", "array"), "Updates the records in ${…}, or those of an object that meet where."},
		"step.delete":         {typed("string", "array"), "Deletes the records in ${…}, or those of an object that meet where."},
		"step.email":          {ref("message"), "Sends an email."},
		"step.http":           {ref("request"), "Makes an HTTP call."},
		"step.publish":        {word, "Publishes this event."},
		"step.call":           {word, "Runs this flow inside the run."},
		"step.start":          {word, "Starts a run of this flow, now or at a moment."},
		"step.record":         {nullable, "The record for that flow."},
		"step.wait":           {either(span, listOf(ref("arm"))), "Pauses for a span, or until the first of some arms is met."},
		"step.action":         {word, "Calls this registered Go function, once for the whole batch."},
		"step.start_schedule": {word, "Switches this schedule on."},
		"step.stop_schedule":  {word, "Switches this schedule off."},
		"step.tally":          {values, "Adds to the totals of the firing that started the run."},
		"step.goto":           {text, "Goes on at the step with this label."},
		"step.stop":           {schema{"const": true}, "Ends the run as completed."},
		"step.fail":           {text, "Fails the step with this message."},
		"step.label":          {text, "A name for goto, and for traces."},
		"step.on_error":       {steps, "What runs if this step fails. The run then goes on with the next."},
		"if":                  {text, "The condition under which this applies."},
		"then":                {steps, "The steps to take in that case."},
		"else":                {steps, "The steps to take otherwise."},
		"as":                  {word, "The variable that takes the result."},
		"where":               {text, "A condition on row. true takes all."},
		"order_by":            {listOrOne(word), "The fields to sort by, each with an optional desc."},
		"limit":               {either(count, template), "The most records to take."},
		"fields":              {values, "The values to write, by field."},
		"data":                {given, "The values of the event's fields."},
		"with":                {given, "The values of the inputs."},
		"arm.name":            {text, "What the arm is called. Each of several needs one."},
		"arm.match":           {text, "A condition on event, which picks the one to wait for."},
		"arm.becomes":         {text, "A condition on record. The arm is met when it holds."},

		"message.to":       {recipients, "The recipients."},
		"message.cc":       {recipients, "Those who get a copy."},
		"message.bcc":      {recipients, "Those who get a copy that the others do not see."},
		"message.from":     {nullable, "The sender."},
		"message.reply_to": {nullable, "Where replies go."},
		"message.subject":  {nullable, "The subject. Put it in quotes if it has a # in it."},
		"message.body":     {nullable, "The message as plain text."},
		"message.html":     {nullable, "The message as HTML, in which the values of ${…} are escaped."},
		"request.url":      {word, "The address to call."},
		"request.method":   {either(enum(outbound.Methods), named("^(?:"+strings.ToLower(strings.Join(outbound.Methods, "|"))+")$"), template), "By default POST if there is a body or a form, and otherwise GET."},
		"request.query":    {given, "The parameters to add to the URL."},
		"request.headers":  {given, `The headers. ${secret("name")} gives a secret.`},
		"request.body":     {anything, "Text, or a mapping or a list that is sent as JSON."},
		"request.form":     {given, "The fields of a form, in place of a body."},
		"request.timeout":  {word.like("30 seconds"), "How long to wait for the answer, up to 5 minutes."},
		"request.accept":   {listOrOne(status), "The statuses besides 2xx that are no failure."},

		"schedule.every":              {word.like("15 minutes", "hour", "day", "business day", "week", "month", "year"), "The interval: a span, with or without its number."},
		"schedule.cron":               {word.like("0 9 * * MON-FRI"), "A cron line, in place of every."},
		"schedule.dialect":            {enum([]string{"unix", "quartz"}), "How cron numbers the weekdays: Sunday is 0 or 7 in unix, and 1 in quartz."},
		"schedule.once":               {word, "The one date and time at which it fires, as in 2027-03-01 09:00."},
		"schedule.days":               {listOrOne(text.like(append(weekdays, "last", "2nd tue", "last fri")...)), "The weekdays, or the days of the month."},
		"schedule.months":             {listOrOne(text.like(strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")...)), "The only months in which it fires."},
		"schedule.at":                 {word.like("09:00"), "The time of day."},
		"schedule.start":              {word, "The earliest firing, and what intervals count from. By default it is when first deployed."},
		"schedule.end":                {word, "The latest firing."},
		"schedule.calendar":           {word, "The calendar on whose days off it does not fire."},
		"schedule.jitter":             {span, "The longest by which a firing is put off, to spread the load."},
		"schedule.max_records":        {between(1, math.MaxInt32), "If more records than this match, the firing is an error and starts none."},
		"schedule.overlap":            {enum(scheduleOverlaps), "What becomes of a firing while an earlier one is unfinished."},
		"schedule.catch_up":           {enum(catchUps), "Which of the firings that were missed are made up for."},
		"schedule.flow":               {word, "The flow that it runs."},
		"schedule.export":             {word, "The query that it exports, in place of a flow."},
		"schedule.recipients":         {listOrOne(word), "The email addresses for the export."},
		"own_schedule.enabled":        {boolean, "With false, it does not fire until it is started."},
		"own_schedule.only_scheduled": {boolean, "Whether only the schedule starts the flow, and not the API or an event."},
		"own_schedule.api_after_end":  {boolean, "Whether the API may start the flow once the schedule has ended."},

		"query.object":   {word, "The object or view that it reads."},
		"query.fields":   {listOrOne(word), "The columns, which may go through refs. By default they are all the fields."},
		"query.group_by": {listOrOne(word), "The fields by which records are summed up."},
		"query.totals":   {mapOf(word.like(functions...)), "The totals by name, such as count or sum(amount)."},

		"event.name":      {named(eventNamePattern.String()), "What flows and publishers call the event."},
		"event.fields":    {fields("input"), "The data that it carries, by name, each a type or a mapping."},
		"event.webhook":   {ref("webhook"), "Takes the event from another system, at /hooks/ENVIRONMENT/NAME."},
		"webhook.verify":  {enum(webhook.Schemes()), "How the sender signs its requests."},
		"webhook.secret":  {text, "The name of the secret that it signs with, and never its value."},
		"webhook.header":  {word, "With hmac, the header that has the signature."},
		"webhook.if":      {text, "A condition on body and headers. Other requests publish nothing."},
		"webhook.id":      {text, "What tells an event that is sent again from a new one, such as ${body.id}."},
		"action.external": {boolean, "Whether it reaches outside the database, and so runs after the commit."},
		"action.outputs":  {fields("input"), "The values that it gives back."},

		"calendar.workdays": {listOrOne(word.like(weekdays...)), "The days of work. By default they are Monday to Friday."},
		"calendar.country":  {word.like("US", "GB", "DE", "FR"), "The country whose public holidays are days off."},
		"calendar.holidays": {listOrOne(word), "Further days off, as in 2027-12-27."},
		"calendar.hours":    {listOrOne(word.like("09:00-17:00")), "When a working day is open. By default it is throughout."},

		"settings.default_user":   {word, "The email address that run.user gives for a change that no user made."},
		"settings.error_emails":   {listOrOne(word), "Who is told of failures."},
		"settings.url":            {word, "The address at which people reach Morrow, for links."},
		"settings.vars":           {mapOf(values), "For each environment, the values that expressions read as vars."},
		"settings.limits":         {ref("limits"), "What a batch may use, and the quotas."},
		"settings.keep_history":   {word.like("90 days"), "How long finished work is kept."},
		"settings.sweep":          {either(span, schema{"enum": []any{"off", false}}), "How often timers are checked against their records, or off."},
		"limits.preset":           {enum(presets), "A set of limits to begin from."},
		"limits.licenses":         {count, "The number of licenses, from which the preset takes daily_runs."},
		"limits.queries":          {count, "The most queries in a batch."},
		"limits.writes":           {count, "The most statements that write in a batch."},
		"limits.rows_read":        {count, "The most rows that a batch reads."},
		"limits.rows_written":     {count, "The most rows that a batch writes."},
		"limits.cpu":              {text.like("10 seconds"), "The most time that a batch computes for."},
		"limits.state_size":       {text.like("1 MB"), "The most that a paused run keeps."},
		"limits.daily_runs":       {count, "The quota of runs in a day."},
		"limits.hourly_resumes":   {count, "The quota of resumes in an hour."},
		"limits.active_schedules": {count, "The most schedules that are active at once."},

		"test.name":                   {text, "What the test shows, in words."},
		"test.start":                  {word.like(defaultStart), "Where the clock starts."},
		"test.steps":                  {listOf(ref("test_action")), "The actions. After each, the engine works until nothing is due."},
		"test_action.create":          {word, "Creates a record of this object."},
		"create_test_action.count":    {between(1, maxCount), "How many to create, with n from 1 in ${…}."},
		"test_action.update":          {word, "Updates a record of this object."},
		"test_action.delete":          {word, "Deletes a record of this object."},
		"test_action.id":              {text, "The id of the record or the event."},
		"test_action.publish":         {word, "Publishes this event."},
		"test_action.start":           {word, "Starts this flow, as the API would."},
		"test_action.record":          {text, "The id of the flow's record."},
		"test_action.advance":         {span, "Moves the clock by a span or to an instant, stopping wherever something is due."},
		"test_action.outage":          {span, "Moves the clock with the engine off."},
		"test_action.during":          {listOf(ref("write_action")), "What happens at the start of the outage."},
		"test_action.deploy":          {schema{"if": typed("object"), "then": ref("document"), "else": word}, "Deploys a definition, given by name or whole."},
		"test_action.undeploy":        {word, "Undeploys this flow or schedule."},
		"test_action.pause":           {word, "Pauses this flow or schedule."},
		"test_action.resume":          {word, "Resumes this flow or schedule."},
		"test_action.deactivate":      {word, "Deactivates this flow or schedule."},
		"test_action.activate":        {word, "Allows this flow or schedule to be deployed again."},
		"test_action.run_past":        {boolean, "Also arms the records whose time has passed."},
		"test_action.retry":           {word, "Retries this flow's failed and retrying runs now."},
		"test_action.restart":         {boolean, "Begins the runs again from the first step, under the deployed version."},
		"test_action.cancel":          {word, "Cancels this flow's waiting, failed and retrying runs."},
		"test_action.run_timer":       {word, "Makes this flow's timers due now."},
		"test_action.cancel_timer":    {word, "Cancels this flow's timers."},
		"test_action.path":            {word, "The name of the timers' path."},
		"test_action.add_user":        {word, "Adds the user with this email address."},
		"test_action.role":            {nullable.like("admin", "developer", "analyst"), "The user's role. By default it is admin."},
		"test_action.deactivate_user": {word, "Deactivates the user with this email address."},
		"test_action.respond":         {word, "Sets the answer to the next call to this URL."},
		"test_action.status":          {status, "The answer's status."},
		"test_action.body":            {anything, "The answer's body."},
		"test_action.headers":         {values, "The answer's headers."},
		"test_action.times":           {between(1, maxCount), "How many calls get this answer."},
		"test_action.expect":          {word.like("morrow.pending", "morrow.runs", "morrow.emails", "morrow.requests"), "Checks the rows of this object or view, with count or rows."},
		"test_action.count":           {between(0, math.MaxInt32), "How many rows there must be."},
		"test_action.rows":            {listOf(values), "All the rows, in any order, each by the fields that matter."},
		"test_action.user":            {word, "The email address of the user who does it."},
		"test_action.fails":           {text, "Part of the error with which it must be refused."},
	}
}
