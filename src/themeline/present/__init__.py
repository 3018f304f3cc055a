"""What people see and take away: figures, the report and exports. It draws, and computes nothing."""
