package demo

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/examples"
	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// pastDays is how long the business has been running when the demo opens.
const pastDays = 21

var (
	companies = strings.Split("Alder Bakery,Birch Dental,Cobalt Freight,Dune Outfitters,Ember Studios,Fjord Marine,Granite Legal,"+
		"Heron Travel,Indigo Print,Juniper Farms,Kestrel Air,Larch Timber,Meadow Clinic,Nimbus Energy,Orchard Foods,Pebble Toys,"+
		"Quartz Labs,Rowan Books,Summit Cycles,Tern Logistics,Umber Ceramics,Vale Water,Willow Hotels,Yarrow Pharmacy,Zephyr Sails,"+
		"Anvil Works,Brook Nursery,Cedar Roofing,Delta Optics,Elm Theatre,Flint Security,Grove Coffee,Hazel Textiles", ",")
	questions = []string{"Cannot export a report", "Add seats to our plan", "Invoice shows the wrong address", "Single sign-on fails", "The import is slow"}
)

// established is how many of the companies are customers from the start. One of the others begins a trial each day.
const established = 12

// unreachable is the customer without a billing address, whose notices fail until that is fixed.
const unreachable = 2

type record = map[string]any

// A seeder plays the business's past through the API, so that the demo's history is what the engine
// really did. After the first error it does nothing.
type seeder struct {
	ctx    context.Context // A seeder lives for only one call of seed.
	client *client.Client
	err    error
}

func (c *seeder) send(method, path string, body any) {
	if c.err == nil {
		_, c.err = client.Call[any](c.ctx, c.client, client.Request{Method: method, Path: strings.Split(path, "/"), Body: client.JSON(body)})
	}
}

func (c *seeder) save(object string, records ...record) {
	if len(records) > 0 {
		c.send(http.MethodPut, "records/"+object, records)
	}
}

// seed deploys the business, and plays each day from its first to the present.
func (d *Demo) seed(ctx context.Context) error {
	files, err := spec.ReadFiles(examples.Business, ".")
	c := &seeder{ctx: ctx, client: client.InProcess(d.API().As(d.Guest.User), store.Production), err: err}
	c.send(http.MethodPost, "definitions", api.Project{Files: files})
	for n := range established {
		c.save("customer", customer(n, record{"status": "paying"}))
	}
	c.save("customer", record{"id": customerID(unreachable), "billing_email": nil})
	for day := 0; day < pastDays && c.err == nil; day++ {
		c.playDay(day, d.Now())
		if c.err == nil {
			_, c.err = d.advanceTo(ctx, clock.System{}.Now().AddDate(0, 0, day+1-pastDays))
		}
	}
	return c.err
}

func customerID(n int) string {
	first, _, _ := strings.Cut(companies[n], " ")
	return strings.ToLower(first)
}

// customer adds the standard fields of the nth company to r.
func customer(n int, r record) record {
	r["id"] = customerID(n)
	r["name"] = companies[n]
	r["billing_email"] = "accounts@" + customerID(n) + ".example.com"
	r["seats"] = 3 + n*7%40
	return r
}

func invoiceID(day, n int) string { return fmt.Sprintf("INV-%d", 1001+day*10+n) }
func invoicesOn(day int) int      { return 3 + day*5%7 }

// playDay makes one day's customers, invoices, payments and tickets. The arithmetic only varies the
// data, in the same way on every run.
func (c *seeder) playDay(day int, now time.Time) {
	in := func(days int) string { return now.AddDate(0, 0, days).Format(time.DateOnly) }
	customers := []record{customer(established+day, record{"trial_ends": in(14)})}
	if day >= 9 && day%2 == 0 {
		customers = append(customers, record{"id": customerID(established + day - 9), "status": "paying"})
	}
	c.save("customer", customers...)

	var invoices, payments []record
	for n := range invoicesOn(day) {
		payer := (day*5 + n*7) % established
		term := 7 + n%3*7
		if n == 0 && day >= 12 && day%2 == 0 {
			payer = unreachable
		} else if payer == unreachable {
			payer++
		}
		amount := fmt.Sprintf("%d.%02d", 180+(day*37+n*211)%2400, n%2*50)
		invoices = append(invoices, record{"id": invoiceID(day, n), "customer": customerID(payer), "amount": amount, "due_date": in(term)})
	}
	c.save("invoice", invoices...)
	// Most invoices are paid within a fortnight, and some never.
	for issued := range day {
		for n := range invoicesOn(issued) {
			paidOn := issued + 5 + (issued*3+n*5)%9
			neverPaid := (issued+n)%5 == 0
			if paidOn == day && !neverPaid {
				payments = append(payments, record{"invoice": invoiceID(issued, n)})
			}
		}
	}
	if len(payments) > 0 {
		c.send(http.MethodPost, "events/payment", payments)
	}

	tickets := []record{{"id": fmt.Sprint("T-", 301+day), "subject": questions[day%len(questions)], "customer": customerID(day % established)}}
	if day%3 != 0 {
		tickets = append(tickets, record{"id": fmt.Sprint("T-", 300+day), "status": "closed"})
	}
	c.save("ticket", tickets...)
}
