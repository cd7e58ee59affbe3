"""The forms that write a header, so that a master never needs to see YAML."""
