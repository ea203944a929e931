-- The account at an identity provider that a user is bound to. Both are null until they first log in there.
ALTER TABLE @users ADD COLUMN issuer {{.Text}};

ALTER TABLE @users ADD COLUMN subject {{.Text}};

CREATE UNIQUE INDEX morrow_users_by_account ON @users (issuer, subject)
