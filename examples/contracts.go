package examples

import (
	"fmt"
	"time"
)

// The first three are inside the 30 days of notice, so their reminders are due.
var contracts = []struct {
	name, status string
	daysLeft     int
	owner        string
	amount       string
}{
	{"Office cleaning", "active", 9, "facilities", "14400.00"},
	{"Payroll service", "active", 17, "finance", "8640.00"},
	{"Web hosting", "active", 26, "it", "5988.50"},
	{"Printer lease", "active", 32, "facilities", "2340.00"},
	{"Liability insurance", "active", 34, "legal", "18750.00"},
	{"Phone lines", "active", 37, "it", "7212.60"},
	{"Job board listings", "active", 41, "hr", "3600.00"},
	{"Courier service", "active", 45, "operations", "4925.75"},
	{"Design software", "active", 52, "marketing", "6588.00"},
	{"Lift maintenance", "active", 58, "facilities", "3150.00"},
	{"Annual audit", "active", 66, "finance", "27500.00"},
	{"Backup storage", "active", 75, "it", "2879.88"},
	{"Van lease", "active", 90, "operations", "21960.00"},
	{"Health plan", "active", 110, "hr", "96300.00"},
	{"Legal advice", "active", 135, "legal", "24000.00"},
	{"Newsletter service", "active", 170, "marketing", "1788.00"},
	{"Warehouse lease", "active", 220, "operations", "132000.00"},
	{"Internet access", "active", 290, "it", "9540.00"},
	{"Office lease", "active", 365, "facilities", "210000.00"},
	{"Catering", "draft", 48, "facilities", "11250.00"},
	{"Staff training", "draft", 120, "hr", "15800.00"},
	{"Translation service", "draft", 200, "marketing", "4400.00"},
	{"Fax line", "cancelled", 14, "it", "359.40"},
	{"Paper archive", "cancelled", 80, "legal", "1920.00"},
}

// Contracts returns a CSV file of records for Renewals, with end dates counted from today.
func Contracts(today time.Time) []byte {
	file := []byte("id,name,status,end_date,owner_email,amount\n")
	for i, c := range contracts {
		end := today.AddDate(0, 0, c.daysLeft).Format(time.DateOnly)
		file = fmt.Appendf(file, "c%02d,%s,%s,%s,%s@example.com,%s\n", i+1, c.name, c.status, end, c.owner, c.amount)
	}
	return file
}
