"""Mail: Dovecot for IMAP, and aiosmtpd for SMTP."""
