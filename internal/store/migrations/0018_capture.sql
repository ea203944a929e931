-- A hash of the watched columns that the image of an insert or a delete leaves out.
ALTER TABLE @changes ADD COLUMN digest text
