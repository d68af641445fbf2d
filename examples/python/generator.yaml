# The generator does not know zip archives by their own type.
content_type_overrides:
  application/zip: application/octet-stream
