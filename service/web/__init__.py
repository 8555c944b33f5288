"""Pages for a browser. They call the public API, and nothing on another host."""
