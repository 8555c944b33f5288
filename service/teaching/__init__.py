"""What an admin learns from a bank in use: item statistics, the class view and reports."""
