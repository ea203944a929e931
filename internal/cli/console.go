package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/cli/demo"
	"github.com/morrow-engine/morrow/internal/platform/mail"
)

// A console is the demo's interactive prompt. Like any command, it goes through the API.
type console struct {
	app    *app
	demo   *demo.Demo
	client *client.Client

	// mu serialises output, since emails are printed whenever they arrive.
	mu sync.Mutex
}

const timeLayout = "2006-01-02 15:04"

func (c *console) printf(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	fmt.Fprintln(c.app.stdout, printableLines(fmt.Sprintf(format, args...)))
}

func (c *console) now() string { return c.demo.Now().Format("Monday " + timeLayout + " MST") }

func (c *console) showEmail(m mail.Message, err error) {
	c.printf("   %s  email to %-23s %s", m.Date.Format(timeLayout), strings.Join(m.To, ", "), printable(m.Subject))
	if err != nil {
		c.printf("   %*s  not sent: %v", len(timeLayout), "", err)
	}
}

func (c *console) commands() string {
	return fmt.Sprintf(`   advance 7 days        move the clock on, and watch reminders go out
   move c09 %s   change a contract's end date
   pending               list the reminders to come
   quit                  or press Ctrl-C`, c.demo.Now().AddDate(0, 0, 20).Format(time.DateOnly))
}

// readCommands runs each typed command, until quit is typed or ctx ends. It does not stop at the end
// of the input, since the API may still be in use.
func (c *console) readCommands(ctx context.Context) {
	lines := make(chan string)
	go func() {
		for scanner := bufio.NewScanner(c.app.stdin); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		if isTerminal(c.app.stdin) {
			fmt.Fprint(c.app.stderr, "> ")
		}
		select {
		case <-ctx.Done():
			return
		case line := <-lines:
			verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if verb == "quit" || verb == "exit" {
				return
			}
			if err := c.do(ctx, verb, strings.Fields(rest)); err != nil && ctx.Err() == nil {
				c.app.say("%v", err)
			}
		}
	}
}

func (c *console) do(ctx context.Context, verb string, args []string) error {
	switch {
	case verb == "":
		return nil
	case verb == "advance" && len(args) > 0:
		return c.advance(ctx, strings.Join(args, " "))
	case verb == "move" && len(args) == 2:
		return c.move(ctx, args[0], args[1])
	case verb == "pending":
		all, err := c.reminders(ctx, "true", 0)
		c.showReminders(all)
		if err == nil {
			c.printf("It is %s, with %s to come.", c.now(), count(len(all), "reminder"))
		}
		return err
	default:
		return errors.New("the commands are:\n" + c.commands())
	}
}

func (c *console) advance(ctx context.Context, span string) error {
	_, err := client.Call[api.Reading](ctx, c.client, client.Request{
		Method: http.MethodPost,
		Path:   []string{"clock", "advance"},
		Body:   client.JSON(api.Advance{By: span}),
	})
	if err == nil {
		c.printf("It is now %s.", c.now())
	}
	return err
}

// move changes a contract's end date, and shows what becomes of its reminder.
func (c *console) move(ctx context.Context, id, date string) error {
	before, err := c.describe(ctx, id)
	if err != nil {
		return err
	}
	_, err = client.Call[contract](ctx, c.client, client.Request{
		Method: http.MethodPatch, Path: []string{"records", "contract", id}, Body: client.JSON(map[string]string{"end_date": date}),
	})
	if err != nil {
		return err
	}
	c.printf("   before  %s", before)
	if err := c.demo.Drain(ctx); err != nil {
		return err
	}
	after, err := c.describe(ctx, id)
	if err == nil {
		c.printf("   after   %s", after)
	}
	return err
}

type contract struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Status  string `json:"status"`
	EndDate string `json:"end_date"`
}

func (k contract) end() time.Time {
	end, _ := time.Parse(time.DateOnly, k.EndDate) // The API has checked it.
	return end
}

type reminder struct {
	Record   string    `json:"record"`
	Due      time.Time `json:"due"`
	contract contract
}

func (c *console) contract(ctx context.Context, id string) (contract, error) {
	return client.Call[contract](ctx, c.client, client.Request{Method: http.MethodGet, Path: []string{"records", "contract", id}})
}

func (c *console) describe(ctx context.Context, id string) (string, error) {
	k, err := c.contract(ctx, id)
	if err != nil {
		return "", err
	}
	waiting, err := c.reminders(ctx, "row.record == "+strconv.Quote(id), 1)
	text := k.ID + " ends on " + k.EndDate
	switch {
	case len(waiting) > 0:
		return text + ", reminder on " + waiting[0].Due.Format(timeLayout), err
	case k.Status != "active":
		return text + ", no reminder since its status is " + k.Status, err
	default:
		return text + ", no reminder to come", err
	}
}

// reminders returns the pending reminders that meet a condition, soonest first.
func (c *console) reminders(ctx context.Context, where string, limit uint) (found []reminder, err error) {
	export, err := c.client.Export(ctx, "morrow.pending", map[string]string{"where": `row.flow == "renewal" and ` + where, "order_by": "due", "limit": optional(limit)})
	if err != nil {
		return nil, err
	}
	defer export.Close()
	err = export.Each(func(row string) (err error) {
		var r reminder
		if err = json.Unmarshal([]byte(row), &r); err == nil {
			r.contract, err = c.contract(ctx, r.Record)
		}
		found = append(found, r)
		return err
	})
	return found, err
}

func (c *console) showReminders(all []reminder) {
	for _, r := range all {
		c.printf("   %s  %s %s, which ends on %s", r.Due.Format(timeLayout), r.Record, printable(r.contract.Name), r.contract.EndDate)
	}
}
