"""The MIME type that marks a cell output as a ninegrid view."""

VIEW_MIME_TYPE = "application/vnd.ninegrid.view+json"
