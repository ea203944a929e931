-- A tenant's name is that of an application's schema, and it takes what is deployed to all tenants.
ALTER TABLE @environments ADD COLUMN tenant boolean NOT NULL DEFAULT false
