"""One module per command: HELP, configure(course, parser) and run(course, args)."""
