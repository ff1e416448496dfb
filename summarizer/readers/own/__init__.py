"""The formats for data and system output that did not come from NIST."""
