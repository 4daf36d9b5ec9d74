"""Pictures: taking them in, deciding who may see each, and serving them."""
