"""The web table: pages, forms and a JSON API, with no rules of their own."""
