"""The study file and its checks, the project zip, locks and registrations."""
