"""The neurodrill service: accounts, banks and daily review, over REST and on the command line."""
