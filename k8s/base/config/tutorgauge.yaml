# The models that this server offers: see docs/models.md. With none, callers may name any provider/name.
models: {}
