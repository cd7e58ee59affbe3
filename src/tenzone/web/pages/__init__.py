"""The pages. Each handler reads a form, asks a `Visit`, and shows the answer."""
