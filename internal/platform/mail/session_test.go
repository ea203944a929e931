package mail

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

func numbered(n int) []Message {
	messages := make([]Message, n)
	for i := range messages {
		id := strconv.Itoa(i)
		messages[i] = Message{ID: id, To: []string{"a@x.test"}, Subject: id, Body: "Time to talk about renewal."}
	}
	return messages
}

func sendAll(ctx context.Context, s *Server, messages []Message) (results []error) {
	defer s.CloseIdle(ctx)
	for _, m := range messages {
		results = append(results, s.Send(ctx, m))
	}
	return results
}

func outcomes(results ...error) string {
	words := make([]string, len(results))
	for i, err := range results {
		switch refused, ok := errors.AsType[*ServerError](err); {
		case err == nil:
			words[i] = "sent"
		case ok && refused.Scope == Relayed:
			words[i] = "relayed"
		case ok && refused.Scope == SameSender:
			words[i] = "sender"
		case ok:
			words[i] = "held"
		case Permanent(err):
			words[i] = "never"
		default:
			words[i] = "later"
		}
	}
	return strings.Join(words, " ")
}

func TestFailuresLeaveTheRestOnOneConnection(t *testing.T) {
	inbox := mailtest.Start(t)
	inbox.Refuse(1, 451)
	inbox.Refuse(1, 554)
	inbox.RefuseRecipient("gone@x.test", 550)
	messages := numbered(8)
	messages[3].To = []string{"gone@x.test"}
	messages[4].To = nil
	messages[5].Cc = []string{"nonsense"}
	messages[6].From = "a@x.test, b@x.test"
	results := sendAll(t.Context(), parse(t, inbox.URL), messages)
	if outcomes(results...) != "later never sent never never never never sent" {
		t.Fatalf("got %s: %v", outcomes(results...), results)
	}
	if got := inbox.Messages(); len(got) != 2 || got[0].Subject != "2" || got[1].Subject != "7" || got[0].Client != got[1].Client {
		t.Errorf("got %+v", got)
	}
}

func TestABrokenConnectionIsReplaced(t *testing.T) {
	inbox := mailtest.Start(t)
	inbox.Refuse(2, 421)
	if results := sendAll(t.Context(), parse(t, inbox.URL), numbered(4)); outcomes(results...) != "held held sent sent" {
		t.Errorf("got %v", results)
	}
}

func TestAConnectionThatTheServerEndsCostsNoMessage(t *testing.T) {
	inbox := mailtest.Start(t)
	s := parse(t, inbox.URL)
	first := s.Send(t.Context(), numbered(1)[0])
	inbox.Refuse(1, 421)
	if second := s.Send(t.Context(), numbered(1)[0]); first != nil || second != nil || len(inbox.Messages()) != 2 {
		t.Errorf("got %v, then %v, and %d arrived", first, second, len(inbox.Messages()))
	}
}

func TestSomeRecipientsRefused(t *testing.T) {
	inbox := mailtest.Start(t)
	inbox.RefuseRecipient("gone@x.test", 550)
	inbox.RefuseRecipient("full@x.test", 452)
	message := Message{ID: "1", To: []string{"gone@x.test", "full@x.test", "a@x.test"}}
	attempt := func(want string, delivered ...string) {
		t.Helper()
		err := parse(t, inbox.URL).Send(t.Context(), message)
		partial, ok := errors.AsType[*PartialError](err)
		if !ok || outcomes(err) != want || !slices.Equal(partial.Delivered, delivered) || !strings.Contains(err.Error(), "gone@x.test (550") {
			t.Fatalf("got %s: %v", outcomes(err), err)
		}
		message.Delivered = partial.Delivered
	}
	attempt("later", "a@x.test")
	attempt("later", "a@x.test")
	inbox.RefuseRecipient("full@x.test", 0)
	attempt("never", "a@x.test", "full@x.test")
	got := inbox.Messages()
	if len(got) != 2 || fmt.Sprint(got[0].To, got[1].To) != "[a@x.test] [full@x.test]" || got[0].Header.Get("To") != got[1].Header.Get("To") {
		t.Errorf("got %+v", got)
	}
}

// scripted starts a server that greets with the first reply, answers a command with
// each of the others, and then says no more. The channel is closed when it falls silent.
func scripted(t *testing.T, replies ...string) (*Server, <-chan struct{}) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	silent := make(chan struct{})
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		text := textproto.NewConn(conn)
		for _, reply := range replies {
			fmt.Fprint(conn, reply, "\r\n")
			_, _ = text.ReadLine() // The client's result tells if it left early.
		}
		close(silent)
		_, _ = io.Copy(io.Discard, conn)
	}()
	return parse(t, "smtp://"+listener.Addr().String()+"?from=a@x.test"), silent
}

func TestARefusedConnectionIsNotTheMessagesFault(t *testing.T) {
	s, _ := scripted(t, "554 No service")
	if results := sendAll(t.Context(), s, numbered(1)); outcomes(results...) != "held" {
		t.Errorf("got %v", results)
	}
}

func TestCancellingStopsAConversation(t *testing.T) {
	for _, replies := range [][]string{nil, {"220 Hello", "250 Hello"}} {
		s, silent := scripted(t, replies...)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			<-silent
			cancel()
		}()
		for _, err := range sendAll(ctx, s, numbered(2)) {
			if !errors.Is(err, context.Canceled) || Permanent(err) {
				t.Errorf("after %q got %v", replies, err)
			}
		}
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	s, _ := scripted(t, "220 Hello", "250 Hello")
	open, err := s.connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := numbered(1)[0].compose(s.sender)
	if err != nil {
		t.Fatal(err)
	}
	open.timeout = time.Nanosecond
	if err := open.send(t.Context(), encoded); !errors.Is(err, errTimeout) || Permanent(err) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSend(b *testing.B) {
	s, messages := parse(b, mailtest.Start(b).URL), numbered(200)
	for b.Loop() {
		if err := errors.Join(sendAll(b.Context(), s, messages)...); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*len(messages))/b.Elapsed().Seconds(), "messages/s")
}
