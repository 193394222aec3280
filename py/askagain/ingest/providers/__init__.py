"""Raw responses of the AI and search APIs, each reduced to one `Response`."""
