package tabular

import "testing"

func TestATitleThatNamesAFieldIsNoHeader(t *testing.T) {
	const want = `{"name":"Lease","seats":3}`
	for _, file := range []string{
		"Amount\nname,seats\nLease,3\n",
		"Amount,\nas of March,\n\nname,seats\nLease,3\n",
		"Seats\nname;seats\nLease;3\n",
		oneSheet("Amount", "name|seats", "Lease|3"),
	} {
		expect(t, file, Options{}, want)
	}
}

func TestOneColumnKeepsTheRecordsThatNameFields(t *testing.T) {
	for _, file := range []string{"name\nSeats\nLease\n", "name,\nSeats,\nLease,\n", oneSheet("name", "Seats", "Lease")} {
		expect(t, file, Options{}, `{"name":"Seats"}`, `{"name":"Lease"}`)
	}
	expect(t, "name\nSeats; all of them\n", Options{}, `{"name":"Seats; all of them"}`)
}
