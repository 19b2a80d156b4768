"""What any part may use while it runs: progress, threads and the places of files."""
