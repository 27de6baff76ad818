"""The WhatsApp Agent Platform."""
