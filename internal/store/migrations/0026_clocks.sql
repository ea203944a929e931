-- The last rung of a ladder that is done for the date, as its span from that date.
ALTER TABLE @spent ADD COLUMN rung {{.Text}}
