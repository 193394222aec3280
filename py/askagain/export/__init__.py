"""Results and studies as files: text, JSON, CSV, xlsx, HTML, audit and public exports."""
