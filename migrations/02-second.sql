-- Each step keeps the version of the rules that played it, and the state that it left.
ALTER TABLE states RENAME TO latest_states;

CREATE TABLE states (
    game          INTEGER NOT NULL REFERENCES games,
    step          INTEGER NOT NULL,
    rules_version INTEGER NOT NULL,
    state         BLOB NOT NULL,
    PRIMARY KEY (game, step)
) STRICT;

-- Format 1 kept only the latest.
INSERT INTO states SELECT game, step, rules_version, state FROM latest_states JOIN games ON game = id;
DROP TABLE latest_states;

-- games.rules_version is now the version that a game goes on under. This finds those that lag behind.
CREATE INDEX games_running ON games (rules, rules_version) WHERE verdict IS NULL;

-- JSON: the secrets that its dice passed to when a backup was resumed, each with its first step.
ALTER TABLE games ADD COLUMN fresh_secrets TEXT NOT NULL DEFAULT '[]';
