-- Opening a database of an earlier format also runs retimeEverything.

-- The newest zones and holidays that any node has brought, packed and in base64.
CREATE TABLE @datasets (
    name    {{.Text}} PRIMARY KEY,
    version {{.Text}} NOT NULL,
    packed  {{.Text}} NOT NULL
);

-- Every program that can open this format has these versions or newer, so their data need not be stored.
INSERT INTO @datasets VALUES ('zones', '2026f', ''), ('holidays', '0.93', '')
