"""The demo, source watching, the assistant and notifications."""
