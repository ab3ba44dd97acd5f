"""An evening's games taken together: standings and exports."""
