"""Collections: uploading, storing and browsing them."""
