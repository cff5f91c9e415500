"""Content in and out as files: CSV, XLSX and bundles."""
