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

// unreachable is the customer whom nobody asked where to send its bills, so its notices fail until that is mended.
const unreachable = 2

type record = map[string]any

// A chronicle lives through the business's past by way of the API, so all its history is what the engine really did.
type chronicle struct {
	ctx    context.Context // It lasts for one call.
	client *client.Client
	err    error
}

func (c *chronicle) send(method, path string, body any) {
	if c.err == nil {
		_, c.err = client.Call[any](c.ctx, c.client, client.Request{Method: method, Path: strings.Split(path, "/"), Body: client.JSON(body)})
	}
}

func (c *chronicle) save(object string, records ...record) {
	if len(records) > 0 {
		c.send(http.MethodPut, "records/"+object, records)
	}
}

// live deploys the business, and brings the clock from its first day to the present.
func (d *Demo) live(ctx context.Context) error {
	files, err := spec.ReadFiles(examples.Business, ".")
	c := &chronicle{ctx: ctx, client: client.InProcess(d.API().As(d.Guest.User), store.Production), err: err}
	c.send(http.MethodPost, "definitions", api.Project{Files: files})
	for n := range established {
		c.save("customer", customer(n, record{"status": "paying"}))
	}
	c.save("customer", record{"id": customerID(unreachable), "billing_email": nil})
	for day := 0; day < pastDays && c.err == nil; day++ {
		c.trade(day, d.Now())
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

func customer(n int, r record) record {
	r["id"], r["name"], r["billing_email"], r["seats"] = customerID(n), companies[n], "accounts@"+customerID(n)+".example.com", 3+n*7%40
	return r
}

func invoiceID(day, n int) string { return fmt.Sprintf("INV-%d", 1001+day*10+n) }
func invoicesOn(day int) int      { return 3 + day*5%7 }

// trade is what the firm and its customers do on a day.
func (c *chronicle) trade(day int, now time.Time) {
	in := func(days int) string { return now.AddDate(0, 0, days).Format(time.DateOnly) }
	customers := []record{customer(established+day, record{"trial_ends": in(14)})}
	if day >= 9 && day%2 == 0 {
		customers = append(customers, record{"id": customerID(established + day - 9), "status": "paying"})
	}
	c.save("customer", customers...)

	var invoices, payments []record
	for n := range invoicesOn(day) {
		payer, term := (day*5+n*7)%established, 7+n%3*7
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
			if issued+5+(issued*3+n*5)%9 == day && (issued+n)%5 != 0 {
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
