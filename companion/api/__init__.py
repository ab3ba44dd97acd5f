"""The functions that `import companion` offers. The command line is built on them too."""
