"""Holds the guest's code that few programs need. `on_demand` imports it when one does."""
