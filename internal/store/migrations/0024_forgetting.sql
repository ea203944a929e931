-- The object and the record of the run that left the row, since history may not list that run.
ALTER TABLE @emails ADD COLUMN run_record {{.Text}};

ALTER TABLE @requests ADD COLUMN run_record {{.Text}};

ALTER TABLE @events ADD COLUMN run_record {{.Text}}
